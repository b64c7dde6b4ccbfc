//! Points, rectangles and outlines. `y` runs down.

use std::ops::{Add, Mul, Sub};

/// How far along its tangents the handles of a quarter circle lie, over its radius.
const HANDLE: f32 = 0.5523;

/// A place, or a step from one place to another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub(crate) x: f32,
    pub(crate) y: f32,
}

pub(crate) const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    /// Right, down, left and up.
    pub(super) const WAYS: [Self; 4] = [point(1.0, 0.0), point(0.0, 1.0), point(-1.0, 0.0), point(0.0, -1.0)];

    pub(super) fn length(self) -> f32 {
        // Unlike `hypot`, this gives the same bits everywhere.
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// A step of length 1 towards `other`, or none if that is here.
    pub(super) fn way_to(self, other: Self) -> Self {
        (other - self) * (other - self).length().max(f32::EPSILON).recip()
    }

    pub(super) fn midpoint(self, other: Self) -> Self {
        (self + other) * 0.5
    }

    /// This step, after a quarter turn clockwise.
    pub(super) fn turned(self) -> Self {
        point(-self.y, self.x)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rect {
    pub(crate) left: f32,
    pub(crate) top: f32,
    pub(crate) right: f32,
    pub(crate) bottom: f32,
}

impl Rect {
    /// From the origin.
    pub(crate) fn of_size(width: f32, height: f32) -> Self {
        Self { left: 0.0, top: 0.0, right: width, bottom: height }
    }

    /// The square that reaches `reach` from `centre` on each side.
    pub(crate) fn around(centre: Point, reach: f32) -> Self {
        Self { left: centre.x, top: centre.y, right: centre.x, bottom: centre.y }.grown(reach)
    }

    pub(crate) fn grown(self, by: f32) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    /// Made `scale` times as large, with its origin at `origin`.
    pub(crate) fn placed(self, origin: Point, scale: f32) -> Self {
        let [from, _, to, _] = self.corners().map(|corner| origin + corner * scale);
        Self { left: from.x, top: from.y, right: to.x, bottom: to.y }
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub(crate) fn width(self) -> f32 {
        self.right - self.left
    }

    pub(crate) fn height(self) -> f32 {
        self.bottom - self.top
    }

    /// Clockwise from the top left.
    pub(crate) fn corners(self) -> [Point; 4] {
        let Self { left, top, right, bottom } = self;
        [point(left, top), point(right, top), point(right, bottom), point(left, bottom)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Segment {
    Move(Point),
    Line(Point),
    /// Two handles and the end of a cubic curve.
    Curve([Point; 3]),
    Close,
}

/// Any number of lines and loops. A loop runs clockwise, unless it is a hole.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Path(pub(super) Vec<Segment>);

impl Path {
    pub(crate) fn line(points: impl IntoIterator<Item = Point>) -> Self {
        let mut points = points.into_iter();
        Self(points.next().map(Segment::Move).into_iter().chain(points.map(Segment::Line)).collect())
    }

    pub(crate) fn polygon(corners: impl IntoIterator<Item = Point>) -> Self {
        let mut path = Self::line(corners);
        path.0.push(Segment::Close);
        path
    }

    pub(crate) fn square(centre: Point, reach: f32) -> Self {
        Self::polygon(Rect::around(centre, reach).corners())
    }

    pub(crate) fn circle(centre: Point, radius: f32) -> Self {
        Self::pill(centre, centre, radius)
    }

    /// The outline of all that lies within `radius` of the line between two points.
    pub(super) fn pill(from: Point, to: Point, radius: f32) -> Self {
        let mut spoke = if from == to { point(0.0, -1.0) } else { to.way_to(from).turned() } * radius;
        let mut segments = vec![Segment::Move(to + spoke)];
        for (quarter, centre) in [to, to, from, from].into_iter().enumerate() {
            let (start, next) = (centre + spoke, spoke.turned());
            segments.extend((quarter == 2 && from != to).then_some(Segment::Line(start)));
            segments.push(Segment::Curve([
                start + next * HANDLE,
                centre + next + spoke * HANDLE,
                centre + next,
            ]));
            spoke = next;
        }
        segments.push(Segment::Close);
        Self(segments)
    }

    /// A V whose point is at `tip` and faces `way`. Its arms go `depth` back and `spread` aside.
    pub(super) fn chevron(tip: Point, way: Point, depth: f32, spread: f32) -> Self {
        let (back, aside) = (tip - way * depth, way.turned() * spread);
        Self::line([back + aside, tip, back - aside])
    }

    pub(super) fn map(&mut self, moved: impl Fn(Point) -> Point) {
        for segment in &mut self.0 {
            match segment {
                Segment::Move(to) | Segment::Line(to) => *to = moved(*to),
                Segment::Curve(points) => *points = points.map(&moved),
                Segment::Close => {}
            }
        }
    }
}

impl FromIterator<Self> for Path {
    fn from_iter<I: IntoIterator<Item = Self>>(paths: I) -> Self {
        Self(paths.into_iter().flat_map(|path| path.0).collect())
    }
}
