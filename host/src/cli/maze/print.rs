//! An answer as a line of output, and the note that it may need.

use serde::Serialize;
use tiltrack_core::Cell;

use crate::cli::arguments::Format;
use crate::cli::streams::write_json;
use crate::input::wording::letters;
use crate::maze::check::NO_PLAN;
use crate::maze::{Answer, Status};

#[inline]
pub(super) fn line(answer: &Answer, format: Format, text: &mut Vec<u8>) {
    if format == Format::Json {
        return write_json(text, &Json::from(answer)).expect("memory takes any text");
    }
    match (answer.plan(), answer.status()) {
        (Some(plan), _) => text.extend(plan.iter().map(|tilt| tilt.letter() as u8)),
        (_, Status::Unknown) => text.extend(b"UNKNOWN"),
        _ => text.extend(NO_PLAN.as_bytes()),
    }
    text.push(b'\n');
}

/// What the line leaves unsaid of a search that stopped early, and the `advice` that would help.
#[inline]
pub(super) fn shortfall(answer: &Answer, format: Format, advice: &str) -> Option<String> {
    let shortfall = match (answer.plan(), answer.status()) {
        (Some(plan), _) if !answer.is_shortest() => {
            format!("this plan of {} tilts is not proven shortest", plan.len())
        }
        (_, Status::Unknown) => "no plan was found or ruled out".into(),
        _ => return None,
    };
    let advice = match format {
        _ if answer.ran_out_of_memory() => "Memory ran out before the budget did.",
        Format::Judge => advice,
        Format::Json => return None,
    };
    let lower_bound = answer.lower_bound()?;
    Some(format!(
        "{shortfall}; the lower bound is {lower_bound}. {advice}"
    ))
}

#[derive(Serialize)]
struct Json {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    plan: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    traps: Option<Vec<[u16; 2]>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    conflict: Vec<[u16; 2]>,
}

impl From<&Answer> for Json {
    fn from(answer: &Answer) -> Self {
        let pairs = |cells: &[Cell]| {
            cells
                .iter()
                .map(|cell| [cell.row(), cell.column()])
                .collect()
        };
        Self {
            status: match answer.status() {
                Status::Solved => "solved",
                Status::OverLimit => "over_limit",
                Status::Impossible => "impossible",
                Status::Unknown => "unknown",
            },
            plan: answer.plan().map(letters),
            shortest: answer.plan().map(|_| answer.is_shortest()),
            lower_bound: answer.lower_bound(),
            traps: (answer.status() == Status::Impossible).then(|| pairs(answer.traps())),
            conflict: pairs(answer.conflict()),
        }
    }
}
