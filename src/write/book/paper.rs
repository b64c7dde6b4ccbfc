//! Trim sizes.

use std::str::FromStr;

use super::{INCH, MM};
use crate::draw::Rect;

const NAMED: [(&str, &str); 4] =
    [("a4", "210x297mm"), ("a5", "148x210mm"), ("letter", "8.5x11in"), ("6x9", "6x9in")];
const UNITS: [(&str, f32); 4] = [("in", INCH), ("\"", INCH), ("mm", MM), ("cm", 10.0 * MM)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Paper {
    width: f32,
    height: f32,
}

impl Paper {
    pub(super) fn sheet(self) -> Rect {
        Rect::of_size(self.width, self.height)
    }
}

impl FromStr for Paper {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_lowercase().replace(char::is_whitespace, "").replace(',', ".");
        let size = NAMED.iter().find(|(name, _)| *name == text).map_or(&*text, |(_, size)| size);
        let in_unit = |&(unit, points): &(&str, f32)| {
            let (width, height) = size.strip_suffix(unit)?.split_once(['x', '×'])?;
            let length = |text: &str| text.trim_end_matches(unit).parse().ok().map(|it: f32| it * points);
            Some(Self { width: length(width)?, height: length(height)? })
        };
        let paper = UNITS.iter().find_map(in_unit);
        let paper =
            paper.ok_or("expected a4, a5, letter, 6x9, or a size with its unit, as 5x8in or 148x210mm")?;
        let is_sound = [paper.width, paper.height].iter().all(|side| (88.8 * MM..=610.1 * MM).contains(side));
        is_sound.then_some(paper).ok_or("each side must be from 3.5 to 24 in (89 to 610 mm)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_read_as_people_write_it() {
        for text in ["Letter", "8.5x11in", "8,5 × 11 in", "8.5\"X11\"", "215.9mm x 279.4mm", "21.59x27.94cm"]
        {
            let Paper { width, height } = text.parse().unwrap();
            assert!((width - 612.0).abs() + (height - 792.0).abs() < 0.01, "{text}");
        }
        for text in ["5x8", "b5", "5in", "5x8x2in", "5x8mm", "148x210in", "nanxinfin", "-5x8in", "5mmx8in"] {
            assert!(text.parse::<Paper>().is_err(), "{text}");
        }
    }
}
