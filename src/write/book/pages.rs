//! What each kind of page looks like.

use super::canvas::{Anchor, Canvas};
use super::font::{CAP_HEIGHT, Fonts};
use super::plan::{Frame, Slot};
use super::{Design, Entry, Title};
use crate::grid::Shape;
use crate::rate::Difficulty;
use crate::words::counted;

const FOOTER_SIZE: f32 = 8.5;
const HEADING_SIZE: f32 = 15.0;

pub(super) enum Page<'a> {
    Title(&'a Title),
    Blank,
    Grids(Part, Vec<Slot>),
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
    fonts: &'a Fonts,
    /// The title as the foot of a page has room for it.
    running_title: Option<String>,
}

impl<'a> Typesetter<'a> {
    pub(super) fn new(design: &'a Design, entries: &'a [Entry], fonts: &'a Fonts) -> Self {
        let body = design.paper.body(1);
        let shorten =
            |title: &Title| title.shortened(&fonts.regular, FOOTER_SIZE, 0.85 * (body.x2 - body.x1));
        Self { design, entries, fonts, running_title: design.title.as_ref().map(shorten) }
    }

    /// The content stream of `page`, which is page `number` of the book.
    pub(super) fn set(&self, page: &Page, number: usize) -> Vec<u8> {
        let mut canvas = Canvas::new();
        match page {
            Page::Title(title) => self.title(&mut canvas, title),
            Page::Blank => {}
            Page::Grids(part, slots) => self.grids(&mut canvas, *part, slots, number),
        }
        canvas.finish()
    }

    fn title(&self, canvas: &mut Canvas, title: &Title) {
        let (body, font) = (self.design.paper.body(1), &self.fonts.regular);
        let (width, centre) = (body.x2 - body.x1, body.x1.midpoint(body.x2));
        let (size, lines) = title.displayed(font, (width / 12.0).round(), 0.92 * width);
        // The last line stands a little above the middle, and the others pile up on it.
        let (foot, unit) = (body.y1 + 0.62 * (body.y2 - body.y1), width / 16.0);
        for (line, below) in lines.iter().zip((0..lines.len()).rev()) {
            canvas.text(line, font, size, Anchor::Centre, (centre, foot + 1.25 * size * below as f32));
        }
        canvas.rules(1.0, [[(centre - unit, foot - unit), (centre + unit, foot - unit)]]);
        let contents = match self.entries.len() {
            1 => "1 puzzle with its answer".into(),
            count => format!("{} with answers", counted(count as u64, "puzzle")),
        };
        canvas.text(&contents, font, 0.45 * unit, Anchor::Centre, (centre, foot - 2.1 * unit));
    }

    fn grids(&self, canvas: &mut Canvas, part: Part, slots: &[Slot], number: usize) {
        let paper = self.design.paper;
        for slot in slots {
            let entry = &self.entries[slot.index];
            let frame = slot.frame(entry.puzzle.shape(), paper, number);
            if part == Part::Answers && slot.index == 0 {
                let place = (frame.left, paper.body(number).y2 + 0.5 * HEADING_SIZE);
                canvas.text(part.heading(), &self.fonts.bold, HEADING_SIZE, Anchor::Left, place);
            }
            self.caption(canvas, part, slot.index, &frame);
            self.grid(canvas, part, entry, &frame);
        }
        self.footer(canvas, part, number);
    }

    fn caption(&self, canvas: &mut Canvas, part: Part, index: usize, frame: &Frame) {
        let size = self.design.paper.spacing().caption;
        let baseline = frame.top + 0.55 * size;
        let name = format!("Puzzle {}", index + 1);
        canvas.text(&name, &self.fonts.bold, size, Anchor::Left, (frame.left, baseline));
        if let Some(kind) = kind(&self.entries[index]).filter(|_| part == Part::Puzzles) {
            canvas.text(&kind, &self.fonts.regular, size, Anchor::Right, (frame.left + frame.size, baseline));
        }
    }

    fn grid(&self, canvas: &mut Canvas, part: Part, entry: &Entry, frame: &Frame) {
        let shape = entry.puzzle.shape();
        // The border lies within the frame, so that it lines up with the caption.
        let heavy = (0.07 * frame.size / shape.side() as f32).clamp(1.2, 2.6);
        let step = (frame.size - heavy) / shape.side() as f32;
        let point = |row: f32, column: f32| {
            (frame.left + heavy / 2.0 + column * step, frame.top - heavy / 2.0 - row * step)
        };

        let end = shape.side() as f32;
        for (weight, rows, columns) in [(0.27 * heavy, 1, 1), (heavy, shape.box_rows(), shape.box_columns())]
        {
            let every = |cells| (0..=shape.side()).step_by(cells).map(|line| line as f32);
            let across = every(rows).map(|row| [point(row, 0.0), point(row, end)]);
            canvas.rules(
                weight,
                across.chain(every(columns).map(|column| [point(0.0, column), point(end, column)])),
            );
        }

        let size = step * if entry.alphabet.width(shape.side()) == 1 { 0.66 } else { 0.6 };
        let shown = if part == Part::Answers { &entry.solution } else { &entry.puzzle };
        for cell in shape.cells().filter(|&cell| shown.get(cell) != 0) {
            let stands_out = part == Part::Answers && entry.puzzle.get(cell) != 0;
            let font = if stands_out { &self.fonts.bold } else { &self.fonts.regular };
            let (x, y) = point(cell.row() as f32 + 0.5, cell.column() as f32 + 0.5);
            let symbol = entry.alphabet.symbol(shown.get(cell)).to_string();
            canvas.text(&symbol, font, size, Anchor::Centre, (x, y - size * CAP_HEIGHT / 2.0));
        }
    }

    /// The page's number at the outer edge, and beside it the title or the part.
    fn footer(&self, canvas: &mut Canvas, part: Part, number: usize) {
        let (body, baseline) = (self.design.paper.body(number), self.design.paper.spacing().footer);
        let (anchor, edge, inward, title) = if number.is_multiple_of(2) {
            (Anchor::Left, body.x1, 1.0, self.running_title.as_deref())
        } else {
            (Anchor::Right, body.x2, -1.0, None)
        };
        let (folio, Fonts { regular, bold }) = (number.to_string(), self.fonts);
        let beside = edge + inward * (bold.width(&folio, FOOTER_SIZE) + FOOTER_SIZE);
        canvas.text(&folio, bold, FOOTER_SIZE, anchor, (edge, baseline));
        canvas.text(title.unwrap_or(part.heading()), regular, FOOTER_SIZE, anchor, (beside, baseline));
    }
}

/// The difficulty of a 9x9, or the size of any other.
fn kind(entry: &Entry) -> Option<String> {
    let shape = entry.puzzle.shape();
    if shape != Shape::CLASSIC {
        return Some(format!("{0} × {0}", shape.side()));
    }
    let (initial, rest) = Difficulty::from(entry.rating?).name().split_at(1);
    Some(initial.to_uppercase() + rest)
}
