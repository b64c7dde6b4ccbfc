//! Signs that stand on the grid's lines: dots, X and V, and quadruples.

use super::route::TIE;
use super::{Figure, small_print};
use crate::draw::{Anchor, Font, Ink, Path, Point, Type, point};
use crate::variant::{Edge, Rule};

const LETTER: Type = Type { font: Font::Bold, ..small_print(0.34, Anchor::Centre) };
const QUADRUPLE_RADIUS: f32 = 0.29;

impl Figure {
    pub(super) fn edges(&mut self, rules: &[Rule]) {
        let mut signs: Vec<_> = rules
            .iter()
            .filter_map(|rule| if let Rule::Edge(edge, cells) = *rule { Some((cells, edge)) } else { None })
            .collect();
        signs.sort_unstable();
        for shared in signs.chunk_by(|one, other| one.0 == other.0) {
            let [from, to] = shared[0].0.map(|spot| self.centre(spot));
            if (to - from).length() > 1.0 {
                self.drawing.stroke(Path::line([from, to]), TIE);
            }
            for (at, &(_, edge)) in shared.iter().enumerate() {
                let aside = from.way_to(to).turned() * 0.34 * centred(at, shared.len());
                self.edge(edge, from.midpoint(to) + aside);
            }
        }
    }

    fn edge(&mut self, edge: Edge, at: Point) {
        let (ink, contrast, number) = match edge {
            Edge::Difference(by) => (Ink::White, Ink::Black, Some(by).filter(|&by| by != 1)),
            Edge::Ratio(by) => (Ink::Black, Ink::White, Some(by).filter(|&by| by != 2)),
            Edge::X | Edge::V => {
                self.drawing.fill(Path::circle(at, 0.17), Ink::Paper);
                return self.drawing.label(if edge == Edge::X { "X" } else { "V" }, LETTER, at);
            }
        };
        let dot = Path::circle(at, if number.is_some() { 0.16 } else { 0.11 });
        self.drawing.fill(dot.clone(), ink);
        self.drawing.stroke(dot, self.fine_pen());
        if let Some(number) = number {
            let size = if number < 10 { 0.26 } else { 0.2 };
            self.drawing.label(number.to_string(), Type { size, ink: contrast, ..LETTER }, at);
            self.key.say("A number is the difference on a white dot, and the ratio on a black one.");
        }
    }

    pub(super) fn quadruples(&mut self, rules: &[Rule]) {
        let mut quadruples: Vec<_> = rules
            .iter()
            .filter_map(|rule| {
                if let Rule::Quadruple { cells, digits } = rule { Some((cells, digits)) } else { None }
            })
            .collect();
        quadruples.sort_unstable();
        for shared in quadruples.chunk_by(|one, other| one.0 == other.0) {
            let cells = self.centres(shared[0].0);
            // Two clues on one corner ask for each digit as often as the more demanding does.
            let times =
                |digit| shared.iter().map(|(_, it)| it.iter().filter(|&&it| it == digit).count()).max();
            let digits =
                (1..=self.shape.side() as u8).flat_map(|digit| vec![digit; times(digit).unwrap_or(0)]);
            let symbols: Vec<String> = digits.map(|digit| self.symbol(digit)).collect();

            let mean =
                cells.iter().fold(Point::default(), |sum, &cell| sum + cell) * (cells.len() as f32).recip();
            let inner = |at: f32| at.round().clamp(1.0, self.shape.side() as f32 - 1.0);
            let corner = point(inner(mean.x), inner(mean.y));
            if cells.len() != 4 || cells.iter().any(|&cell| (cell - corner).length() > 1.0) {
                self.drawing.stroke(cells.iter().map(|&cell| Path::line([corner, cell])).collect(), TIE);
            }
            self.drawing.fill(Path::circle(corner, QUADRUPLE_RADIUS), Ink::Paper);
            self.drawing.stroke(Path::circle(corner, QUADRUPLE_RADIUS), self.fine_pen());
            let across = (symbols.len() - 1).isqrt() + 1;
            let size = (0.48 / across as f32).min(0.3);
            for (row, line) in symbols.chunks(across).enumerate() {
                let down = 0.88 * size * centred(row, symbols.len().div_ceil(across));
                self.drawing.label(
                    line.join(" "),
                    small_print(size, Anchor::Centre),
                    corner + point(0.0, down),
                );
            }
            self.key.say("The digits in a circle occur in the cells around it.");
        }
    }
}

/// How far from the middle of `count` evenly spaced things the one at `index` is.
fn centred(index: usize, count: usize) -> f32 {
    index as f32 - (count as f32 - 1.0) / 2.0
}
