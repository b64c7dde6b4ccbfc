//! The marks on one page.

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Str};

use super::fonts::{self, Repertoire};
use crate::draw::model::{Ends, Mark, Text};
use crate::draw::path::Segment;
use crate::draw::{Drawing, Ink, Path, Pen, Point};

/// The content stream of `page`. Its characters are added to `used`.
pub(super) fn of(page: &Drawing, used: &mut Repertoire) -> Vec<u8> {
    let mut canvas = Canvas { content: Content::new(), foot: page.bounds.bottom };
    for mark in &page.marks {
        match mark {
            Mark::Fill(path, ink) => canvas.fill(path, *ink),
            Mark::Stroke(path, pen) => canvas.stroke(path, pen),
        }
    }
    canvas.content.begin_text();
    for run in page.texts.chunk_by(|one, other| one.style == other.style) {
        let style = run[0].style;
        canvas
            .content
            .set_fill_gray(grey(style.ink))
            .set_font(fonts::resource(style.font), rounded(style.size));
        for text in run {
            used.add(style.font, &text.words);
            canvas.show(text);
        }
    }
    canvas.content.end_text();
    canvas.content.finish().into_vec()
}

struct Canvas {
    content: Content,
    /// PDF measures up from here.
    foot: f32,
}

impl Canvas {
    fn fill(&mut self, path: &Path, ink: Ink) {
        self.content.set_fill_gray(grey(ink));
        self.trace(path).fill_nonzero();
    }

    fn stroke(&mut self, path: &Path, pen: &Pen) {
        let (cap, join) = match pen.ends {
            Ends::Round => (LineCapStyle::RoundCap, LineJoinStyle::RoundJoin),
            Ends::Square => (LineCapStyle::ProjectingSquareCap, LineJoinStyle::MiterJoin),
            Ends::Flat => (LineCapStyle::ButtCap, LineJoinStyle::MiterJoin),
        };
        self.content.set_stroke_gray(grey(pen.ink)).set_line_width(rounded(pen.width));
        // Dashes are not rounded, since the error would add up along a line.
        let phase = pen.dashes.map_or(0.0, |[dash, _]| dash / 2.0);
        self.content
            .set_line_cap(cap)
            .set_line_join(join)
            .set_dash_pattern(pen.dashes.into_iter().flatten(), phase);
        self.trace(path).stroke();
    }

    fn trace(&mut self, path: &Path) -> &mut Content {
        for segment in &path.0 {
            match *segment {
                Segment::Move(to) => {
                    let [x, y] = self.at(to);
                    self.content.move_to(x, y)
                }
                Segment::Line(to) => {
                    let [x, y] = self.at(to);
                    self.content.line_to(x, y)
                }
                Segment::Curve(points) => {
                    let [[x1, y1], [x2, y2], [x, y]] = points.map(|it| self.at(it));
                    self.content.cubic_to(x1, y1, x2, y2, x, y)
                }
                Segment::Close => self.content.close_path(),
            };
        }
        &mut self.content
    }

    fn show(&mut self, text: &Text) {
        let [x, y] = self.at(text.start());
        let mut operation = self.content.set_text_matrix([1.0, 0.0, 0.0, 1.0, x, y]).show_positioned();
        let mut items = operation.items();
        for glyph in text.style.font.glyphs(&text.words) {
            if glyph.kerning != 0.0 {
                items.adjust(-glyph.kerning);
            }
            items.show(Str(&glyph.id.0.to_be_bytes()));
        }
    }

    fn at(&self, point: Point) -> [f32; 2] {
        [point.x, self.foot - point.y].map(rounded)
    }
}

fn grey(ink: Ink) -> f32 {
    rounded(f32::from(ink.grey()) / 255.0)
}

/// No press resolves less than a hundredth of a point.
fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}
