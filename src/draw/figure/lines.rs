//! Thermometers, and the other rules that run through cells.
//!
//! On a screen most of these differ only by colour. Here each has a pattern of its own.

use super::route::{self, RING_RADIUS, THIN, TIE};
use super::{Figure, small_print};
use crate::draw::{Anchor, Drawing, Ink, Path, Pen, Point, Rect, point};
use crate::variant::{Line, Rule, Spot};

const BULB_RADIUS: f32 = 0.36;

/// The strokes that make a kind of line, from the bottom.
fn pens(kind: Line) -> Vec<Pen> {
    use Ink::{Paper, Shade, Wash};
    match kind {
        Line::Thermometer => vec![Pen::round(Shade, 0.28)],
        Line::SlowThermometer => vec![Pen::round(Shade, 0.32), Pen::round(Paper, 0.16)],
        Line::Palindrome => vec![Pen::round(Shade, 0.17)],
        Line::Renban => vec![Pen::round(Shade, 0.52), Pen::round(Wash, 0.45)],
        Line::Whispers(_) => vec![Pen::round(Shade, 0.1)],
        Line::RegionSum => vec![Pen::round(Shade, 0.21), Pen::round(Paper, 0.09)],
        Line::Entropic => vec![Pen::dashed(Shade, 0.2, 0.24, 0.093)],
        Line::Modular => {
            vec![Pen { dashes: Some([0.0, 0.25]), ..Pen::round(Shade, 0.19) }, Pen::round(Shade, 0.05)]
        }
        Line::Nabner => vec![Pen::dashed(Shade, 0.09, 0.16, 0.09)],
        Line::Zipper => vec![Pen::dashed(Shade, 0.26, 0.06, 0.065), Pen::round(Shade, 0.08)],
        Line::Between | Line::Lockout => vec![Pen::round(Shade, 0.1)],
        Line::DoubleArrow => vec![THIN],
    }
}

/// Every solver knows a thermometer.
fn meaning(kind: Line, side: usize) -> Option<String> {
    Some(match kind {
        Line::Thermometer => return None,
        Line::SlowThermometer => "Slow thermometer: digits never fall from the bulb.".into(),
        Line::Palindrome => "Palindrome: it reads the same both ways.".into(),
        Line::Renban => "Renban: consecutive digits, in any order.".into(),
        Line::Whispers(step) => format!("Whispers: neighbours differ by {step} or more."),
        Line::RegionSum => "Region sum: the same sum in each region.".into(),
        Line::Entropic => "Entropic: any three in turn are low, middle, high.".into(),
        Line::Modular => "Modular: any three in turn differ modulo 3.".into(),
        Line::Nabner => "Nabner: no two digits are equal or consecutive.".into(),
        Line::Zipper => "Zipper: pairs about the middle have one sum, the middle digit if any.".into(),
        Line::Between => "Between: digits lie between those in the circles.".into(),
        Line::Lockout => {
            format!("Lockout: digits lie outside the ends, which differ by {} or more.", side / 2)
        }
        Line::DoubleArrow => "Double arrow: the line sums to the two circles.".into(),
    })
}

impl Figure {
    pub(super) fn lines(&mut self, rules: &[Rule]) {
        let mut lines: Vec<(Line, &[Spot])> = rules
            .iter()
            .filter_map(|rule| match rule {
                Rule::Line(kind, cells) => Some((*kind, &cells[..])),
                _ => None,
            })
            .collect();
        // Where two kinds run together, the narrower shows on top.
        lines.sort_by(|one, other| pens(other.0)[0].width.total_cmp(&pens(one.0)[0].width));
        for alike in lines.chunk_by(|one, other| one.0 == other.0) {
            let (kind, routes) = (alike[0].0, Vec::from_iter(alike.iter().map(|line| self.centres(line.1))));
            draw(&mut self.drawing, kind, &routes);
            if let Line::Whispers(step) = kind
                && lines.iter().any(|(other, _)| matches!(other, Line::Whispers(_)) && *other != kind)
            {
                routes.iter().for_each(|route| self.number_line(step, route[0].midpoint(route[1])));
                self.key.show(sample(kind), "Whispers: neighbours differ by the line’s number or more.");
            } else if let Some(words) = meaning(kind, self.shape.side()) {
                self.key.show(sample(kind), &words);
            }
        }
    }

    /// Beside the line's first step, and clear of the grid's line there.
    fn number_line(&mut self, number: u8, at: Point) {
        let at = at + point(0.16, 0.16);
        self.drawing.fill(Path::circle(at, 0.13), Ink::Paper);
        self.drawing.label(number.to_string(), small_print(0.24, Anchor::Centre), at);
    }
}

/// Lines of one kind. Each stroke goes over all of them before the next, so that branches merge.
fn draw(drawing: &mut Drawing, kind: Line, routes: &[Vec<Point>]) {
    let has_end_marks = matches!(kind, Line::Between | Line::Lockout | Line::DoubleArrow);
    let has_bulb = matches!(kind, Line::Thermometer | Line::SlowThermometer);
    let pens = pens(kind);
    // Lines that end on another of their kind stop short, unless together they mean the same.
    let trim = |route: &Vec<Point>, end: Point| match kind {
        _ if has_end_marks => RING_RADIUS + pens[0].width / 2.0,
        Line::Thermometer | Line::SlowThermometer | Line::Whispers(_) => 0.0,
        _ if routes.iter().any(|other| other != route && other.contains(&end)) => 0.3,
        _ => 0.0,
    };
    let (paths, ties): (Vec<Path>, Vec<Path>) = routes
        .iter()
        .map(|route| route::through(route, trim(route, route[0]), trim(route, route[route.len() - 1])))
        .unzip();
    drawing.stroke(ties.into_iter().collect(), TIE);
    let path: Path = paths.into_iter().collect();
    let path = if let Line::Whispers(_) = kind { route::zigzag(&path) } else { path };
    for &pen in &pens {
        drawing.stroke(path.clone(), pen);
        if has_bulb {
            let radius = BULB_RADIUS - (pens[0].width - pen.width) / 2.0;
            drawing.fill(routes.iter().map(|route| Path::circle(route[0], radius)).collect(), pen.ink);
        }
    }
    for (end, next) in routes.iter().filter(|_| has_end_marks).flat_map(|cells| route::ends(cells)) {
        let diamond = Path::polygon(Point::WAYS.map(|way| end + way * 0.45));
        drawing.stroke(if kind == Line::Lockout { diamond } else { Path::circle(end, RING_RADIUS) }, THIN);
        if kind == Line::DoubleArrow {
            let way = next.way_to(end);
            drawing.stroke(route::head(end - way * (RING_RADIUS + 0.03), way), THIN);
        }
    }
}

/// A short line of this kind, for the key.
fn sample(kind: Line) -> Drawing {
    let mut drawing = Drawing::new(Rect::of_size(3.0, 1.0));
    draw(&mut drawing, kind, &[vec![point(0.5, 0.5), point(1.5, 0.5), point(2.5, 0.5)]]);
    drawing
}
