//! A progress bar as text, for whichever stream the run was given.
//!
//! indicatif draws only to streams that it owns, so it draws into a channel here.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};

use indicatif::{ProgressDrawTarget, ProgressStyle, TermLike};

use super::streams::Owner;

/// The columns of a terminal that we may not ask.
const USUAL_WIDTH: u16 = 80;
const FRAMES_PER_SECOND: u8 = 20;

pub(super) struct ProgressBar {
    bar: indicatif::ProgressBar,
    drawn: Receiver<String>,
}

impl ProgressBar {
    pub fn new(owner: Owner) -> Self {
        let (sender, drawn) = mpsc::channel();
        let target = ProgressDrawTarget::term_like_with_hz(
            Box::new(OneLineTerminal(sender, owner)),
            FRAMES_PER_SECOND,
        );
        let style = ProgressStyle::with_template("{bar:24} {percent:>3}% {wide_msg}");
        let bar = indicatif::ProgressBar::with_draw_target(Some(100), target)
            .with_style(style.expect("the template is valid"));
        Self { bar, drawn }
    }

    /// The text that redraws the bar. It is empty if the last frame is too recent.
    pub fn update(&self, percent: u64, caption: String) -> String {
        self.bar.set_message(caption);
        self.bar.set_position(percent);
        self.drawn.try_iter().collect()
    }

    /// The text that erases the bar.
    pub fn clear(self) -> String {
        self.bar.finish_and_clear();
        self.drawn.try_iter().collect()
    }
}

/// A terminal of one line, so the cursor has nowhere to move.
#[derive(Debug)]
struct OneLineTerminal(Sender<String>, Owner);

impl TermLike for OneLineTerminal {
    fn width(&self) -> u16 {
        match self.1 {
            Owner::Process => console::Term::stderr().size().1,
            Owner::Caller => USUAL_WIDTH,
        }
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        self.0.send(text.into()).map_err(io::Error::other)
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        self.write_str(&format!("{text}\n"))
    }

    fn clear_line(&self) -> io::Result<()> {
        self.write_str(&format!("\r{}\r", " ".repeat(self.width().into())))
    }

    fn move_cursor_up(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_down(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_left(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_right(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn flush(&self) -> io::Result<()> {
        Ok(())
    }
}
