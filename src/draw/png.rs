//! Drawings whose unit is a cell, as greyscale PNG on white.

use std::collections::HashMap;
use std::io::Write;

use tiny_skia::{FillRule, IntRect, LineCap, LineJoin, Mask, PathBuilder, Stroke, StrokeDash, Transform};

use super::font::UNITS;
use super::model::{Ends, Mark, Text};
use super::path::Segment;
use super::{Drawing, Font, Ink, PICTURE_CELL_MM, Path, Pen, Point, Rect, point};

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
    let (rows, mut stamps) = (BAND / width, HashMap::new());
    for top in (0..height).step_by(rows as usize) {
        let area =
            IntRect::from_xywh(0, top as i32, width, rows.min(height - top)).expect("a band has pixels");
        let mut band = Band { area, greys: vec![u8::MAX; (width * area.height()) as usize] };
        drawing.marks.iter().for_each(|mark| _ = band.paint(mark));
        drawing.texts.iter().for_each(|text| _ = band.letter(text, &mut stamps));
        stream.write_all(&band.greys)?;
    }
    stream.finish()?;
    writer.finish()
}

/// Some rows of the picture. A shape that has no pixel in them is `None`.
struct Band {
    area: IntRect,
    greys: Vec<u8>,
}

/// How much of each pixel of `area` a shape covers.
struct Stamp {
    area: IntRect,
    cover: Mask,
}

/// Those of texts, by their words, their font and size, and the quarter of a pixel at which they start.
type Stamps<'a> = HashMap<(&'a str, Font, u32, [i32; 2]), Option<Stamp>>;

impl Band {
    fn paint(&mut self, mark: &Mark) -> Option<()> {
        if let Mark::Stroke(path, pen) = mark
            && let Some(bars) = bars(path, pen)
        {
            bars.into_iter().for_each(|bar| _ = self.paint_bar(bar, pen.ink));
            return Some(());
        }
        let (shape, ink) = match mark {
            Mark::Fill(path, ink) => (traced(path).finish()?, *ink),
            Mark::Stroke(path, pen) => (stroked(traced(path).finish()?, pen)?, pen.ink),
        };
        let area = shape.bounds().round_out()?.intersect(&self.area)?;
        self.print(&Stamp::of(&shape, area)?, [0, 0], ink)
    }

    fn paint_bar(&mut self, Rect { left, top, right, bottom }: Rect, ink: Ink) -> Option<()> {
        let area =
            tiny_skia::Rect::from_ltrb(left, top, right, bottom)?.round_out()?.intersect(&self.area)?;
        let share = |pixel: i32, from: f32, to: f32| to.min(pixel as f32 + 1.0) - from.max(pixel as f32);
        let across = Vec::from_iter((area.left()..area.right()).map(|x| 255.0 * share(x, left, right)));
        let mut cover = Mask::new(area.width(), area.height())?;
        for (y, row) in (area.top()..).zip(cover.data_mut().chunks_mut(across.len())) {
            let down = share(y, top, bottom);
            row.iter_mut().zip(&across).for_each(|(cover, across)| *cover = (across * down + 0.5) as u8);
        }
        self.print(&Stamp { area, cover }, [0, 0], ink)
    }

    /// A grid has a few digits many times, so each is outlined only once.
    fn letter<'a>(&mut self, text: &'a Text, stamps: &mut Stamps<'a>) -> Option<()> {
        let quarters = [text.start().x, text.start().y].map(|at| (4.0 * at).round() as i32);
        let (whole, part) = (quarters.map(|it| it.div_euclid(4)), quarters.map(|it| it.rem_euclid(4)));
        let stamp = stamps
            .entry((&text.words, text.style.font, text.style.size.to_bits(), part))
            .or_insert_with(|| {
                let shape = lettered(text, point(part[0] as f32, part[1] as f32) * 0.25).finish()?;
                Stamp::of(&shape, shape.bounds().round_out()?)
            });
        self.print(stamp.as_ref()?, whole, text.style.ink)
    }

    fn print(&mut self, stamp: &Stamp, [right, down]: [i32; 2], ink: Ink) -> Option<()> {
        let placed = stamp.area.translate(right, down)?;
        let (shared, grey) = (placed.intersect(&self.area)?, u16::from(ink.grey()));
        for y in shared.top()..shared.bottom() {
            let row = |area: IntRect| {
                let start = (y - area.top()) as usize * area.width() as usize
                    + (shared.left() - area.left()) as usize;
                start..start + shared.width() as usize
            };
            for (pixel, &cover) in self.greys[row(self.area)].iter_mut().zip(&stamp.cover.data()[row(placed)])
            {
                let cover = u16::from(cover);
                *pixel = ((u16::from(*pixel) * (255 - cover) + grey * cover + 127) / 255) as u8;
            }
        }
        Some(())
    }
}

impl Stamp {
    fn of(shape: &tiny_skia::Path, area: IntRect) -> Option<Self> {
        let mut cover = Mask::new(area.width(), area.height())?;
        let shift = Transform::from_translate(-area.left() as f32, -area.top() as f32);
        cover.fill_path(shape, FillRule::Winding, true, shift);
        Some(Self { area, cover })
    }
}

/// The rectangles that `pen` draws, if `path` is only level and upright lines, as a grid's ruling is. To scan
/// their outlines would take as long as all the rest.
fn bars(path: &Path, pen: &Pen) -> Option<Vec<Rect>> {
    let bar = |pair: &[Segment]| match *pair {
        [Segment::Move(from), Segment::Line(to)] if from.x == to.x || from.y == to.y => {
            Some(Rect::around(from, pen.width / 2.0).union(Rect::around(to, pen.width / 2.0)))
        }
        _ => None,
    };
    (pen.ends == Ends::Square).then(|| path.0.chunks(2).map(bar).collect())?
}

/// The outline of the line that `pen` draws along `path`.
fn stroked(path: tiny_skia::Path, pen: &Pen) -> Option<tiny_skia::Path> {
    let (line_cap, line_join) = match pen.ends {
        Ends::Round => (LineCap::Round, LineJoin::Round),
        Ends::Square => (LineCap::Square, LineJoin::Miter),
        Ends::Flat => (LineCap::Butt, LineJoin::Miter),
    };
    let dashes = pen.dashes.and_then(|[dash, gap]| StrokeDash::new(vec![dash, gap], dash / 2.0));
    let path = if let Some(dashes) = dashes { path.dash(&dashes, 1.0)? } else { path };
    path.stroke(&Stroke { width: pen.width, line_cap, line_join, ..Stroke::default() }, 1.0)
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

fn lettered(text: &Text, origin: Point) -> PathBuilder {
    let style = text.style;
    let mut letters = Letters { builder: PathBuilder::new(), origin, scale: style.size / UNITS };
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
