//! What lines and arrows share: their way through two or more cells, each given by its centre.

use super::area;
use crate::draw::path::Segment;
use crate::draw::{Ink, Path, Pen, Point};

pub(super) const THIN: Pen = Pen::round(Ink::Grey, 0.045);
/// Joins cells of one rule that do not touch. It says nothing of the cells that it crosses.
pub(super) const TIE: Pen = Pen { dashes: Some([0.0, 0.08]), ..Pen::round(Ink::Grey, 0.04) };
pub(super) const RING_RADIUS: f32 = 0.39;

/// The first cell and the last, each with the one next to it.
pub(super) fn ends(cells: &[Point]) -> [(Point, Point); 2] {
    [(cells[0], cells[1]), (cells[cells.len() - 1], cells[cells.len() - 2])]
}

/// The line, less `start` and `end` at its ends, and the ties where it jumps.
pub(super) fn through(cells: &[Point], start: f32, end: f32) -> (Path, Path) {
    let ([(first, second), (last, before)], mut points) = (ends(cells), cells.to_vec());
    points[0] = first + first.way_to(second) * start;
    points[cells.len() - 1] = last + last.way_to(before) * end;
    let (mut line, mut ties) = (vec![Segment::Move(points[0])], Vec::new());
    for (cells, points) in cells.windows(2).zip(points.windows(2)) {
        if !area::touch(cells[0], cells[1]) {
            // Lines of no length, so that a round pen leaves a dot in a cell that stands alone.
            line.extend([Segment::Line(points[0]), Segment::Move(points[1])]);
            ties.push(Path::line([points[0], points[1]]));
        }
        line.push(Segment::Line(points[1]));
    }
    (Path(line), ties.into_iter().collect())
}

/// The same line, swinging from side to side.
pub(super) fn zigzag(line: &Path) -> Path {
    const WAVES_IN_A_CELL: f32 = 3.0;
    const SWING: f32 = 0.07;
    let (mut segments, mut from) = (Vec::new(), Point::default());
    for &segment in &line.0 {
        if let Segment::Line(to) = segment {
            let peaks = 2 * ((to - from).length() * WAVES_IN_A_CELL).round() as usize;
            segments.extend((0..peaks).map(|peak| {
                let aside = from.way_to(to).turned() * if peak % 2 == 0 { SWING } else { -SWING };
                Segment::Line(from + (to - from) * ((peak as f32 + 0.5) / peaks as f32) + aside)
            }));
        }
        if let Segment::Move(to) | Segment::Line(to) = segment {
            from = to;
        }
        segments.push(segment);
    }
    Path(segments)
}

pub(super) fn head(tip: Point, way: Point) -> Path {
    Path::chevron(tip, way, 0.17, 0.15)
}
