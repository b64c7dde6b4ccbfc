//! Killer cages: a dashed line just inside the cells, which breaks at a corner for the total.

use super::{Figure, area, small_print};
use crate::draw::{Anchor, Ink, Path, Pen, Point, Type, point};
use crate::variant::{Rule, Spot};

/// A dash with its gap. It divides a cell and twice any inset, so every corner falls on a dash.
const PERIOD: f32 = 0.1;
/// Cages that share a cell lie one inside the other.
const INSETS: [f32; 3] = [0.1, 0.15, 0.2];
const TOTAL: Type = small_print(0.27, Anchor::Left);

impl Figure {
    pub(super) fn cages(&mut self, rules: &[Rule]) {
        let pen = Pen::dashed(Ink::Clue, self.fine_pen().width, 0.6 * PERIOD, 0.4 * PERIOD);
        let (mut drawn, mut cells_with_totals): (Vec<(&[Spot], usize)>, Vec<Point>) = Default::default();
        for rule in rules {
            let Rule::Cage { cells, total } = rule else { continue };
            let pieces = area::pieces(&self.centres(cells));
            let is_crowded_out = pieces.iter().any(|piece| cells_with_totals.contains(&piece[0]));
            let mut text = total.map(|total| total.to_string()).unwrap_or_default();
            if pieces.len() > 1 || is_crowded_out {
                text += &self.letter();
                self.key.say("The same letter marks the parts of one cage.");
            }
            // Two totals in one corner could not be told apart, so the second cage is written in its cells.
            if is_crowded_out {
                self.tag(cells, &text);
                continue;
            }
            let overlapped = drawn.iter().filter(|(other, _)| other.iter().any(|spot| cells.contains(spot)));
            let taken: Vec<usize> = overlapped.map(|&(_, depth)| depth).collect();
            let depth = (0..INSETS.len()).find(|depth| !taken.contains(depth)).unwrap_or(0);
            drawn.push((cells, depth));
            for piece in pieces {
                let mut loops = area::outline(&piece, INSETS[depth]);
                if !text.is_empty() {
                    self.total(&text, loops.remove(0), pen);
                    cells_with_totals.push(piece[0]);
                }
                self.drawing.stroke(loops.into_iter().map(Path::polygon).collect(), pen);
            }
        }
    }

    /// Draws a loop that ends at its top left corner, with `text` in place of that corner.
    fn total(&mut self, text: &str, mut corners: Vec<Point>, pen: Pen) {
        let Some(corner) = corners.pop() else { return };
        let style = Type { size: TOTAL.size.max(self.look.least_type), ..TOTAL };
        let (gap, grown) = ((style.width(text) / PERIOD + 0.1).ceil() * PERIOD, style.size - TOTAL.size);
        let start = point((corner.x + gap).min(corners[0].x), corner.y);
        let end = corner + point(0.0, 0.25 + grown);
        self.drawing.stroke(Path::line([start].into_iter().chain(corners).chain([end])), pen);
        self.drawing.label(text, style, corner + point(-0.02, 0.085 + 0.2 * grown));
    }
}
