//! The order of the pages, and what stands at the head and the foot of each.

use super::flow::Flow;
use super::front::{self, Listed};
use super::slots::{self, Arrangement, Footprint, Slot};
use super::{Book, Entry, Section, Style, Words, grids, guide, press, words};
use crate::draw::{Anchor, Drawing, Font, Ink, Path, Pen, Type, point};

const ANSWERS: &str = "Answers";

pub(super) enum Page<'a> {
    Blank,
    /// It has neither a running head nor a number.
    Bare(Drawing),
    /// It has a number alone.
    Opening(Drawing),
    /// With the title of its section.
    Text(&'a str, Drawing),
    Puzzles(&'a str, Vec<Slot<'a>>),
    Answers(Vec<Slot<'a>>),
}

impl Page<'_> {
    pub(super) fn puzzles(&self) -> &[Slot<'_>] {
        if let Self::Puzzles(_, slots) = self { slots } else { &[] }
    }
}

/// The puzzles of a book in one list, with the room that each needs and that its answer needs.
pub(super) struct Stock<'a> {
    pub(super) entries: Vec<&'a Entry>,
    pub(super) puzzles: Vec<Footprint>,
    pub(super) answers: Vec<Footprint>,
}

pub(super) struct Pages<'a> {
    book: &'a Book,
    stock: &'a Stock<'a>,
    pub(super) style: Style,
    pub(super) all: Vec<Page<'a>>,
    /// The number of the page of each puzzle, and of each answer.
    homes: Vec<usize>,
    answer_homes: Vec<usize>,
}

impl<'a> Pages<'a> {
    pub(super) fn of(book: &'a Book, stock: &'a Stock, style: Style) -> Self {
        let mut pages =
            Self { book, stock, style, all: Vec::new(), homes: Vec::new(), answer_homes: Vec::new() };
        pages.add_title();

        // The numbers take no part in how long the contents are.
        let mut listed = Self::listing(book);
        let start = pages.all.len();
        let contents = |listed: &[Listed]| front::contents(listed, &style).into_iter().map(Page::Opening);
        if book.has_contents() {
            pages.all.extend(contents(&listed));
        }
        let end = pages.all.len();
        for (section, at) in book.sections.iter().zip(0..) {
            listed[at].page = pages.turn_to_right();
            pages.add_section(section, &listed[at]);
        }
        if book.has_contents() {
            listed[book.sections.len()].page = pages.turn_to_right();
            let opening = front::opening(ANSWERS, &span(0, stock.entries.len()), None, &style);
            pages.all.extend(opening.into_iter().map(Page::Opening));
            pages.all.splice(start..end, contents(&listed));
        }
        for slots in slots::pages(&stock.answers, 0, Arrangement::DENSEST, &style) {
            pages.answer_homes.resize(pages.answer_homes.len() + slots.len(), pages.all.len() + 1);
            pages.all.push(Page::Answers(slots));
        }
        if book.has_contents() {
            pages.turn_to_right();
        }
        pages
    }

    /// Each section, and then the answers.
    fn listing(book: &'a Book) -> Vec<Listed<'a>> {
        let mut first = 0;
        let listed = book.sections.iter().map(|Section { title, entries, .. }| {
            first += entries.len();
            let span = (!entries.is_empty()).then(|| span(first - entries.len(), first));
            Listed { title: title.as_ref().map_or("Puzzles", Words::as_str), span, page: 0 }
        });
        listed.chain([Listed { title: ANSWERS, span: None, page: 0 }]).collect()
    }

    /// Adds a blank page if the next would be on the left, and returns the number of the next.
    fn turn_to_right(&mut self) -> usize {
        self.all.extend((self.all.len() % 2 == 1).then_some(Page::Blank));
        self.all.len() + 1
    }

    fn add_title(&mut self) {
        let front = &self.book.front;
        let Some(title) = &front.title else { return };
        let mut pages = front.title_page(title, self.stock.entries.len(), &self.style);
        if self.book.has_contents() || front.has_imprint() {
            pages.extend(front.copyright_page(title, &self.style));
        }
        self.all.extend(pages.into_iter().map(Page::Bare));
        self.turn_to_right();
    }

    fn add_section(&mut self, section: &'a Section, &Listed { title, ref span, .. }: &Listed<'a>) {
        let style = self.style;
        let mut texts = match (span, &section.title) {
            (Some(_), None) => Vec::new(),
            (Some(span), Some(_)) => front::opening(title, span, section.text.as_ref(), &style),
            (None, _) => {
                let mut flow = Flow::new(&style);
                flow.heading(title);
                match &section.text {
                    Some(text) => flow.prose(text, style.text),
                    None => guide::write(&mut flow, &self.stock.entries),
                }
                flow.pages(0.0)
            }
        }
        .into_iter();
        self.all.extend(texts.next().map(Page::Opening));
        self.all.extend(texts.map(|body| Page::Text(title, body)));
        let first = self.homes.len();
        let footprints = &self.stock.puzzles[first..first + section.entries.len()];
        for slots in slots::pages(footprints, first, section.arrangement, &style) {
            self.homes.resize(self.homes.len() + slots.len(), self.all.len() + 1);
            self.all.push(Page::Puzzles(title, slots));
        }
    }

    /// Draws page `number`.
    pub(super) fn draw(&self, number: usize) -> Drawing {
        let (style, entries, page) = (&self.style, &self.stock.entries, &self.all[number - 1]);
        let (mut sheet, body) = (Drawing::new(style.sheet), style.body(number));
        match page {
            Page::Blank => {}
            Page::Bare(text) | Page::Opening(text) | Page::Text(_, text) => {
                sheet.place(text.clone(), point(body.left, body.top), 1.0);
            }
            Page::Puzzles(_, slots) => grids::puzzles(&mut sheet, slots, entries, style, number),
            Page::Answers(slots) => grids::answers(&mut sheet, slots, entries, &self.homes, style, number),
        }
        match page {
            Page::Blank | Page::Bare(_) => {}
            Page::Opening(_) => self.foot(&mut sheet, &[], number),
            Page::Text(title, _) => self.head_and_foot(&mut sheet, title, &[], number),
            Page::Puzzles(title, slots) => self.head_and_foot(&mut sheet, title, slots, number),
            Page::Answers(_) => self.head_and_foot(&mut sheet, ANSWERS, &[], number),
        }
        sheet.hold_to(press::THINNEST_LINE, style.least);
        sheet
    }

    /// The running head is at the outer edge: the book's title on the left, and the section's on the right.
    fn head_and_foot(&self, sheet: &mut Drawing, section: &str, puzzles: &[Slot], number: usize) {
        let (Style { edge, small, .. }, body) = (self.style, self.style.body(number));
        let title = self.book.front.title.as_ref().filter(|_| number.is_multiple_of(2) && section != ANSWERS);
        let [(anchor, x), _] = self.ends(number);
        let style = Type::new(Font::Regular, small, anchor);
        let text = words::shortened(title.map_or(section, Words::as_str), style, body.width());
        sheet.text(text, style, point(x, edge + 0.9 * small));
        let rule = Path::line([body.left + 0.5, body.right - 0.5].map(|x| point(x, edge + 1.4 * small)));
        sheet.stroke(rule, Pen::round(Ink::Grey, press::THINNEST_LINE));
        self.foot(sheet, puzzles, number);
    }

    /// The page's number at the outer edge, and at the inner one where its puzzles' answers are.
    fn foot(&self, sheet: &mut Drawing, puzzles: &[Slot], number: usize) {
        let (Style { edge, small, .. }, [outer, inner]) = (self.style, self.ends(number));
        let mut write = |text: String, font, (anchor, x)| {
            sheet.text(
                text,
                Type::new(font, small, anchor),
                point(x, sheet.bounds.bottom - edge - 0.25 * small),
            );
        };
        write(number.to_string(), Font::Bold, outer);
        let Some((first, last)) = puzzles.first().zip(puzzles.last()) else { return };
        let [from, to] = [first, last].map(|slot| self.answer_homes[slot.index]);
        let (noun, pages) = (
            if puzzles.len() == 1 { "Answer" } else { ANSWERS },
            if from == to { format!("page {from}") } else { format!("pages {from}–{to}") },
        );
        let text = format!("{noun} on {pages}");
        if Font::Regular.width(&text, small) + 3.0 * small <= self.style.width() {
            write(text, Font::Regular, inner);
        }
    }

    /// Where text stands at the outer edge of page `number`, and at its inner edge.
    fn ends(&self, number: usize) -> [(Anchor, f32); 2] {
        let body = self.style.body(number);
        let (left, right) = ((Anchor::Left, body.left), (Anchor::Right, body.right));
        if number.is_multiple_of(2) { [left, right] } else { [right, left] }
    }
}

/// The numbers of the puzzles from index `start` up to `end`.
fn span(start: usize, end: usize) -> String {
    if start + 1 == end { format!("Puzzle {end}") } else { format!("Puzzles {}–{end}", start + 1) }
}
