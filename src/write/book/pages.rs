//! What each kind of page looks like.

use super::plan::{self, Frame, Slot};
use super::{Design, Entry, Title};
use crate::draw::{Anchor, Drawing, Figure, Font, Ink, Look, Path, Pen, Type, point};
use crate::words::counted;

const FOOTER_SIZE: f32 = 8.5;
const HEADING_SIZE: f32 = 15.0;

pub(super) enum Page<'a> {
    Title(&'a Title),
    Blank,
    Grids(Part, Vec<Slot<'a>>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Puzzles,
    Answers,
}

impl Part {
    pub(super) fn heading(self) -> &'static str {
        match self {
            Self::Puzzles => "Puzzles",
            Self::Answers => "Answers",
        }
    }
}

pub(super) struct Typesetter<'a> {
    design: &'a Design,
    entries: &'a [Entry],
    /// The title as the foot of a page has room for it.
    running_title: Option<String>,
}

impl<'a> Typesetter<'a> {
    pub(super) fn new(design: &'a Design, entries: &'a [Entry]) -> Self {
        let shorten = |title: &Title| title.shortened(FOOTER_SIZE, 0.85 * design.paper.body(1).width());
        Self { design, entries, running_title: design.title.as_ref().map(shorten) }
    }

    /// Draws `page`, which is page `number` of the book.
    pub(super) fn set(&self, page: &Page, number: usize) -> Drawing {
        let mut sheet = Drawing::new(self.design.paper.sheet());
        match page {
            Page::Title(title) => self.title(&mut sheet, title),
            Page::Blank => {}
            Page::Grids(part, slots) => self.grids(&mut sheet, *part, slots, number),
        }
        sheet
    }

    fn title(&self, sheet: &mut Drawing, title: &Title) {
        let body = self.design.paper.body(1);
        let (width, centre) = (body.width(), body.left.midpoint(body.right));
        let (size, lines) = title.displayed((width / 12.0).round(), 0.92 * width);
        let centred = |size| Type::new(Font::Regular, size, Anchor::Centre);
        // The last line stands a little above the middle, and the others pile up on it.
        let (foot, unit) = (body.top + 0.38 * body.height(), width / 16.0);
        for (&line, below) in lines.iter().zip((0..lines.len()).rev()) {
            sheet.text(line, centred(size), point(centre, foot - 1.25 * size * below as f32));
        }
        let rule = [-unit, unit].map(|aside| point(centre + aside, foot + unit));
        sheet.stroke(Path::line(rule), Pen::square(Ink::Text, 1.0));
        let contents = match self.entries.len() {
            1 => "1 puzzle with its answer".into(),
            count => format!("{} with answers", counted(count as u64, "puzzle")),
        };
        sheet.text(contents, centred(0.45 * unit), point(centre, foot + 2.1 * unit));
    }

    fn grids(&self, sheet: &mut Drawing, part: Part, slots: &[Slot], number: usize) {
        let paper = self.design.paper;
        for (slot, frame) in slots.iter().zip(plan::frames(slots, paper, number)) {
            if part == Part::Answers && slot.index == 0 {
                let place = point(frame.grid.left, paper.body(number).top - 0.5 * HEADING_SIZE);
                sheet.text(part.heading(), Type::new(Font::Bold, HEADING_SIZE, Anchor::Left), place);
            }
            self.caption(sheet, part, slot.index, &frame);
            self.grid(sheet, part, &self.entries[slot.index], &frame);
            let key = slot.footprint.key.draw(frame.grid.width(), paper.spacing().key);
            sheet.place(key, point(frame.grid.left, frame.figure.bottom), 1.0);
        }
        self.footer(sheet, part, number);
    }

    fn caption(&self, sheet: &mut Drawing, part: Part, index: usize, Frame { grid, figure }: &Frame) {
        let size = self.design.paper.spacing().caption;
        let (left, right) =
            (Type::new(Font::Bold, size, Anchor::Left), Type::new(Font::Regular, size, Anchor::Right));
        let (name, baseline) = (format!("Puzzle {}", index + 1), figure.top - 0.55 * size);
        let room = grid.width() - left.width(&name) - size;
        sheet.text(name, left, point(grid.left, baseline));
        if part == Part::Puzzles
            && let Some(words) =
                self.entries[index].descriptions().into_iter().find(|it| right.width(it) <= room)
        {
            sheet.text(words, right, point(grid.right, baseline));
        }
    }

    fn grid(&self, sheet: &mut Drawing, part: Part, entry: &Entry, Frame { grid, .. }: &Frame) {
        // The border lies within the frame, so that it lines up with the caption.
        let border = (Look::default().border * grid.width() / entry.side() as f32).clamp(1.2, 2.6);
        let cell = (grid.width() - border) / entry.side() as f32;
        let look = Look { alphabet: entry.alphabet, border: border / cell };
        let figure = match part {
            Part::Puzzles => Figure::puzzle(entry.puzzle.as_ref(), look),
            Part::Answers => Figure::answer(entry.puzzle.as_ref(), &entry.solution, look),
        };
        sheet.place(figure.drawing, point(grid.left + border / 2.0, grid.top + border / 2.0), cell);
    }

    /// The page's number at the outer edge, and beside it the title or the part.
    fn footer(&self, sheet: &mut Drawing, part: Part, number: usize) {
        let paper = self.design.paper;
        let (body, baseline) = (paper.body(number), paper.sheet().bottom - paper.spacing().footer);
        let (anchor, edge, inward, title) = if number.is_multiple_of(2) {
            (Anchor::Left, body.left, 1.0, self.running_title.as_deref())
        } else {
            (Anchor::Right, body.right, -1.0, None)
        };
        let (folio, style) = (number.to_string(), |font| Type::new(font, FOOTER_SIZE, anchor));
        let beside = edge + inward * (style(Font::Bold).width(&folio) + FOOTER_SIZE);
        sheet.text(folio, style(Font::Bold), point(edge, baseline));
        sheet.text(title.unwrap_or(part.heading()), style(Font::Regular), point(beside, baseline));
    }
}
