//! Values of flags that both problems take.

use std::time::Duration;

use clap::ValueEnum;

use crate::judge::Span;

/// How `solve` prints its answers.
#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(super) enum Format {
    /// Exactly what the judge wants
    #[default]
    Judge,
    /// One JSON object a line
    Json,
}

/// A parser of one number or a range, as `7` or `3..10`, that lies within `least..=most`.
pub(super) fn span_within(least: u32, most: u32) -> impl Fn(&str) -> Result<Span, String> + Clone {
    move |text| {
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        match (low.parse(), high.parse()) {
            (Ok(low), Ok(high)) if least <= low && low <= high && high <= most => {
                Ok(Span::new(low, high))
            }
            _ => Err(format!("expected N or LOW..HIGH, from {least} to {most}")),
        }
    }
}

pub(super) fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0);
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds above 0, such as 2 or 0.5")
}
