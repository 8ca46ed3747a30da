//! Small pieces of messages: counts, moves, and users' text made safe to print.

use std::fmt::Display;

use tiltrack_core::Move;

/// `text` with anything that a terminal would obey or hide written as an escape.
pub(crate) fn printable(text: &str) -> String {
    let escape = |character: char| match character {
        '\\' | '\'' | '"' => character.to_string(),
        _ => character.escape_debug().to_string(),
    };
    text.chars().map(escape).collect()
}

/// "1 row", "2 rows".
pub(crate) fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let plural = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

pub(crate) fn letters(moves: &[Move]) -> String {
    moves.iter().map(|step| step.letter()).collect()
}

/// The letters of a plan, cut short if they would swamp a message.
pub(crate) fn some_letters(moves: &[Move]) -> String {
    const SHOWN: usize = 100;
    match moves.split_at_checked(SHOWN) {
        Some((shown, [_, ..])) => format!("{}...", letters(shown)),
        _ => letters(moves),
    }
}

/// The most characters of the input that a message quotes.
pub(super) const QUOTED: usize = 24;
/// More bytes than this are more than [`QUOTED`] characters, in any script.
pub(super) const QUOTED_BYTES: usize = 4 * QUOTED;

/// The start of `bytes` in backticks, safe for a terminal.
pub(super) fn quote(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let shown: String = text.chars().take(QUOTED).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    let kind = match shown.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        true => ", which is not text",
        false => "",
    };
    format!("`{}{more}`{kind}", printable(&shown))
}
