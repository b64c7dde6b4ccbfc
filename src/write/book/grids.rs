//! Grids on a page, each under its caption.

use super::slots::{self, Frame, Slot};
use super::{Entry, Style, words};
use crate::draw::{Anchor, Drawing, Figure, Font, Ink, Look, Path, Pen, Rect, Type, point};
use crate::rate::Difficulty;

/// The frame of a grid, in cells. It is well over twice the thinnest line, so that boxes stand out.
const BORDER: f32 = 0.09;
const THINNEST_BORDER: f32 = 1.8;

/// Draws the figure of a `side` that `figure` gives, with its frame just within `grid`.
pub(super) fn place(
    sheet: &mut Drawing,
    grid: Rect,
    side: usize,
    style: &Style,
    figure: impl FnOnce(Look) -> Figure,
) {
    let border = (BORDER * grid.width() / side as f32).clamp(THINNEST_BORDER, style.border);
    let cell = (grid.width() - border) / side as f32;
    let look = Look { border: border / cell, least_type: style.least / cell, ..Look::default() };
    sheet.place(figure(look).drawing, point(grid.left + border / 2.0, grid.top + border / 2.0), cell);
}

/// Draws the puzzles of page `number`.
pub(super) fn puzzles(sheet: &mut Drawing, slots: &[Slot], entries: &[&Entry], style: &Style, number: usize) {
    for (slot, frame) in slots.iter().zip(slots::frames(slots, style, number)) {
        let (entry, caption) = (entries[slot.index], Caption::over(&frame, slot.footprint.caption));
        caption.describe(sheet, name_of(slot), entry);
        let figure = |look| {
            let mut figure = Figure::blank(entry.puzzle.as_ref(), Look { alphabet: entry.alphabet, ..look });
            figure.write(entry.puzzle.as_ref().givens(), style.givens);
            figure
        };
        place(sheet, frame.grid, entry.side(), style, figure);
        let key = slot.footprint.key.draw(frame.grid.width(), style.small);
        sheet.place(key, point(frame.grid.left, frame.figure.bottom), 1.0);
    }
}

/// The numbers of those puzzles of a page whose own captions have no room to be printed whole.
pub(super) fn with_cut_captions(slots: &[Slot], entries: &[&Entry], style: &Style) -> Vec<usize> {
    let is_cut = |(slot, frame): &(&Slot, Frame)| {
        let line = Caption::over(frame, slot.footprint.caption);
        let own = entries[slot.index].caption.as_ref();
        own.is_some_and(|own| line.remark.width(own.as_str()) > line.room(&name_of(slot)))
    };
    slots.iter().zip(slots::frames(slots, style, 1)).filter(is_cut).map(|(slot, _)| slot.index + 1).collect()
}

fn name_of(slot: &Slot) -> String {
    format!("Puzzle {}", slot.index + 1)
}

/// Draws the answers of page `number`. `homes` has the page of each puzzle.
pub(super) fn answers(
    sheet: &mut Drawing,
    slots: &[Slot],
    entries: &[&Entry],
    homes: &[usize],
    style: &Style,
    number: usize,
) {
    for (slot, frame) in slots.iter().zip(slots::frames(slots, style, number)) {
        let (entry, caption) = (entries[slot.index], Caption::over(&frame, slot.footprint.caption));
        caption.refer(sheet, slot.index + 1, homes[slot.index]);
        place(sheet, frame.grid, entry.side(), style, |look| {
            Figure::answer(entry.puzzle.as_ref(), &entry.solution, Look { alphabet: entry.alphabet, ..look })
        });
    }
}

/// The line over a grid: a name on the left, and a remark on the right.
struct Caption {
    grid: Rect,
    baseline: f32,
    name: Type,
    remark: Type,
}

impl Caption {
    fn over(frame: &Frame, size: f32) -> Self {
        let (name, remark) =
            (Type::new(Font::Bold, size, Anchor::Left), Type::new(Font::Regular, size, Anchor::Right));
        Self { grid: frame.grid, baseline: frame.figure.top - 0.55 * size, name, remark }
    }

    /// What is left for the remark.
    fn room(&self, name: &str) -> f32 {
        self.grid.width() - self.name.width(name) - 0.8 * self.name.size
    }

    fn refer(&self, sheet: &mut Drawing, number: usize, page: usize) {
        let wordings = [("Puzzle ", "page"), ("Puzzle ", "p."), ("", "p.")];
        let [first, second, last] = wordings.map(|(a, b)| (format!("{a}{number}"), format!("{b} {page}")));
        let fitting =
            [first, second].into_iter().find(|(name, page)| self.remark.width(page) <= self.room(name));
        let (name, page) = fitting.unwrap_or(last);
        sheet.text(name, self.name, point(self.grid.left, self.baseline));
        sheet.text(page, self.remark, point(self.grid.right, self.baseline));
    }

    /// A level under its own name also gets a dot for each band, if there is room.
    fn describe(&self, sheet: &mut Drawing, name: String, entry: &Entry) {
        let (room, size, descriptions) = (self.room(&name), self.name.size, entry.descriptions());
        sheet.text(name, self.name, point(self.grid.left, self.baseline));
        let fitting = descriptions.iter().find(|it| self.remark.width(it) <= room);
        let own = descriptions.last().filter(|_| entry.caption.is_some() && room > 2.0 * size);
        let Some(text) = fitting.or(own).map(|it| words::shortened(it, self.remark, room)) else { return };

        let (step, mut right) = (0.72 * size, self.grid.right);
        let scale = step * (Difficulty::ALL.len() as f32 + 0.4);
        let has_room = self.remark.width(&text) + scale <= room;
        if let Some(level) = entry.level.filter(|_| has_room && entry.caption.is_none()) {
            for (band, at) in Difficulty::ALL.into_iter().rev().zip(0..) {
                let centre = point(right - 0.3 * size - step * at as f32, self.baseline - 0.33 * size);
                let dot = Path::circle(centre, 0.25 * size);
                sheet.fill(dot.clone(), if band <= level.difficulty { Ink::Black } else { Ink::White });
                sheet.stroke(dot, Pen::round(Ink::Text, 0.06 * size));
            }
            right -= scale;
        }
        sheet.text(text, self.remark, point(right, self.baseline));
    }
}
