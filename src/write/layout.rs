//! Puzzles on their own, in the layouts that other programs and people read.

use std::io::Write;

use crate::draw::{self, Drawing, Figure, Look};
use crate::grid::{Alphabet, Grid, Shape};
use crate::variant::format::{fpuzzles, link};
use crate::variant::{Sudoku, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// A puzzle a line.
    Line,
    /// Ruled, for people.
    Grid,
    /// Rows of integers, with 0 for a blank.
    Ints,
    /// Packed rows, as in SadMan's files.
    Sdk,
    /// A drawing, for layout programs.
    Svg,
    /// The same in pixels.
    #[cfg(feature = "png")]
    Png { dpi: u16 },
    /// An f-puzzles object a line.
    Fpuzzles,
    /// A link to SudokuPad a line.
    Link,
}

impl Layout {
    pub(crate) const ALL: &[Self] = &[
        Self::Line,
        Self::Grid,
        Self::Ints,
        Self::Sdk,
        Self::Svg,
        #[cfg(feature = "png")]
        Self::Png { dpi: 300 },
        Self::Fpuzzles,
        Self::Link,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Grid => "grid",
            Self::Ints => "ints",
            Self::Sdk => "sdk",
            Self::Svg => "svg",
            #[cfg(feature = "png")]
            Self::Png { .. } => "png",
            Self::Fpuzzles => "fpuzzles",
            Self::Link => "link",
        }
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Line | Self::Grid | Self::Ints | Self::Link => "txt",
            Self::Fpuzzles => "json",
            _ => self.name(),
        }
    }

    /// Whether it is drawn, so that a file holds only one puzzle.
    pub(crate) fn is_picture(self) -> bool {
        match self {
            Self::Svg => true,
            #[cfg(feature = "png")]
            Self::Png { .. } => true,
            _ => false,
        }
    }

    /// What goes between two puzzles of one file.
    pub(crate) fn separator(self) -> &'static [u8] {
        if self == Self::Line || self.is_fpuzzles() { b"" } else { b"\n" }
    }

    /// Whether it is an f-puzzles object, packed or not.
    pub(crate) fn is_fpuzzles(self) -> bool {
        matches!(self, Self::Fpuzzles | Self::Link)
    }

    /// Why this layout cannot hold `puzzle`, if it cannot.
    #[inline]
    pub(crate) fn refusal(self, puzzle: Sudoku) -> Option<String> {
        self.refusal_of(puzzle.givens().shape(), puzzle.variant().map(|_| || puzzle.rule_names()))
    }

    /// The same for any puzzle of `shape`, which is a variant if it has `rules`.
    #[inline]
    pub(crate) fn refusal_of(self, shape: Shape, rules: Option<impl FnOnce() -> String>) -> Option<String> {
        let name = self.name();
        if self.is_fpuzzles() {
            return (shape.side() > Variant::MAX_SIDE)
                .then(|| format!("--format {name} holds no grid above 16x16"));
        }
        let rules = rules.filter(|_| self != Self::Line && !self.is_picture())?();
        Some(format!("--format {name} cannot show its {rules} rules; line, fpuzzles, link and svg can"))
    }

    /// Writes a puzzle for which there is no [`Self::refusal`].
    pub(crate) fn write(self, sudoku: Sudoku, out: &mut Vec<u8>) {
        let puzzle = sudoku.givens();
        match self {
            Self::Line => {
                sudoku.write_line(out);
                out.push(b'\n');
            }
            Self::Grid => drop(write!(out, "{puzzle:#}")),
            Self::Ints => write_rows(puzzle, out, " ", |digit| digit.to_string()),
            Self::Sdk => write_rows(puzzle, out, "", |digit| Alphabet::Standard.symbol(digit).to_string()),
            Self::Fpuzzles | Self::Link => self.write_fpuzzles(&fpuzzles::write(sudoku, ""), out),
            _ => self.draw(draw::picture(sudoku), out),
        }
    }

    /// The file of a puzzle's `solution`. A picture has the givens in bold.
    pub(super) fn answer(self, puzzle: Sudoku, solution: &Grid) -> Vec<u8> {
        let mut out = Vec::new();
        match self.is_picture() {
            true => self.draw(Figure::answer(puzzle, solution, Look::default()).drawing, &mut out),
            false => self.write(puzzle.with_givens(solution.clone()).as_ref(), &mut out),
        }
        out
    }

    /// For a layout that [is a picture](Self::is_picture).
    pub(crate) fn draw(self, drawing: Drawing, out: &mut Vec<u8>) {
        match self {
            #[cfg(feature = "png")]
            Self::Png { dpi } => drawing.write_png(dpi, out),
            _ => out.extend(drawing.to_svg().bytes()),
        }
    }

    pub(crate) fn write_fpuzzles(self, json: &str, out: &mut Vec<u8>) {
        // Valid JSON has line ends only between its tokens.
        let json: String = json.split(['\n', '\r']).map(str::trim_ascii).collect();
        let _ = writeln!(out, "{}", if self == Self::Link { link::to(&json) } else { json });
    }
}

fn write_rows(puzzle: &Grid, out: &mut Vec<u8>, gap: &str, spell: impl Fn(u8) -> String) {
    for row in puzzle.digits().chunks(puzzle.shape().side()) {
        let cells: Vec<String> = row.iter().copied().map(&spell).collect();
        let _ = writeln!(out, "{}", cells.join(gap));
    }
}
