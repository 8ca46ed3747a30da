//! `maze gen`.

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};
use tiltrack_core::maze::Limit;

use crate::cli::arguments::span_within;
use crate::cli::failure::{Exit, Failure};
use crate::cli::streams::Streams;
use crate::cli::suite;
use crate::judge::Span;
use crate::maze::check::SIDES;
use crate::maze::generate::{BoardsCase, Generator, Goal, Settings, suite};

#[derive(Args)]
pub(crate) struct Generate {
    /// The same seed and options give the same bytes
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The number of boards
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    count: u64,
    /// The rows of each board, rim included
    #[arg(long, value_name = "N|LOW..HIGH", default_value = "3..10")]
    #[arg(value_parser = span_within(SIDES.least, SIDES.most))]
    rows: Span,
    /// The columns of each board, rim included
    #[arg(long, value_name = "N|LOW..HIGH", default_value = "3..10")]
    #[arg(value_parser = span_within(SIDES.least, SIDES.most))]
    columns: Span,
    /// The chance, from 0 to 1, that an inner cell is a wall [default: varied]
    #[arg(long, value_name = "CHANCE", value_parser = parse_density)]
    density: Option<f32>,
    /// Which boards to write
    #[arg(long, value_enum, default_value_t = Kind::Mix)]
    kind: Kind,
    /// Write boards whose shortest plan has exactly N tilts, or different boards whose plans rise
    /// evenly from LOW to HIGH tilts
    #[arg(long, value_name = "N|LOW..HIGH", conflicts_with = "kind", value_parser = parse_tilts)]
    tilts: Option<Lengths>,
    /// Write a setter's whole set of tests and their answers into this folder
    #[arg(long, value_name = "DIR")]
    #[arg(conflicts_with_all = ["count", "rows", "columns", "density", "kind", "tilts"])]
    suite: Option<PathBuf>,
}

#[derive(Clone, Copy)]
enum Lengths {
    Exactly(u8),
    Rising(Span),
}

fn parse_tilts(text: &str) -> Result<Lengths, String> {
    let span = span_within(1, Limit::MAX.tilts().into())(text)?;
    Ok(match text.contains("..") {
        true => Lengths::Rising(span),
        false => Lengths::Exactly(span.least as u8),
    })
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Boards that catch common mistakes, then random ones
    Mix,
    /// Plain random boards
    Random,
    /// Boards with a plan of at most 10 tilts
    Solvable,
    /// Boards with none
    Xhae,
    /// Boards on which every such plan has a reversal, like `RL`
    Reversal,
}

fn parse_density(text: &str) -> Result<f32, &'static str> {
    let chance = text
        .parse()
        .ok()
        .filter(|chance| (0.0..=1.0).contains(chance));
    chance.ok_or("expected a number from 0 to 1")
}

impl Generate {
    pub fn run(&self, streams: &mut Streams<'_>) -> Result<Exit, Failure> {
        if let Some(folder) = &self.suite {
            return suite::write(&suite(), self.seed, folder, &mut streams.stderr);
        }
        let settings = Settings {
            rows: self.rows,
            columns: self.columns,
            density: self.density,
        };
        let mut generator = Generator::new(settings, self.seed);
        let goal = match self.tilts {
            Some(Lengths::Rising(tilts)) => {
                let boards = generator.rising_boards(tilts, self.count);
                write!(
                    streams.stdout,
                    "{}",
                    BoardsCase(boards.map_err(Failure::Request)?)
                )?;
                return Ok(Exit::Answered);
            }
            Some(Lengths::Exactly(tilts)) => Some(Goal::Tilts(tilts)),
            None => self.kind.goal(),
        };
        for written in 0..self.count {
            let board = match goal {
                Some(goal) => generator.board(goal).map_err(Failure::Request)?,
                None => generator.board_of_the_mix(),
            };
            // A request that cannot be met writes nothing.
            if written == 0 {
                writeln!(streams.stdout, "{}", self.count)?;
            }
            write!(streams.stdout, "{board}")?;
        }
        Ok(Exit::Answered)
    }
}

impl Kind {
    fn goal(self) -> Option<Goal> {
        match self {
            Self::Mix => None,
            Self::Random => Some(Goal::Any),
            Self::Solvable => Some(Goal::Solvable),
            Self::Xhae => Some(Goal::Xhae),
            Self::Reversal => Some(Goal::Reversal),
        }
    }
}
