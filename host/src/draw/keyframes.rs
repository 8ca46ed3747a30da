//! Looping CSS animations. An element's own attributes draw the start, which is therefore what a
//! viewer shows if it cannot animate or its user has asked for less motion.

use std::collections::BTreeMap;
use std::fmt::Display;

pub(super) const STILL_ON_REQUEST: &str =
    "@media (prefers-reduced-motion:reduce){*{animation:none!important}}";

/// How long the start is shown before anything moves, and the end before the loop starts again.
pub(super) const PAUSE_SECONDS: f32 = 1.5;

/// The styles that one element passes through in a loop.
pub(super) struct Keyframes {
    name: String,
    loop_seconds: f32,
    frames: String,
    last_styles: BTreeMap<&'static str, String>,
}

impl Keyframes {
    /// The `name` must be unique in the picture.
    pub fn new(name: String, loop_seconds: f32) -> Self {
        Self {
            name,
            loop_seconds,
            frames: String::new(),
            last_styles: BTreeMap::new(),
        }
    }

    /// The `property` has this `value` so many `seconds` into the loop. It keeps its last value to
    /// the end.
    pub fn set(&mut self, seconds: f32, property: &'static str, value: impl Display) -> &mut Self {
        let percent = (100_000.0 * seconds / self.loop_seconds).round() / 1000.0;
        let style = format!("{property}:{value}");
        self.frames += &format!("{percent}%{{{style}}}");
        self.last_styles.insert(property, style);
        self
    }

    pub(super) fn rule(&self) -> String {
        let last: Vec<_> = self.last_styles.values().map(String::as_str).collect();
        format!(
            "@keyframes {}{{{}to{{{}}}}}",
            self.name,
            self.frames,
            last.join(";")
        )
    }

    /// The `style` attribute that plays it, with a CSS easing function between its frames.
    pub(super) fn style(&self, easing: &str) -> String {
        let Self {
            name, loop_seconds, ..
        } = self;
        format!("animation:{name} {loop_seconds:.2}s {easing} infinite")
    }
}
