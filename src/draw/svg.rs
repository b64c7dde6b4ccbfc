//! Drawings whose unit is a cell, as SVG.
//!
//! Layout programs read less of SVG than browsers do, so this keeps to paths, plain text and
//! presentation attributes: no style sheet, no baseline keywords and no transparency.

use std::fmt::{self, Display, Formatter};

use quick_xml::escape::partial_escape;

use super::model::{Ends, Mark, Text};
use super::path::Segment;
use super::{Anchor, Drawing, Font, Ink, PICTURE_CELL_MM, Path, Pen, Point};

/// The units of SVG in a cell. Browsers set type badly at a size under one unit.
const CELL: f32 = 40.0;
const NAMESPACE: &str = r#"xmlns="http://www.w3.org/2000/svg""#;
const FAMILY: &str = r#"font-family="'Noto Sans', Helvetica, Arial, sans-serif""#;

impl Drawing {
    /// A file of its own.
    pub(crate) fn to_svg(&self) -> String {
        let [width, height] =
            [self.bounds.width(), self.bounds.height()].map(|it| Number(it * PICTURE_CELL_MM));
        self.to_svg_element(&format!(r#"{NAMESPACE} width="{width}mm" height="{height}mm" {FAMILY}"#))
    }

    /// An `svg` element with these `attributes`, for a page that gives it a size and a font.
    pub(crate) fn to_svg_element(&self, attributes: &str) -> String {
        format!("<svg {attributes} viewBox=\"{}\">\n{}</svg>\n", self.view_box(CELL), Elements(self))
    }

    /// The same, with a `viewBox` that counts cells.
    pub(super) fn to_svg_in_cells(&self) -> String {
        let (view_box, scale, elements) = (self.view_box(1.0), CELL.recip(), Elements(self));
        format!(
            "<svg {NAMESPACE} viewBox=\"{view_box}\"><g transform=\"scale({scale})\">\n{elements}</g></svg>\n"
        )
    }

    fn view_box(&self, scale: f32) -> String {
        let lengths = [self.bounds.left, self.bounds.top, self.bounds.width(), self.bounds.height()];
        lengths.map(|length| Number(length * scale).to_string()).join(" ")
    }
}

struct Elements<'a>(&'a Drawing);

impl Display for Elements<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.marks.iter().try_for_each(|mark| match mark {
            Mark::Fill(path, ink) => writeln!(f, r#"<path {} d="{}"/>"#, Paint("fill", *ink), Data(path)),
            Mark::Stroke(path, pen) => write_stroke(f, path, pen),
        })?;
        self.0.texts.chunk_by(|one, other| one.style == other.style).try_for_each(|run| write_texts(f, run))
    }
}

fn write_stroke(f: &mut Formatter<'_>, path: &Path, pen: &Pen) -> fmt::Result {
    write!(f, r#"<path {} fill="none" stroke-width="{}""#, Paint("stroke", pen.ink), length(pen.width))?;
    f.write_str(match pen.ends {
        Ends::Round => r#" stroke-linecap="round" stroke-linejoin="round""#,
        Ends::Square => r#" stroke-linecap="square""#,
        Ends::Flat => "",
    })?;
    if let Some([dash, gap]) = pen.dashes {
        let [dash, gap, offset] = [dash, gap, dash / 2.0].map(length);
        write!(f, r#" stroke-dasharray="{dash} {gap}" stroke-dashoffset="{offset}""#)?;
    }
    writeln!(f, r#" d="{}"/>"#, Data(path))
}

fn write_texts(f: &mut Formatter<'_>, texts: &[Text]) -> fmt::Result {
    let style = texts[0].style;
    let anchor = match style.anchor {
        Anchor::Left => "start",
        Anchor::Centre => "middle",
        Anchor::Right => "end",
    };
    let weight = if style.font == Font::Bold { r#" font-weight="bold""# } else { "" };
    let (paint, size) = (Paint("fill", style.ink), length(style.size));
    write!(f, r#"<g {paint} font-size="{size}" text-anchor="{anchor}"{weight}>"#)?;
    for Text { words, at, .. } in texts {
        write!(f, r#"<text x="{}" y="{}">{}</text>"#, length(at.x), length(at.y), partial_escape(words))?;
    }
    f.write_str("</g>\n")
}

/// The grey of a `fill` or a `stroke`, and the class by which a style sheet can change it.
struct Paint(&'static str, Ink);

impl Display for Paint {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (property, name, grey) = (self.0, self.1.name(), self.1.grey());
        write!(f, r##"class="{name}-{property}" {property}="#{grey:02x}{grey:02x}{grey:02x}""##)
    }
}

struct Data<'a>(&'a Path);

impl Display for Data<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let pair =
            |f: &mut Formatter<'_>, before, at: Point| write!(f, "{before}{} {}", length(at.x), length(at.y));
        self.0.0.iter().try_for_each(|segment| match *segment {
            Segment::Move(to) => pair(f, 'M', to),
            Segment::Line(to) => pair(f, 'L', to),
            Segment::Curve([a, b, to]) => pair(f, 'C', a).and(pair(f, ' ', b)).and(pair(f, ' ', to)),
            Segment::Close => f.write_str("z"),
        })
    }
}

fn length(cells: f32) -> Number {
    Number(cells * CELL)
}

/// Written to two decimals at most.
struct Number(f32);

impl Display for Number {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let hundredths = (self.0 * 100.0).round() as i32;
        if hundredths % 100 == 0 { (hundredths / 100).fmt(f) } else { (hundredths as f32 / 100.0).fmt(f) }
    }
}
