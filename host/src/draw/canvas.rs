//! Pictures in SVG: one column of captions and figures on an opaque card, which reads the same on
//! a light page and a dark one.

use std::fmt::Write;

use svg::node::element::{Group, Path, Rectangle, Style, Text, Title};
use svg::{Document, Node};
use tiltrack_core::Move;

use super::keyframes::{Keyframes, STILL_ON_REQUEST};

pub(super) const PAPER: &str = "#ffffff";
pub(super) const INK: &str = "#1f2933";
pub(super) const WALL: &str = "#52606d";
pub(super) const FLOOR: &str = "#eef1f4";
pub(super) const MOVING: &str = "#1668c1";
pub(super) const GOAL: &str = "#14803c";
pub(super) const TROUBLE: &str = "#c62828";

const MARGIN: u32 = 16;
const FONT_SIZE: u32 = 13;
const LINE_HEIGHT: u32 = 20;
/// At least the advance of a character in any common monospace font.
const CHARACTER_WIDTH: u32 = 8;

pub(crate) struct Canvas {
    title: String,
    body: Group,
    css_rules: Vec<String>,
    width: u32,
    height: u32,
}

impl Canvas {
    pub fn new(title: &str) -> Self {
        Self {
            title: title.into(),
            body: Group::new(),
            css_rules: Vec::new(),
            width: 0,
            height: 0,
        }
    }

    pub fn heading(&mut self, words: &str) {
        self.line(words, "bold");
    }

    pub fn caption(&mut self, words: &str) {
        self.line(words, "normal");
    }

    fn line(&mut self, words: &str, weight: &str) {
        let width = words.chars().count() as u32 * CHARACTER_WIDTH;
        self.figure(label(words).set("font-weight", weight), width, LINE_HEIGHT);
    }

    /// Adds a line that explains marks. Each entry says whether the picture has it, draws it in a
    /// square of one line's height, and says what it means.
    pub fn legend<const N: usize>(&mut self, entries: [(bool, Path, &str); N]) {
        let (mut legend, mut x) = (Group::new(), 0);
        for (_, mark, meaning) in entries.into_iter().filter(|(is_shown, ..)| *is_shown) {
            legend.append(
                at(x, 0)
                    .add(mark)
                    .add(at(LINE_HEIGHT + 4, 2).add(label(meaning))),
            );
            x += 2 * LINE_HEIGHT + meaning.len() as u32 * CHARACTER_WIDTH;
        }
        self.figure(legend, x, LINE_HEIGHT + 8);
    }

    /// Adds a figure below all that is there.
    pub fn figure(&mut self, figure: impl Node, width: u32, height: u32) {
        self.body.append(at(0, self.height).add(figure));
        self.width = self.width.max(width);
        self.height += height;
    }

    /// Adds an animation, and gives the `style` attribute with which an element plays it.
    pub(super) fn animate(&mut self, keyframes: &Keyframes, easing: &str) -> String {
        self.css_rules.push(keyframes.rule());
        keyframes.style(easing)
    }

    pub fn finish(mut self) -> String {
        let (width, height) = (self.width + 2 * MARGIN, self.height + 2 * MARGIN);
        let mut document = Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set("role", "img")
            .set(
                "font-family",
                "DejaVu Sans Mono, Menlo, Consolas, monospace",
            )
            .set("font-size", FONT_SIZE)
            .set("fill", INK)
            .add(Title::new(self.title))
            .add(rectangle(width, height, PAPER).set("rx", 8))
            .add(
                self.body
                    .set("transform", format!("translate({MARGIN} {MARGIN})")),
            );
        if !self.css_rules.is_empty() {
            self.css_rules.push(STILL_ON_REQUEST.into());
            document.append(Style::new(self.css_rules.join("\n")));
        }
        format!("{document}\n")
    }
}

/// A group whose origin is at `x`, `y`.
pub(super) fn at(x: u32, y: u32) -> Group {
    Group::new().set("transform", format!("translate({x} {y})"))
}

/// A line of text that hangs from the origin.
pub(super) fn label(words: &str) -> Text {
    Text::new(words).set("y", FONT_SIZE)
}

pub(super) fn rectangle(width: u32, height: u32, fill: &str) -> Rectangle {
    Rectangle::new()
        .set("width", width)
        .set("height", height)
        .set("fill", fill)
}

/// Many marks as one path, which keeps large pictures small. Each is `shape`, in relative commands,
/// from one of `points`.
pub(super) fn stamps(points: impl IntoIterator<Item = (u32, u32)>, shape: &str) -> String {
    points.into_iter().fold(String::new(), |mut data, (x, y)| {
        write!(data, "M{x} {y}{shape}").expect("a string takes any text");
        data
    })
}

/// [`stamps`] of a shape for each of `L`, `R`, `U` and `D`, from the `points` for that move.
pub(super) fn stamps_by_move<P: IntoIterator<Item = (u32, u32)>>(
    shapes: [&str; 4],
    points: impl Fn(Move) -> P,
) -> String {
    let paths = Move::ALL.map(|way| stamps(points(way), shapes[way as usize]));
    paths.concat()
}

/// A ring around a point, as a shape for [`stamps`].
pub(super) fn ring(radius: u32) -> String {
    let across = 2 * radius;
    format!("m-{radius} 0a{radius} {radius} 0 0 0 {across} 0a{radius} {radius} 0 0 0-{across} 0")
}

/// A diagonal cross through a point, as a shape for [`stamps`].
pub(super) fn cross(reach: u32) -> String {
    let across = 2 * reach;
    format!("m-{reach}-{reach}l{across} {across}m0-{across}l-{across} {across}")
}

/// A square around a point, as a shape for [`stamps`].
pub(super) fn square(reach: u32) -> String {
    let across = 2 * reach;
    format!("m-{reach}-{reach}h{across}v{across}h-{across}z")
}

pub(super) fn filled(data: String, colour: &str) -> Path {
    Path::new().set("d", data).set("fill", colour)
}

pub(super) fn stroked(data: String, colour: &str, width: u32) -> Path {
    filled(data, "none")
        .set("stroke", colour)
        .set("stroke-width", width)
        .set("stroke-linecap", "round")
}
