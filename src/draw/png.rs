//! Drawings whose unit is a cell, as greyscale PNG on white.

use std::io::Write;

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

use super::font::UNITS;
use super::model::{Ends, Mark, Text};
use super::path::Segment;
use super::{Drawing, Ink, PICTURE_CELL_MM, Path, Pen, Point, point};

const MM_PER_INCH: f32 = 25.4;
/// A picture is painted in bands of about this many pixels, so that a large one takes no more memory.
const BAND: u32 = 1 << 21;

impl Drawing {
    pub(crate) fn write_png(self, dpi: u16, out: &mut Vec<u8>) {
        // In whole pixels, so that all lines of the grid look alike.
        let cell = (f32::from(dpi) * PICTURE_CELL_MM / MM_PER_INCH).round();
        let origin = point(-self.bounds.left * cell, -self.bounds.top * cell);
        let origin = point(origin.x.ceil(), origin.y.ceil());
        let end = origin + point(self.bounds.right, self.bounds.bottom) * cell;
        let mut pixels = Self::default();
        pixels.place(self, origin, cell);
        encode(&pixels, [end.x, end.y].map(|length| length.ceil() as u32), dpi, out)
            .expect("writing to memory succeeds");
    }
}

fn encode(
    drawing: &Drawing,
    [width, height]: [u32; 2],
    dpi: u16,
    out: &mut Vec<u8>,
) -> Result<(), png::EncodingError> {
    let mut encoder = png::Encoder::new(out, width, height);
    let per_metre = (f32::from(dpi) * 1000.0 / MM_PER_INCH).round() as u32;
    encoder.set_color(png::ColorType::Grayscale);
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    let rows = BAND / width;
    for top in (0..height).step_by(rows as usize) {
        let mut band = Pixmap::new(width, rows.min(height - top)).expect("a band has pixels");
        band.fill(Color::WHITE);
        let shift = Transform::from_translate(0.0, -(top as f32));
        paint(&mut band, drawing, shift);
        stream.write_all(&Vec::from_iter(band.pixels().iter().map(|pixel| pixel.red())))?;
    }
    stream.finish()?;
    writer.finish()
}

fn paint(band: &mut Pixmap, drawing: &Drawing, shift: Transform) {
    let marks = drawing.marks.iter().map(|mark| match mark {
        Mark::Fill(path, ink) => (traced(path), *ink, None),
        Mark::Stroke(path, pen) => (traced(path), pen.ink, Some(stroke(pen))),
    });
    for (path, ink, stroke) in
        marks.chain(drawing.texts.iter().map(|text| (lettered(text), text.style.ink, None)))
    {
        match (path.finish(), stroke) {
            (Some(path), Some(stroke)) => band.stroke_path(&path, &solid(ink), &stroke, shift, None),
            (Some(path), None) => band.fill_path(&path, &solid(ink), FillRule::Winding, shift, None),
            (None, _) => {}
        }
    }
}

fn solid(ink: Ink) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(ink.grey(), ink.grey(), ink.grey(), u8::MAX);
    paint
}

fn stroke(pen: &Pen) -> Stroke {
    let (line_cap, line_join) = match pen.ends {
        Ends::Round => (LineCap::Round, LineJoin::Round),
        Ends::Square => (LineCap::Square, LineJoin::Miter),
        Ends::Flat => (LineCap::Butt, LineJoin::Miter),
    };
    let dash = pen.dashes.and_then(|[dash, gap]| StrokeDash::new(vec![dash, gap], dash / 2.0));
    Stroke { width: pen.width, line_cap, line_join, dash, ..Stroke::default() }
}

fn traced(path: &Path) -> PathBuilder {
    let mut builder = PathBuilder::new();
    for segment in &path.0 {
        match *segment {
            Segment::Move(to) => builder.move_to(to.x, to.y),
            Segment::Line(to) => builder.line_to(to.x, to.y),
            Segment::Curve([a, b, to]) => builder.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            Segment::Close => builder.close(),
        }
    }
    builder
}

fn lettered(text: &Text) -> PathBuilder {
    let style = text.style;
    let mut letters =
        Letters { builder: PathBuilder::new(), origin: text.start(), scale: style.size / UNITS };
    for glyph in style.font.glyphs(&text.words) {
        letters.origin.x += glyph.kerning * letters.scale;
        style.font.face().outline_glyph(glyph.id, &mut letters);
        letters.origin.x += glyph.advance * letters.scale;
    }
    letters.builder
}

/// Takes the outlines of glyphs, in which `y` runs up.
struct Letters {
    builder: PathBuilder,
    origin: Point,
    scale: f32,
}

impl Letters {
    fn at(&self, x: f32, y: f32) -> Point {
        self.origin + point(x, -y) * self.scale
    }
}

impl ttf_parser::OutlineBuilder for Letters {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.at(x, y);
        self.builder.move_to(to.x, to.y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.at(x, y);
        self.builder.line_to(to.x, to.y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (a, to) = (self.at(x1, y1), self.at(x, y));
        self.builder.quad_to(a.x, a.y, to.x, to.y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (a, b, to) = (self.at(x1, y1), self.at(x2, y2), self.at(x, y));
        self.builder.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y);
    }

    fn close(&mut self) {
        self.builder.close();
    }
}
