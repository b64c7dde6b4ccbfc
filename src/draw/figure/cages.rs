//! Killer cages: a dashed line just inside the cells, which breaks at a corner for the total.

use super::{Figure, area, small_print};
use crate::draw::{Anchor, Ink, Path, Pen, Point, Type, point};
use crate::variant::{Rule, Spot};

/// A dash with its gap. It divides a cell and twice any inset, so every corner falls on a dash.
const PERIOD: f32 = 0.1;
const DASHES: Pen = Pen::dashed(Ink::Clue, 0.022, 0.6 * PERIOD, 0.4 * PERIOD);
/// Cages that share a cell lie one inside the other.
const INSETS: [f32; 3] = [0.1, 0.15, 0.2];
const TOTAL: Type = small_print(0.27, Anchor::Left);

impl Figure {
    pub(super) fn cages(&mut self, rules: &[Rule]) {
        let mut drawn: Vec<(&[Spot], usize)> = Vec::new();
        let mut totals: Vec<(Point, String)> = Vec::new();
        for rule in rules {
            let Rule::Cage { cells, total } = rule else { continue };
            let overlapped = drawn.iter().filter(|(other, _)| other.iter().any(|spot| cells.contains(spot)));
            let taken: Vec<usize> = overlapped.map(|&(_, depth)| depth).collect();
            let depth = (0..INSETS.len()).find(|depth| !taken.contains(depth)).unwrap_or(0);
            drawn.push((cells, depth));

            let pieces = area::pieces(&self.centres(cells));
            let mut text = total.map(|total| total.to_string()).unwrap_or_default();
            if pieces.len() > 1 {
                text += &self.letter();
                self.key.say("Cages with the same letter are parts of one cage.");
            }
            for piece in pieces {
                let mut loops = area::outline(&piece, INSETS[depth]);
                if !text.is_empty() {
                    let outer = open_for_total(loops.remove(0), &text, &mut totals);
                    self.drawing.stroke(outer, DASHES);
                }
                self.drawing.stroke(loops.into_iter().map(Path::polygon).collect(), DASHES);
            }
        }
        for (at, text) in totals {
            self.drawing.label(text, TOTAL, at);
        }
    }
}

/// Adds `text` to `totals`, at the top left corner of the loop that is least crowded. Returns the rest of the loop.
fn open_for_total(mut corners: Vec<Point>, text: &str, totals: &mut Vec<(Point, String)>) -> Path {
    corners.rotate_right(1);
    let cell_of = |at: Point| (at.x.floor(), at.y.floor());
    let crowding = |corner: Point| -> f32 {
        let sharing = totals.iter().filter(|(at, _)| cell_of(*at) == cell_of(corner));
        sharing.map(|(_, text)| TOTAL.width(text) + PERIOD).sum()
    };
    let count = corners.len();
    let is_top_left = |&at: &usize| {
        corners[(at + 1) % count].x > corners[at].x && corners[(at + count - 1) % count].y > corners[at].y
    };
    let by_crowding =
        |&one: &usize, &other: &usize| crowding(corners[one]).total_cmp(&crowding(corners[other]));
    let chosen = (0..count).filter(is_top_left).min_by(by_crowding).unwrap_or(0);
    corners.rotate_left(chosen);

    let (corner, indent) = (corners[0], crowding(corners[0]));
    totals.push((corner + point(indent - 0.03, 0.08), text.into()));
    let gap = ((indent + TOTAL.width(text)) / PERIOD + 0.1).ceil() * PERIOD;
    corners[0].x = (corner.x + gap).min(corners[1].x);
    Path::line(corners.into_iter().chain([corner + point(0.0, 0.25)]))
}
