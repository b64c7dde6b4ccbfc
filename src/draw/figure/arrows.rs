//! Arrows, with their circles and pills.

use std::f32::consts::SQRT_2;

use super::Figure;
use super::route::{self, RING_RADIUS, THIN, TIE};
use crate::draw::{Path, Point, point};
use crate::variant::{Rule, Spot, Variant};

impl Figure {
    pub(super) fn arrows(&mut self, variant: &Variant) {
        let arrows = Vec::from_iter(variant.rules.iter().filter_map(|rule| match rule {
            Rule::Arrow { circle, line } => Some((circle, line)),
            _ => None,
        }));
        for &(circle, line) in &arrows {
            let (circle, cells) = (self.centres(circle), self.centres(line));
            self.circle(&circle);
            let last: Spot = line[line.len() - 1];
            // Heads that meet stop short of each other, and one under a given reaches beyond it.
            let short = match arrows.iter().filter(|(_, other)| other.contains(&last)).count() {
                2.. => 0.14,
                _ if variant.givens.digits()[usize::from(last)] != 0 => -0.42,
                _ => -0.14,
            };
            let (shaft, ties) = route::through(&cells, edge_of(&circle, cells[0], cells[1]), short);
            let [_, (end, before)] = route::ends(&cells);
            let way = before.way_to(end);
            self.drawing.stroke(ties, TIE);
            self.drawing.stroke(shaft, THIN);
            self.drawing.stroke(route::head(end - way * short, way), THIN);
        }
    }

    fn circle(&mut self, cells: &[Point]) {
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        let is_straight = first.x == last.x || first.y == last.y;
        if is_straight && (last - first).length() + 1.0 == cells.len() as f32 {
            return self.drawing.stroke(Path::pill(first, last, RING_RADIUS), THIN);
        }
        self.drawing.stroke(cells.iter().map(|&cell| Path::circle(cell, RING_RADIUS)).collect(), THIN);
        self.drawing.stroke(Path::line(cells.iter().copied()), TIE);
    }
}

/// How far a line runs from one cell of `circle` before it leaves. A slanting one may cross the side of a pill.
fn edge_of(circle: &[Point], from: Point, to: Point) -> f32 {
    let beside = [point(to.x, from.y), point(from.x, to.y)];
    let crosses_side = !beside.contains(&from) && beside.iter().any(|cell| circle.contains(cell));
    RING_RADIUS * if crosses_side { SQRT_2 } else { 1.0 }
}
