/// Why a machine came to rest, when nothing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Ending {
    /// No move is left.
    Finished,
    /// It was told to stop.
    Stopped,
    /// The table's exit sensor saw the ball.
    BallOut,
}
