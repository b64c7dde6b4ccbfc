//! An item of one of f-puzzles' lists of clues, and the rules that it states.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::variant::build::need;
use crate::variant::format::names::{self, DIRECTIONS, LINES, MARKS, OUTSIDE};
use crate::variant::format::quoted;
use crate::variant::{Draft, Edge, Flaw, Line, Mark, Outside, Rule, Spot};

/// What the items under a key are.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Cage,
    ExtraRegion,
    Difference,
    Ratio,
    Xv,
    Quadruple,
    Clone,
    Arrow,
    Mark(Mark),
    Outside(Outside),
    Line(Line),
}

impl Kind {
    pub(super) fn of(key: &str) -> Option<Self> {
        Some(match key {
            "killercage" => Self::Cage,
            "extraregion" => Self::ExtraRegion,
            "difference" => Self::Difference,
            "ratio" => Self::Ratio,
            "xv" => Self::Xv,
            "quadruple" => Self::Quadruple,
            "clone" => Self::Clone,
            "arrow" => Self::Arrow,
            _ => (names::by_key(&LINES, key).map(Self::Line))
                .or_else(|| names::by_key(&MARKS, key).map(Self::Mark))
                .or_else(|| names::by_key(&OUTSIDE, key).map(Self::Outside))?,
        })
    }
}

/// Every field that any kind has. Each kind takes its own, and none may be left over.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "a clue")]
pub(super) struct Clue<'a> {
    cell: Option<Place>,
    cells: Option<Vec<Place>>,
    clone_cells: Option<Vec<Place>>,
    lines: Option<Vec<Vec<Place>>>,
    #[serde(borrow)]
    value: Option<&'a RawValue>,
    #[serde(borrow)]
    values: Option<Vec<&'a RawValue>>,
    #[serde(borrow)]
    direction: Option<Text<'a>>,
}

#[derive(Deserialize)]
pub(super) struct Text<'a>(#[serde(borrow)] pub(super) Cow<'a, str>);

impl Clue<'_> {
    pub(super) fn add_to(mut self, draft: &mut Draft, kind: Kind) -> Result<(), Flaw> {
        match kind {
            Kind::Cage => {
                let total = self.number()?.filter(|&total| total > 0);
                draft.add(Rule::Cage { cells: self.cells(draft)?, total })?;
            }
            Kind::ExtraRegion => draft.add(Rule::ExtraRegion(self.cells(draft)?))?,
            Kind::Difference | Kind::Ratio | Kind::Xv => self.add_edge(draft, kind)?,
            Kind::Quadruple => {
                let digits =
                    self.values.take().into_iter().flatten().filter_map(|it| number::<u8>(it).transpose());
                let digits = digits.collect::<Result<_, _>>()?;
                draft.add(Rule::Quadruple { cells: self.cells(draft)?, digits })?;
            }
            Kind::Clone => {
                let (cells, clones) =
                    (self.cells(draft)?, spots(draft, field(&mut self.clone_cells, "cloneCells")?)?);
                need!(
                    cells.len() == clones.len(),
                    "its halves have {} and {} cells",
                    cells.len(),
                    clones.len()
                );
                draft.add(Rule::Clone(cells.into_iter().zip(clones).map(Into::into).collect()))?;
            }
            Kind::Arrow => {
                let circle = self.cells(draft)?;
                for line in field(&mut self.lines, "lines")? {
                    draft.add(Rule::Arrow { circle: circle.clone(), line: spots(draft, line)? })?;
                }
            }
            Kind::Mark(mark @ (Mark::RowIndexer | Mark::ColumnIndexer | Mark::BoxIndexer)) => {
                self.cells(draft)?.into_iter().try_for_each(|cell| draft.add(Rule::Mark(mark, cell)))?;
            }
            Kind::Mark(mark) => draft.add(Rule::Mark(mark, draft.spot(field(&mut self.cell, "cell")?.0)?))?,
            Kind::Outside(kind) => self.add_outside(draft, kind)?,
            Kind::Line(mut kind) => {
                if let Line::Whispers(gap) = &mut kind {
                    *gap = self.number()?.unwrap_or(draft.side().div_ceil(2) as u8);
                }
                for line in field(&mut self.lines, "lines")? {
                    draft.add(Rule::Line(kind, spots(draft, line)?))?;
                }
            }
        }
        let left_over = [
            ("cell", self.cell.is_some()),
            ("cells", self.cells.is_some()),
            ("cloneCells", self.clone_cells.is_some()),
            ("lines", self.lines.is_some()),
            ("value", self.value.is_some_and(|value| !text(value).is_empty())),
            ("values", self.values.is_some()),
            ("direction", self.direction.is_some()),
        ];
        left_over.into_iter().try_for_each(|(name, is_left)| {
            need!(!is_left, "unknown field `{name}`");
            Ok(())
        })
    }

    fn add_edge(&mut self, draft: &mut Draft, kind: Kind) -> Result<(), Flaw> {
        let cells = self.cells(draft)?;
        let edge = match kind {
            Kind::Difference => Edge::Difference(self.number()?.unwrap_or(1)),
            Kind::Ratio => Edge::Ratio(self.number()?.unwrap_or(2)),
            _ => match self.value.take().map_or("", text) {
                "X" | "x" => Edge::X,
                "V" | "v" => Edge::V,
                "" => return Ok(()),
                other => return Err(Flaw(format!("{} is neither X nor V", quoted(other)))),
            },
        };
        need!(cells.len() == 2, "a mark lies between {} cells, not 2", cells.len());
        draft.add(Rule::Edge(edge, [cells[0], cells[1]]))
    }

    fn add_outside(&mut self, draft: &mut Draft, kind: Outside) -> Result<(), Flaw> {
        let Place(from) = field(&mut self.cell, "cell")?;
        let cells = if kind == Outside::LittleKiller {
            let Text(direction) = field(&mut self.direction, "direction")?;
            let step = DIRECTIONS.iter().find(|known| known.0 == direction).map(|known| known.1);
            need!(step.is_some(), "{} is no direction", quoted(&direction));
            let (cells, listed) =
                (draft.ray(from, step)?, spots(draft, self.cells.take().unwrap_or_default())?);
            let agree = listed.len() == cells.len() && cells.iter().all(|cell| listed.contains(cell));
            need!(
                listed.is_empty() || agree,
                "the cells of r{}c{} do not lie in its direction",
                from[0],
                from[1]
            );
            cells
        } else {
            draft.ray(from, None)?
        };
        self.number()?.map_or(Ok(()), |value| draft.add(Rule::Outside { kind, from, cells, value }))
    }

    fn cells(&mut self, draft: &Draft) -> Result<Vec<Spot>, Flaw> {
        spots(draft, field(&mut self.cells, "cells")?)
    }

    fn number<T: TryFrom<u64>>(&mut self) -> Result<Option<T>, Flaw> {
        self.value.take().map_or(Ok(None), number)
    }
}

fn field<T>(value: &mut Option<T>, name: &str) -> Result<T, Flaw> {
    value.take().ok_or_else(|| Flaw(format!("missing field `{name}`")))
}

fn spots(draft: &Draft, places: Vec<Place>) -> Result<Vec<Spot>, Flaw> {
    draft.spots(places.into_iter().map(|place| place.0))
}

/// A value is a string, or sometimes a number.
fn text(value: &RawValue) -> &str {
    value.get().trim_matches('"').trim()
}

/// `None` for a blank.
fn number<T: TryFrom<u64>>(value: &RawValue) -> Result<Option<T>, Flaw> {
    let Some(digits) = Some(text(value)).filter(|it| !it.is_empty()) else { return Ok(None) };
    need!(digits.bytes().all(|byte| byte.is_ascii_digit()), "{} is not a number", quoted(digits));
    let number = digits.parse::<u64>().ok().and_then(|number| number.try_into().ok());
    need!(number.is_some(), "{} is too large", quoted(digits));
    Ok(number)
}

/// The row and the column of `R3C12`, which may lie outside the grid.
struct Place([u8; 2]);

impl<'a> Deserialize<'a> for Place {
    fn deserialize<D: Deserializer<'a>>(name: D) -> Result<Self, D::Error> {
        name.deserialize_str(Self([0; 2]))
    }
}

impl Visitor<'_> for Place {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a cell such as R3C1")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self, E> {
        let place = name.strip_prefix(['R', 'r']).and_then(names::place_in);
        place.map(Self).ok_or_else(|| E::custom(format_args!("{} is not a cell", quoted(name))))
    }
}
