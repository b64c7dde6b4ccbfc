//! Sizes of paper, and their margins.

use super::MM;
use crate::draw::Rect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paper {
    A4,
    A5,
    Letter,
    SixByNine,
}

pub(super) struct Spacing {
    /// At the binding, which swallows some of it.
    inner: f32,
    outer: f32,
    top: f32,
    bottom: f32,
    /// From the foot of the page to the baseline of its number.
    pub(super) footer: f32,
    /// Between two grids.
    pub(super) gap: f32,
    /// The size of the type above a grid.
    pub(super) caption: f32,
    /// The size of the type under it.
    pub(super) key: f32,
}

const LARGE: Spacing = Spacing {
    inner: 24.0 * MM,
    outer: 16.0 * MM,
    top: 23.0 * MM,
    bottom: 24.0 * MM,
    footer: 14.0 * MM,
    gap: 9.0 * MM,
    caption: 11.0,
    key: 8.5,
};
const SMALL: Spacing = Spacing {
    inner: 19.5 * MM,
    outer: 12.5 * MM,
    top: 18.0 * MM,
    bottom: 19.0 * MM,
    footer: 10.5 * MM,
    gap: 6.0 * MM,
    caption: 9.0,
    key: 7.5,
};

impl Paper {
    pub(crate) const ALL: &[Self] = &[Self::A4, Self::A5, Self::Letter, Self::SixByNine];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::A4 => "a4",
            Self::A5 => "a5",
            Self::Letter => "letter",
            Self::SixByNine => "6x9",
        }
    }

    pub(super) fn sheet(self) -> Rect {
        let (width, height) = match self {
            Self::A4 => (595.276, 841.89),
            Self::A5 => (419.528, 595.276),
            Self::Letter => (612.0, 792.0),
            Self::SixByNine => (432.0, 648.0),
        };
        Rect::of_size(width, height)
    }

    pub(super) fn spacing(self) -> Spacing {
        match self {
            Self::A4 | Self::Letter => LARGE,
            Self::A5 | Self::SixByNine => SMALL,
        }
    }

    /// What lies within the margins of page `number`. Odd pages are bound on the left.
    pub(super) fn body(self, number: usize) -> Rect {
        let (sheet, Spacing { inner, outer, top, bottom, .. }) = (self.sheet(), self.spacing());
        let (left, right) = if number.is_multiple_of(2) { (outer, inner) } else { (inner, outer) };
        Rect { left, top, right: sheet.right - right, bottom: sheet.bottom - bottom }
    }
}
