//! A puzzle of either kind, for the jobs that take both.

use std::fmt;

use super::{Draft, Flaw, RuleKind, Variant};
use crate::grid::{Grid, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sudoku<'a> {
    Classic(&'a Grid),
    Variant(&'a Variant),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum OwnedSudoku {
    Classic(Grid),
    Variant(Box<Variant>),
}

impl<'a> Sudoku<'a> {
    #[inline]
    pub(crate) fn givens(self) -> &'a Grid {
        match self {
            Self::Classic(grid) => grid,
            Self::Variant(variant) => &variant.givens,
        }
    }

    #[inline]
    pub(crate) fn classic(self) -> Option<&'a Grid> {
        if let Self::Classic(grid) = self { Some(grid) } else { None }
    }

    #[inline]
    pub(crate) fn variant(self) -> Option<&'a Variant> {
        if let Self::Variant(variant) = self { Some(variant) } else { None }
    }

    /// The boxes, if the one-line form would be read back in others. A variant's states them.
    #[inline]
    pub(crate) fn unusual_boxes(self) -> Option<Shape> {
        self.classic().map(Grid::shape).filter(|shape| shape.is_unusual())
    }

    /// The `rules` column: `classic`, or such as `diagonal+killer`.
    pub(crate) fn rule_names(self) -> String {
        RuleKind::joined(&self.variant().map(Variant::kinds).unwrap_or_default())
    }

    /// The same rules over other givens, of the same shape.
    pub(crate) fn with_givens(self, givens: Grid) -> OwnedSudoku {
        match self {
            Self::Classic(_) => OwnedSudoku::Classic(givens),
            Self::Variant(variant) => OwnedSudoku::Variant(Variant { givens, ..variant.clone() }.into()),
        }
    }

    pub(crate) fn into_owned(self) -> OwnedSudoku {
        self.with_givens(self.givens().clone())
    }

    /// A classic puzzle is a variant with no rules, unless it is too large.
    pub(crate) fn to_variant(self) -> Result<Variant, Flaw> {
        self.variant().cloned().map_or_else(|| Draft::of(self.givens().clone()).map(Draft::finish), Ok)
    }

    /// Appends the one-line form, as `Display` writes it.
    #[inline]
    pub(crate) fn write_line(self, out: &mut Vec<u8>) {
        match self {
            Self::Classic(grid) => grid.write_line(out),
            Self::Variant(variant) => out.extend(variant.to_string().as_bytes()),
        }
    }
}

impl<'a> From<&'a Grid> for Sudoku<'a> {
    fn from(grid: &'a Grid) -> Self {
        Self::Classic(grid)
    }
}

impl fmt::Display for Sudoku<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Classic(grid) => grid.fmt(f),
            Self::Variant(variant) => variant.fmt(f),
        }
    }
}

impl OwnedSudoku {
    #[inline]
    pub(crate) fn as_ref(&self) -> Sudoku<'_> {
        match self {
            Self::Classic(grid) => Sudoku::Classic(grid),
            Self::Variant(variant) => Sudoku::Variant(variant),
        }
    }
}

/// A variant that has only the classic rules becomes a classic puzzle.
impl From<Variant> for OwnedSudoku {
    fn from(variant: Variant) -> Self {
        if variant.is_classic() { Self::Classic(variant.givens) } else { Self::Variant(variant.into()) }
    }
}
