//! Pictures, as text and as SVG.
//!
//! Each problem has a `Scene`, which says what there is to show. Its `text` draws that in styled
//! lines. Its `svg` and its `animation` put it on a [`canvas`], where [`keyframes`] make it move.
//!
//! In text every mark has a character of its own, so colour only adds emphasis.

pub(crate) mod canvas;
pub(crate) mod coaster;
mod keyframes;
pub(crate) mod maze;

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

/// The columns that a picture in text tries to stay within.
const WIDTH: usize = 80;

const PLAIN: Style = Style::new();
const FAINT: Style = Style::new().dimmed();
const MOVING: Style = AnsiColor::Cyan.on_default().bold();
const GOAL: Style = AnsiColor::Green.on_default().bold();
pub(crate) const TITLE: Style = Style::new().bold();
pub(crate) const TROUBLE: Style = AnsiColor::Red.on_default().bold();

pub(crate) fn styled(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

fn digits(number: impl ToString) -> usize {
    number.to_string().len()
}

/// A line that explains marks. Each entry says whether the picture has it, how it looks and what it
/// means.
fn legend(entries: &[(bool, Style, &str, &str)]) -> String {
    let shown = entries.iter().filter(|(is_shown, ..)| *is_shown);
    let shown =
        shown.map(|&(_, style, mark, meaning)| format!("{} {meaning}", styled(style, mark)));
    shown.collect::<Vec<_>>().join("   ")
}
