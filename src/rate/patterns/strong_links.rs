//! Strong links on one digit, joined end to end.
//!
//! A unit is a strong link if the digit's places in it make two ends, so that one end must hold
//! it. An end is a cell, or a group of cells in one box and one line. Where the far end of each
//! link sees the near end of the next, the digit is in the very first end or the very last.

use crate::rate::Technique;
use crate::rate::board::Board;
use crate::rate::deduction::{Deduction, Effect, Term};
use crate::rate::geometry::{Kind, cells_at, seeing_all};
use crate::rate::sets::{Candidates, Cells, Nine, Units};

const THIRDS: [Nine; 3] = [Nine(0o007), Nine(0o070), Nine(0o700)];
const BOX_COLUMNS: [Nine; 3] = [Nine(0o111), Nine(0o222), Nine(0o444)];

/// A strong link, in one direction.
#[derive(Clone, Copy)]
struct Link {
    unit: usize,
    near: Cells,
    far: Cells,
    cells: Cells,
    /// The digit's places that see the whole of the near end, and of the far end.
    seeing_near: Cells,
    seeing_far: Cells,
    grouped: bool,
    /// A bit for each of the digit's links that can come next. It has two a unit at most.
    followers: u64,
}

/// The easiest pattern of `count` links.
pub(in crate::rate) fn find(board: &Board, digits: Nine, count: usize) -> Option<Deduction> {
    let mut search = Search { digit: 0, count, path: Vec::new(), best: None };
    let mut links = Vec::new();
    for digit in digits.iter() {
        links.clear();
        (0..27).for_each(|unit| add_links(board, unit, digit, &mut links));
        search.digit = digit;
        for at in 0..links.len() {
            let Link { seeing_far, cells, .. } = links[at];
            let follows = |next: &Link| (next.near - seeing_far).is_empty() & !cells.meets(next.cells);
            links[at].followers = links.iter().rev().fold(0, |set, next| set << 1 | u64::from(follows(next)));
        }
        for link in &links {
            search.follow(&links, link, Cells::NONE);
        }
    }
    search.best
}

fn add_links(board: &Board, unit: usize, digit: usize, links: &mut Vec<Link>) {
    let spots = board.spots[unit][digit];
    let Some(ends) = ends(Kind::of(unit), spots) else { return };
    let [near, far] = ends.map(|end| cells_at(unit, end));
    let [seeing_near, seeing_far] =
        [near, far].map(|end| (seeing_all(end) & board.candidates[digit]) - (near | far));
    if !seeing_near.is_empty() && !seeing_far.is_empty() {
        let link = Link {
            unit,
            near,
            far,
            seeing_near,
            seeing_far,
            cells: near | far,
            grouped: spots.len() > 2,
            followers: 0,
        };
        links.extend([
            link,
            Link { near: far, far: near, seeing_near: seeing_far, seeing_far: seeing_near, ..link },
        ]);
    }
}

/// Divides a digit's `spots` into two ends. The middle of a cross belongs to both.
fn ends(kind: Kind, spots: Nine) -> Option<[Nine; 2]> {
    let divide = |(a, b): (Nine, Nine)| {
        let divides = (spots - a - b).is_empty() && !(spots - a).is_empty() && !(spots - b).is_empty();
        divides.then_some([spots & a, spots & b])
    };
    let parallel = |[a, b, c]: [Nine; 3]| [(a, b), (a, c), (b, c)].into_iter().find_map(divide);
    match (spots.len(), kind) {
        (0 | 1 | 7.., _) => None,
        (2, _) => Some([Nine::of(spots.first()), spots.without_first()]),
        (_, Kind::Box) => {
            let mut crosses = THIRDS.into_iter().flat_map(|row| BOX_COLUMNS.map(|column| (row, column)));
            crosses.find_map(divide).or_else(|| parallel(THIRDS)).or_else(|| parallel(BOX_COLUMNS))
        }
        _ => parallel(THIRDS),
    }
}

struct Search {
    digit: usize,
    count: usize,
    path: Vec<Link>,
    best: Option<Deduction>,
}

impl Search {
    fn follow(&mut self, links: &[Link], link: &Link, used: Cells) {
        let used = used | link.cells;
        self.path.push(*link);
        if self.path.len() < self.count {
            for next in Cells(link.followers.into()).iter().map(|next| &links[next]) {
                let may_end =
                    self.path.len() + 1 < self.count || self.path[0].seeing_near.meets(next.seeing_far);
                if may_end && !used.meets(next.cells) {
                    self.follow(links, next, used);
                }
            }
        } else {
            let victims = (self.path[0].seeing_near & link.seeing_far) - used;
            if !victims.is_empty() {
                self.consider(victims);
            }
        }
        self.path.pop();
    }

    fn consider(&mut self, victims: Cells) {
        let units: Units = self.path.iter().map(|link| link.unit).collect();
        let uses = |kind: Kind| !(units & kind.units(Nine::ALL)).is_empty();
        let surcharge = match Kind::ALL.map(uses) {
            _ if self.path.iter().any(|link| link.grouped) => 3,
            [false, true, false] | [false, false, true] => 0,
            [true, true, true] => 2,
            _ => 1,
        };
        let (technique, surcharge) = match (self.count, surcharge) {
            (2, 0) => (Technique::Skyscraper, 0),
            (2, 1) if uses(Kind::Box) => (Technique::TurbotFish, 0),
            (2, 1) => (Technique::TwoStringKite, 0),
            (2, _) => (Technique::EmptyRectangle, 0),
            (3, _) => (Technique::ThreeStrongLinks, surcharge),
            _ => (Technique::FourStrongLinks, surcharge),
        };
        let cells = self.path.iter().fold(Cells::NONE, |cells, link| cells | link.cells);
        let ends = self.path[0].near | self.path[self.count - 1].far;
        let terms = vec![Term::Units(units), Term::digit(self.digit), Term::Cells(cells), Term::Cells(ends)];
        let wording = "In {0}, {1} fits only in {2}. However it is placed there, it is in {3?}";
        let effect = Effect::Remove(Candidates::of_digit(victims, self.digit));
        Deduction::new(technique, effect, wording, terms).harder_by(surcharge).challenge(&mut self.best);
    }
}
