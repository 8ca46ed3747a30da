use crate::cli::streams::Stderr;
use crate::maze::Progress;

/// Shows how far a long search has come.
pub(super) fn show(progress: Progress, stderr: &mut Stderr<'_>) {
    let (percent, least) = (progress.percent(), progress.lower_bound());
    let best = progress
        .best_tilts()
        .map(|tilts| format!("best plan {tilts}"));
    let best = best.as_deref().unwrap_or("no plan yet");
    stderr.show_progress(
        percent,
        format_args!("of the budget, at least {least} tilts, {best}"),
    );
}
