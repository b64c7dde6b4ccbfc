//! Clues outside the grid.

use super::{Figure, small_print};
use crate::draw::{Anchor, Ink, Path, Pen, Point, Rect, point};
use crate::variant::{Outside, Rule};

const PEN: Pen = Pen::round(Ink::Clue, 0.028);
const SIZE: f32 = 0.44;
/// From the middle of a number to the edge of the room that it takes.
const REACH: f32 = 0.4;

struct Clue {
    kind: Outside,
    /// The centre of the cell that it would stand in.
    place: Point,
    /// A step to the first cell that it looks along.
    step: Point,
    value: u16,
}

impl Figure {
    pub(super) fn outside(&mut self, rules: &[Rule]) {
        let clue = |rule: &Rule| {
            let &Rule::Outside { kind, from: [row, column], ref cells, value } = rule else { return None };
            let place = point(f32::from(column) - 0.5, f32::from(row) - 0.5);
            Some(Clue { kind, place, step: self.centre(cells[0]) - place, value })
        };
        let (slanted, straight): (Vec<Clue>, Vec<Clue>) =
            rules.iter().filter_map(clue).partition(|clue| clue.kind == Outside::LittleKiller);
        for clue in &slanted {
            self.little_killer(clue, slanted.iter().filter(|other| other.place == clue.place).count() > 1);
        }
        let are_mixed = straight.iter().any(|clue| clue.kind != straight[0].kind);
        for (at, clue) in straight.iter().enumerate() {
            let nearer =
                slanted.iter().chain(&straight[..at]).filter(|other| other.place == clue.place).count();
            self.straight(clue, clue.place + clue.step * (0.06 - 2.0 * REACH * nearer as f32), are_mixed);
        }
    }

    /// The arrow lies on the diagonal that it sums. Two numbers in one place each keep to their arrow's side.
    fn little_killer(&mut self, clue: &Clue, is_crowded: bool) {
        let (tail, tip) = (clue.place + clue.step * 0.25, clue.place + clue.step * 0.43);
        self.drawing.stroke(Path::line([tail, tip]), PEN);
        self.drawing.stroke(Path::chevron(tip, tail.way_to(tip), 0.1, 0.07), PEN);
        let is_beside = |at: f32| (0.0..self.shape.side() as f32).contains(&at);
        let along = if is_beside(clue.place.x) { point(clue.step.x, 0.0) } else { point(0.0, clue.step.y) };
        match is_crowded {
            true => self.number(clue.value, 0.7 * SIZE, clue.place + along * 0.24),
            false => self.number(clue.value, 0.9 * SIZE, clue.place),
        }
        self.key.say("Little killer: a number with an arrow is the sum of that diagonal.");
    }

    /// Bare numbers are the custom, so only a mix of kinds gets frames.
    fn straight(&mut self, clue: &Clue, at: Point, are_mixed: bool) {
        let largest = self.symbol(self.shape.side() as u8);
        let (name, frame, meaning) = match clue.kind {
            Outside::XSum => {
                let meaning = "sums the first X digits, where X is the first".into();
                ("X-sums", Some(("in a circle", Path::circle(at, 0.34))), meaning)
            }
            Outside::Skyscraper => {
                let meaning = "counts the digits that exceed all before them".into();
                ("Skyscrapers", Some(("in a square", Path::square(at, 0.3))), meaning)
            }
            _ => ("Sandwich", None, format!("sums the digits between {} and {largest}", self.symbol(1))),
        };
        let (place, frame) = frame.filter(|_| are_mixed).unwrap_or(("outside", Path::default()));
        self.drawing.stroke(frame, PEN);
        self.number(clue.value, if are_mixed { 0.85 * SIZE } else { SIZE }, at);
        self.key.say(&format!("{name}: a number {place} {meaning}."));
    }

    fn number(&mut self, value: u16, size: f32, at: Point) {
        let text = value.to_string();
        let size = size * (2.5 / text.len() as f32).min(1.0);
        self.drawing.label(text, small_print(size, Anchor::Centre), at);
        self.drawing.bounds = self.drawing.bounds.union(Rect::around(at, REACH));
    }
}
