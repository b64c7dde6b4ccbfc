//! What a drawing is made of: filled shapes, stroked lines and text, each in one ink.

use super::font::{CAP_HEIGHT, Font};
use super::path::{Path, Point, Rect, point};

/// What a mark is for. Paper gives each a grey, and a web page may give it any colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    /// What hides the marks under it, as the inside of a hollow line does.
    Paper,
    /// Shaded cells.
    Wash,
    /// Shapes that fill most of a cell.
    Pale,
    /// Thermometers, and other broad lines.
    Shade,
    /// Arrows, diagonals, and other thin lines that pass behind digits.
    Grey,
    /// The lines between cells.
    Rule,
    /// The frame, and the lines between regions.
    Border,
    /// Cages, signs and small print.
    Clue,
    /// A black dot.
    Black,
    /// A white dot.
    White,
    /// Digits and words.
    Text,
    /// A cell that breaks a rule.
    Clash,
    /// A cell in which solutions differ.
    Differs,
    /// A cell to edit.
    Fix,
}

impl Ink {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Paper => "paper",
            Self::Wash => "wash",
            Self::Pale => "pale",
            Self::Shade => "shade",
            Self::Grey => "grey",
            Self::Rule => "rule",
            Self::Border => "border",
            Self::Clue => "clue",
            Self::Black => "black",
            Self::White => "white",
            Self::Text => "text",
            Self::Clash => "clash",
            Self::Differs => "differs",
            Self::Fix => "fix",
        }
    }

    /// From 0 for black to 255 for white. A press holds no tint under a tenth.
    pub(super) fn grey(self) -> u8 {
        match self {
            Self::Paper | Self::White => 0xff,
            Self::Wash | Self::Differs => 0xe4,
            Self::Pale => 0xd0,
            Self::Shade | Self::Clash => 0xbc,
            Self::Grey => 0x88,
            Self::Rule | Self::Border | Self::Clue | Self::Black | Self::Text | Self::Fix => 0,
        }
    }
}

/// The ends of a line. Round ends go with round corners, and the others with sharp ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ends {
    Round,
    /// Half the width beyond the point, so that lines which meet close their corner.
    Square,
    Flat,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pen {
    pub(super) ink: Ink,
    pub(super) width: f32,
    pub(super) ends: Ends,
    /// The lengths of a dash and a gap. A line starts in the middle of a dash.
    pub(super) dashes: Option<[f32; 2]>,
}

impl Pen {
    pub(crate) const fn round(ink: Ink, width: f32) -> Self {
        Self { ink, width, ends: Ends::Round, dashes: None }
    }

    pub(crate) const fn square(ink: Ink, width: f32) -> Self {
        Self { ends: Ends::Square, ..Self::round(ink, width) }
    }

    pub(super) const fn dashed(ink: Ink, width: f32, dash: f32, gap: f32) -> Self {
        Self { ink, width, ends: Ends::Flat, dashes: Some([dash, gap]) }
    }
}

/// Which part of a line of text stands at its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    Left,
    Centre,
    Right,
}

/// How text is set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Type {
    pub(crate) font: Font,
    pub(crate) size: f32,
    pub(crate) anchor: Anchor,
    pub(crate) ink: Ink,
}

impl Type {
    pub(crate) const fn new(font: Font, size: f32, anchor: Anchor) -> Self {
        Self { font, size, anchor, ink: Ink::Text }
    }

    pub(crate) fn width(self, text: &str) -> f32 {
        self.font.width(text, self.size)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Text {
    pub(super) words: String,
    pub(super) style: Type,
    /// Its anchor, on the baseline.
    pub(super) at: Point,
}

impl Text {
    pub(super) fn start(&self) -> Point {
        let behind = match self.style.anchor {
            Anchor::Left => return self.at,
            Anchor::Centre => 0.5,
            Anchor::Right => 1.0,
        };
        self.at - point(behind * self.style.width(&self.words), 0.0)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Mark {
    Fill(Path, Ink),
    Stroke(Path, Pen),
}

/// Opaque marks, each on top of those before it, and text on top of all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Drawing {
    /// The room that it takes.
    pub(crate) bounds: Rect,
    pub(super) marks: Vec<Mark>,
    pub(super) texts: Vec<Text>,
}

impl Drawing {
    pub(crate) fn new(bounds: Rect) -> Self {
        Self { bounds, ..Self::default() }
    }

    pub(crate) fn fill(&mut self, path: Path, ink: Ink) {
        match self.marks.last_mut() {
            _ if path.0.is_empty() => {}
            Some(Mark::Fill(last, same)) if *same == ink => last.0.extend(path.0),
            _ => self.marks.push(Mark::Fill(path, ink)),
        }
    }

    pub(crate) fn stroke(&mut self, path: Path, pen: Pen) {
        match self.marks.last_mut() {
            _ if path.0.is_empty() => {}
            Some(Mark::Stroke(last, same)) if *same == pen => last.0.extend(path.0),
            _ => self.marks.push(Mark::Stroke(path, pen)),
        }
    }

    /// Sets `text` on the baseline through `at`.
    pub(crate) fn text(&mut self, text: impl Into<String>, style: Type, at: Point) {
        self.texts.push(Text { words: text.into(), style, at });
    }

    /// Sets `text` with the middle of its digits and capitals level with `at`.
    pub(crate) fn label(&mut self, text: impl Into<String>, style: Type, at: Point) {
        self.text(text, style, at + point(0.0, style.size * CAP_HEIGHT / 2.0));
    }

    /// Widens every line that is thinner than `line`, and enlarges all text smaller than `size` about its middle.
    pub(crate) fn hold_to(&mut self, line: f32, size: f32) {
        for mark in &mut self.marks {
            if let Mark::Stroke(_, pen) = mark {
                pen.width = pen.width.max(line);
            }
        }
        for Text { style, at, .. } in self.texts.iter_mut().filter(|text| text.style.size < size) {
            at.y += (size - style.size) * CAP_HEIGHT / 2.0;
            style.size = size;
        }
    }

    /// Adds `other`, made `scale` times as large, with its origin at `origin`.
    pub(crate) fn place(&mut self, other: Self, origin: Point, scale: f32) {
        let moved = |at: Point| origin + at * scale;
        for mut mark in other.marks {
            let (Mark::Fill(path, _) | Mark::Stroke(path, _)) = &mut mark;
            path.map(moved);
            if let Mark::Stroke(_, pen) = &mut mark {
                pen.width *= scale;
                pen.dashes = pen.dashes.map(|lengths| lengths.map(|length| length * scale));
            }
            self.marks.push(mark);
        }
        for Text { words, style, at } in other.texts {
            self.text(words, Type { size: style.size * scale, ..style }, moved(at));
        }
    }
}
