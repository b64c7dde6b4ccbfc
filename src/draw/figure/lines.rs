//! Thermometers, arrows, and the other rules that run through cells.
//!
//! On a screen most of these differ only by colour. Here each has a pattern of its own.

use super::{Figure, area, small_print};
use crate::draw::{Anchor, Drawing, Ink, Path, Pen, Point, Rect, point};
use crate::variant::{Line, Rule, Spot};

const THIN: Pen = Pen::round(Ink::Grey, 0.045);
/// Joins cells of one rule that do not touch. It says nothing of the cells that it crosses.
pub(super) const TIE: Pen = Pen { dashes: Some([0.0, 0.08]), ..Pen::round(Ink::Grey, 0.04) };
const RING_RADIUS: f32 = 0.39;
const BULB_RADIUS: f32 = 0.36;

/// The strokes that make a kind of line, from the bottom.
fn pens(kind: Line) -> Vec<Pen> {
    use Ink::{Grey, Pale, Paper, Shade, Wash};
    match kind {
        Line::Thermometer => vec![Pen::round(Shade, 0.28)],
        Line::SlowThermometer => vec![Pen::round(Shade, 0.32), Pen::round(Paper, 0.16)],
        Line::Palindrome => vec![Pen::round(Shade, 0.15)],
        Line::Renban => vec![Pen::round(Grey, 0.5), Pen::round(Wash, 0.45)],
        Line::Whispers(_) => vec![Pen::round(Pale, 0.26), Pen::round(Grey, 0.04)],
        Line::RegionSum => vec![Pen::round(Grey, 0.19), Pen::round(Paper, 0.12)],
        Line::Entropic => vec![Pen::dashed(Shade, 0.2, 0.24, 0.093)],
        Line::Modular => {
            vec![Pen { dashes: Some([0.0, 0.25]), ..Pen::round(Shade, 0.19) }, Pen::round(Shade, 0.05)]
        }
        Line::Nabner => vec![Pen::dashed(Grey, 0.07, 0.16, 0.09)],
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
        Line::RegionSum => "Region sum: the same sum in each region it passes.".into(),
        Line::Entropic => "Entropic: any three in turn are low, middle and high.".into(),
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
            .filter_map(
                |rule| if let Rule::Line(kind, cells) = rule { Some((*kind, &cells[..])) } else { None },
            )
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

    pub(super) fn arrows(&mut self, rules: &[Rule]) {
        for rule in rules {
            let Rule::Arrow { circle, line } = rule else { continue };
            let (circle, route) = (self.centres(circle), self.centres(line));
            let (first, last) = (circle[0], circle[circle.len() - 1]);
            if (first.x == last.x || first.y == last.y)
                && (last - first).length() + 1.0 == circle.len() as f32
            {
                self.drawing.stroke(Path::pill(first, last, RING_RADIUS), THIN);
            } else {
                self.drawing
                    .stroke(circle.iter().map(|&cell| Path::circle(cell, RING_RADIUS)).collect(), THIN);
                self.drawing.stroke(Path::line(circle.iter().copied()), TIE);
            }
            // A slanting line leaves by the side of a pill, which is farther than its end.
            let step = route[1] - route[0];
            let leaves_by_side = step.x * step.y != 0.0
                && [point(step.x, 0.0), point(0.0, step.y)]
                    .iter()
                    .any(|&it| circle.contains(&(route[0] + it)));
            let start = RING_RADIUS * if leaves_by_side { std::f32::consts::SQRT_2 } else { 1.0 };
            let (before, end) = (route[route.len() - 2], route[route.len() - 1]);
            let is_shared = |other: &Rule| matches!(other, Rule::Arrow { line: it, .. } if other != rule && it.contains(&line[line.len() - 1]));
            // Heads that meet stop short of each other.
            let short = if rules.iter().any(is_shared) { 0.14 } else { -0.14 };
            let (shaft, ties) = path_through(&route, start, short);
            let way = before.way_to(end);
            self.drawing.stroke(ties, TIE);
            self.drawing.stroke(shaft, THIN);
            self.drawing.stroke(Path::chevron(end - way * short, way, 0.17, 0.15), THIN);
        }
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
    let ends = |route: &[Point]| [(route[0], route[1]), (route[route.len() - 1], route[route.len() - 2])];
    let (paths, ties): (Vec<Path>, Vec<Path>) = routes
        .iter()
        .map(|route| path_through(route, trim(route, route[0]), trim(route, route[route.len() - 1])))
        .unzip();
    drawing.stroke(ties.into_iter().collect(), TIE);
    for &pen in &pens {
        drawing.stroke(paths.iter().cloned().collect(), pen);
        if has_bulb {
            let radius = BULB_RADIUS - (pens[0].width - pen.width) / 2.0;
            drawing.fill(routes.iter().map(|route| Path::circle(route[0], radius)).collect(), pen.ink);
        }
    }
    for (end, next) in routes.iter().filter(|_| has_end_marks).flat_map(|route| ends(route)) {
        let diamond = Path::polygon(Point::WAYS.map(|way| end + way * 0.45));
        drawing.stroke(if kind == Line::Lockout { diamond } else { Path::circle(end, RING_RADIUS) }, THIN);
        if kind == Line::DoubleArrow {
            let way = next.way_to(end);
            drawing.stroke(Path::chevron(end - way * (RING_RADIUS + 0.03), way, 0.17, 0.15), THIN);
        }
    }
}

/// The line through two or more cells, less `start` and `end` at its ends, and the ties where it jumps.
fn path_through(route: &[Point], start: f32, end: f32) -> (Path, Path) {
    let (last, mut points) = (route.len() - 1, route.to_vec());
    points[0] = route[0] + route[0].way_to(route[1]) * start;
    points[last] = route[last] + route[last].way_to(route[last - 1]) * end;
    let indices = Vec::from_iter(0..=last);
    let runs: Vec<&[usize]> = indices.chunk_by(|&one, &next| area::touch(route[one], route[next])).collect();
    // A lone cell is a line of no length, which a round pen makes a dot.
    let line = |run: &&[usize]| {
        Path::line(run.iter().chain(run.first().filter(|_| run.len() == 1)).map(|&at| points[at]))
    };
    let ties = runs[1..].iter().map(|run| Path::line([points[run[0] - 1], points[run[0]]]));
    (runs.iter().map(line).collect(), ties.collect())
}

/// A short line of this kind, for the key.
fn sample(kind: Line) -> Drawing {
    let mut drawing = Drawing::new(Rect::of_size(3.0, 1.0));
    draw(&mut drawing, kind, &[vec![point(0.5, 0.5), point(1.5, 0.5), point(2.5, 0.5)]]);
    drawing
}
