//! The marks on one page: straight rules and lines of text.

use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Name, Str};

use super::font::Font;

/// Which part of a line of text stands at its position.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Left,
    Centre,
    Right,
}

pub(super) struct Canvas {
    rules: Content,
    /// One text object for the whole page.
    text: Content,
    font: Option<(Name<'static>, f32)>,
}

impl Canvas {
    pub(super) fn new() -> Self {
        let (mut rules, mut text) = (Content::new(), Content::new());
        rules.set_stroke_gray(0.0).set_line_cap(LineCapStyle::ProjectingSquareCap);
        text.set_fill_gray(0.0).begin_text();
        Self { rules, text, font: None }
    }

    /// Draws a line between each pair of points. Their ends are square, so that corners close.
    pub(super) fn rules(&mut self, weight: f32, lines: impl IntoIterator<Item = [(f32, f32); 2]>) {
        self.rules.set_line_width(rounded(weight));
        for [from, to] in lines {
            self.rules.move_to(rounded(from.0), rounded(from.1)).line_to(rounded(to.0), rounded(to.1));
        }
        self.rules.stroke();
    }

    /// Sets `text` on the baseline `y`.
    pub(super) fn text(&mut self, text: &str, font: &Font, size: f32, anchor: Anchor, (x, y): (f32, f32)) {
        let left = match anchor {
            Anchor::Left => x,
            Anchor::Centre => x - font.width(text, size) / 2.0,
            Anchor::Right => x - font.width(text, size),
        };
        if self.font.replace((font.resource(), size)) != self.font {
            self.text.set_font(font.resource(), rounded(size));
        }
        let mut operation =
            self.text.set_text_matrix([1.0, 0.0, 0.0, 1.0, rounded(left), rounded(y)]).show_positioned();
        let mut items = operation.items();
        for (kerning, code) in font.encode(text) {
            if kerning != 0.0 {
                items.adjust(-kerning);
            }
            items.show(Str(&code));
        }
    }

    /// The page's content stream.
    pub(super) fn finish(mut self) -> Vec<u8> {
        self.text.end_text();
        [self.rules.finish().into_vec(), self.text.finish().into_vec()].join(&b'\n')
    }
}

/// No press resolves less than a hundredth of a point.
fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}
