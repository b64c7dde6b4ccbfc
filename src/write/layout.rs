//! Puzzles on their own, in the layouts that other programs and people read.

use std::io::Write;

use super::svg;
use crate::grid::{Alphabet, Grid};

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
}

impl Layout {
    pub(crate) const ALL: &[Self] = &[Self::Line, Self::Grid, Self::Ints, Self::Sdk, Self::Svg];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Grid => "grid",
            Self::Ints => "ints",
            Self::Sdk => "sdk",
            Self::Svg => "svg",
        }
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Line | Self::Grid | Self::Ints => "txt",
            Self::Sdk => "sdk",
            Self::Svg => "svg",
        }
    }

    /// Whether a file can hold only one puzzle.
    pub(crate) fn needs_folder(self) -> bool {
        self == Self::Svg
    }

    /// What goes between two puzzles of one file.
    pub(crate) fn separator(self) -> &'static [u8] {
        if self == Self::Line { b"" } else { b"\n" }
    }

    pub(crate) fn write(self, puzzle: &Grid, out: &mut Vec<u8>) {
        match self {
            Self::Line => {
                puzzle.write_line(out);
                out.push(b'\n');
            }
            Self::Grid => drop(write!(out, "{puzzle:#}")),
            Self::Ints => write_rows(puzzle, out, " ", |digit| digit.to_string()),
            Self::Sdk => write_rows(puzzle, out, "", |digit| Alphabet::Standard.symbol(digit).to_string()),
            Self::Svg => out.extend(svg::document(puzzle).bytes()),
        }
    }
}

fn write_rows(puzzle: &Grid, out: &mut Vec<u8>, gap: &str, spell: impl Fn(u8) -> String) {
    for row in puzzle.digits().chunks(puzzle.shape().side()) {
        let cells: Vec<String> = row.iter().copied().map(&spell).collect();
        let _ = writeln!(out, "{}", cells.join(gap));
    }
}
