//! Lines and pictures, one under another, broken into pages.

use super::Style;
use super::words::{self, Prose};
use crate::draw::{Anchor, Drawing, Font, Ink, Path, Pen, Rect, Type, point};

/// From one line to the next, over the size of the type.
pub(super) const LEADING: f32 = 1.4;

/// It is as wide as the body of a page, and measures from the body's top left.
pub(super) struct Flow<'a> {
    pub(super) style: &'a Style,
    blocks: Vec<Block>,
    /// To come before the next block.
    space: f32,
}

struct Block {
    drawing: Drawing,
    /// It is dropped at the head of a later page.
    space: f32,
    keeps_with_next: bool,
}

impl<'a> Flow<'a> {
    pub(super) fn new(style: &'a Style) -> Self {
        Self { style, blocks: Vec::new(), space: 0.0 }
    }

    /// At least `space` before whatever comes next.
    pub(super) fn skip(&mut self, space: f32) {
        self.space = self.space.max(space);
    }

    /// Adds a drawing that is `height` tall.
    pub(super) fn add(&mut self, height: f32) -> &mut Drawing {
        let drawing = Drawing::new(Rect::of_size(self.style.width(), height));
        self.blocks.push(Block { drawing, space: std::mem::take(&mut self.space), keeps_with_next: false });
        &mut self.blocks.last_mut().expect("one was pushed").drawing
    }

    /// Forbids a new page here.
    pub(super) fn keep_with_next(&mut self) {
        self.blocks.last_mut().into_iter().for_each(|block| block.keeps_with_next = true);
    }

    /// Adds a line with `text` anchored at `x`.
    pub(super) fn line(&mut self, text: &str, style: Type, x: f32) -> &mut Drawing {
        let drawing = self.add(LEADING * style.size);
        drawing.text(text, style, point(x, style.size));
        drawing
    }

    /// Centred lines of even length.
    pub(super) fn display(&mut self, text: &str, font: Font, size: f32) {
        let (width, least) = (self.style.width(), self.style.text);
        let style = Type::new(font, size.max(least), Anchor::Centre);
        let (style, lines) = words::displayed(text, style, least, 0.92 * width);
        for line in lines {
            self.add(1.25 * style.size).text(line, style, point(width / 2.0, 0.95 * style.size));
        }
    }

    /// That of a chapter, over a rule.
    pub(super) fn heading(&mut self, text: &str) {
        let Style { heading, text: size, .. } = *self.style;
        self.display(text, Font::Bold, heading);
        self.skip(0.5 * size);
        self.rule();
        self.skip(1.6 * size);
    }

    pub(super) fn subheading(&mut self, text: &str) {
        let size = 1.2 * self.style.text;
        self.skip(size);
        self.wrap(text, Type::new(Font::Bold, size, Anchor::Left), None);
        self.keep_with_next();
    }

    /// A short one, in the middle.
    pub(super) fn rule(&mut self) {
        let (middle, reach) = (self.style.width() / 2.0, self.style.width() / 14.0);
        let line = Path::line([-reach, reach].map(|aside| point(middle + aside, 1.0)));
        self.add(2.0).stroke(line, Pen::round(Ink::Text, 1.5));
    }

    pub(super) fn prose(&mut self, prose: &Prose, size: f32) {
        prose.0.iter().for_each(|paragraph| self.paragraph(paragraph, size));
    }

    pub(super) fn paragraph(&mut self, text: &str, size: f32) {
        let item = words::item(text);
        self.wrap(
            item.map_or(text, |it| it.1),
            Type::new(Font::Regular, size, Anchor::Left),
            item.map(|it| it.0),
        );
    }

    /// A paragraph that stays on one page.
    pub(super) fn unbroken(&mut self, text: &str) {
        let first = self.blocks.len();
        self.paragraph(text, self.style.text);
        self.blocks[first..].iter_mut().rev().skip(1).for_each(|block| block.keeps_with_next = true);
    }

    /// A `bullet` hangs before the lines. No line is left alone at the head or the foot of a page.
    fn wrap(&mut self, text: &str, style: Type, bullet: Option<&str>) {
        let indent = bullet.map_or(0.0, |bullet| style.width(bullet) + 0.7 * style.size);
        let lines = style.font.wrapped(text, style.size, self.style.width() - indent);
        for (at, line) in lines.iter().enumerate() {
            let drawing = self.line(line, style, indent);
            if let (Some(bullet), 0) = (bullet, at) {
                drawing.text(bullet, style, point(0.0, style.size));
            }
            if at + 1 < lines.len() && (at == 0 || at + 2 == lines.len()) {
                self.keep_with_next();
            }
        }
        self.skip(0.5 * style.size);
    }

    /// The body of each page. If one is enough, `sink` is the share of its spare room that goes above.
    pub(super) fn pages(self, sink: f32) -> Vec<Drawing> {
        let (room, mut pages) = (self.style.body(1).height(), vec![Drawing::default()]);
        let height = |block: &Block| block.space + block.drawing.bounds.height();
        let mut top = sink * (room - self.blocks.iter().map(height).sum::<f32>()).max(0.0);
        // What a block needs to stay with those that it keeps with, unless no page could hold them.
        let mut needs = vec![0.0; self.blocks.len() + 1];
        for (at, block) in self.blocks.iter().enumerate().rev() {
            let together = height(block) + needs[at + 1];
            needs[at] = if block.keeps_with_next && together <= room { together } else { height(block) };
        }
        for (Block { drawing, mut space, .. }, need) in self.blocks.into_iter().zip(needs) {
            if top > 0.0 && top + need > room + 0.01 {
                pages.push(Drawing::default());
                (top, space) = (0.0, 0.0);
            }
            let (last, start) = (pages.len() - 1, top + space);
            top = start + drawing.bounds.height();
            pages[last].place(drawing, point(0.0, start), 1.0);
        }
        pages
    }
}
