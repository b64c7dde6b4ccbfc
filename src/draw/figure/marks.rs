//! What is said of one cell: its parity, that it is an extreme or an index, and its pencilmarks.

use super::{Figure, small_print};
use crate::draw::{Anchor, Ink, Path, Pen, Point, Type, point};
use crate::variant::{Line, Mark, Rule, Spot, Variant};

const CHEVRON: Pen = Pen::round(Ink::Clue, 0.025);
/// Up to this many pencilmarks fit in a line at the foot of a cell, and leave the rest of it free.
const MOST_IN_A_LINE: u32 = 4;
/// More of them make a square of this width.
const KEYPAD: f32 = 0.84;

impl Figure {
    pub(super) fn marks(&mut self, rules: &[Rule]) {
        let marked = |figure: &Self, mark| -> (Vec<Spot>, Vec<Point>) {
            let spots = rules.iter().filter_map(|rule| match *rule {
                Rule::Mark(kind, spot) if kind == mark => Some((spot, figure.centre(spot))),
                _ => None,
            });
            spots.unzip()
        };
        for (mark, letter, words) in [
            (Mark::RowIndexer, "R", "R: the digit is the row in which this column holds this row’s number."),
            (
                Mark::ColumnIndexer,
                "C",
                "C: the digit is the column in which this row holds this column’s number.",
            ),
            (
                Mark::BoxIndexer,
                "B",
                "B: the digit is the place in which this region holds this place’s number.",
            ),
        ] {
            let (spots, _) = marked(self, mark);
            self.tag(&spots, letter);
            spots.first().inspect(|_| self.key.say(words));
        }
        let extremes = [Mark::Minimum, Mark::Maximum].map(|mark| marked(self, mark).1);
        extremes.iter().for_each(|cells| self.shade(cells));
        // Large enough to show around a bulb.
        let has_bulbs =
            rules.iter().any(|it| matches!(it, Rule::Line(Line::Thermometer | Line::SlowThermometer, _)));
        let radius = if has_bulbs { 0.45 } else { 0.39 };
        let [odd, even] = [Mark::Odd, Mark::Even].map(|mark| marked(self, mark).1);
        self.drawing.fill(odd.into_iter().map(|centre| Path::circle(centre, radius)).collect(), Ink::Pale);
        self.drawing.fill(even.into_iter().map(|centre| Path::square(centre, 0.36)).collect(), Ink::Pale);

        // Each points at the smaller digit.
        for (cells, (reach, sense)) in extremes.iter().zip([(0.34, -1.0), (0.43, 1.0)]) {
            for &centre in cells {
                for way in Point::WAYS {
                    let bounds = 0.0..self.shape.side() as f32;
                    let next = centre + way;
                    if bounds.contains(&next.x) && bounds.contains(&next.y) && !cells.contains(&next) {
                        self.drawing
                            .stroke(Path::chevron(centre + way * reach, way * sense, 0.09, 0.12), CHEVRON);
                    }
                }
                self.key.say("A small arrowhead points to the smaller neighbour.");
            }
        }
    }

    pub(super) fn pencilmarks(&mut self, variant: &Variant) {
        let side = self.shape.side();
        let limited =
            || (0..=Spot::MAX).zip(&variant.pencilmarks).filter(|(_, it)| (it.count_ones() as usize) < side);
        let Some(most) = limited().map(|(_, marks)| marks.count_ones()).max() else { return };
        self.key.say("A cell with small digits holds one of them.");
        // They fill the cell, so they are grey enough to write over.
        let grey =
            Type { ink: Ink::Grey, ..small_print((KEYPAD * keypad(side, 1).1).min(0.28), Anchor::Centre) };
        for (spot, marks) in limited() {
            let digits = (0..side).filter(|bit| marks >> bit & 1 == 1);
            let symbols: Vec<(usize, String)> = digits.map(|bit| (bit, self.symbol(bit as u8 + 1))).collect();
            let centre = self.centre(spot);
            if most <= MOST_IN_A_LINE || symbols.is_empty() {
                let line = symbols.into_iter().map(|(_, symbol)| symbol).reduce(|line, it| line + " " + &it);
                let style = small_print(0.24, Anchor::Centre);
                self.drawing.label(line.unwrap_or("none".into()), style, centre + point(0.0, 0.27));
                continue;
            }
            for (bit, symbol) in symbols {
                self.drawing.label(symbol, grey, centre + keypad(side, bit as u8 + 1).0 * KEYPAD);
            }
        }
    }
}

/// Where `digit` stands from the middle of a square of all digits, and how far apart they are. Its width is 1.
pub(super) fn keypad(side: usize, digit: u8) -> (Point, f32) {
    let (across, at) = ((side - 1).isqrt() + 1, usize::from(digit) - 1);
    let middle = point(across as f32 - 1.0, side.div_ceil(across) as f32 - 1.0) * 0.5;
    let step = (across as f32).recip();
    ((point((at % across) as f32, (at / across) as f32) - middle) * step, step)
}
