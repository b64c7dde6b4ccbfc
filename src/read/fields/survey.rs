//! The fields of one record, and what each holds.

use super::flatten::Surveyor;
use super::grid::Reading;
use super::name::Note;
use super::{Member, Name, Named, Names, Value};
use crate::grid::Grid;
use crate::read::names::{Meaning, Rank};
use crate::read::notation::{stated, title};
use crate::read::roles::{self, Role, Sight};
use crate::read::{Fault, Options, variant};
use crate::variant::format;

#[derive(Default)]
pub(super) struct Survey<'a> {
    /// Only those that can have a role.
    pub(super) fields: Vec<Field<'a>>,
    /// Whether a field with no telling name is empty.
    pub(super) has_gap: bool,
    /// How many nested objects were flattened.
    pub(super) objects: usize,
}

pub(super) struct Field<'a> {
    pub(super) member: Member<'a>,
    pub(super) name: Name,
    pub(super) content: Content,
    pub(super) at: Position,
}

pub(super) enum Content {
    Grid(Reading),
    /// A link or the like.
    Stated(Box<format::Reading>),
    /// Items or members that may be records themselves.
    Collection,
    Unread,
    Missing,
    /// Why the record cannot be judged as a classic puzzle.
    Refusal(Fault),
    Other,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    /// The member of the record that it is, or lies in.
    pub(super) column: usize,
    /// The nested object that it lies in, from 1. A chat counts as none.
    pub(super) object: usize,
    /// Whether it is part of a chat or of prose.
    pub(super) is_quoted: bool,
    pub(super) is_in_chat: bool,
}

impl Field<'_> {
    pub(super) fn grid(&self) -> Option<&Grid> {
        if let Content::Grid(Ok((grid, _))) = &self.content { Some(grid) } else { None }
    }

    pub(super) fn is_grid(&self) -> bool {
        matches!(self.content, Content::Grid(_) | Content::Stated(_))
    }

    pub(super) fn is_collection(&self) -> bool {
        matches!(self.content, Content::Collection)
    }

    pub(super) fn is_open(&self) -> bool {
        self.grid().is_some_and(|grid| !grid.is_full())
    }

    /// Whether it holds a variant with all its rules.
    pub(super) fn is_variant(&self) -> bool {
        matches!(&self.content, Content::Stated(reading) if stated::is_whole_variant(reading))
    }

    /// Why a puzzle beside this field, which states rules, is not classic.
    pub(super) fn refusal(&self) -> Fault {
        match &self.content {
            Content::Refusal(fault) => fault.clone(),
            Content::Stated(_) => variant::rules_under(&self.member.name),
            _ => title::region_map(),
        }
    }

    /// The column that this field has to itself.
    pub(super) fn own_column(&self) -> Option<usize> {
        (self.at.object == 0 && !self.at.is_quoted).then_some(self.at.column)
    }

    /// A variant is the puzzle of a record that has no other, even as its `submission` or in its `notes`.
    fn meaning(&self) -> Meaning {
        match self.name.meaning {
            Meaning::Attempt | Meaning::Aside if self.is_variant() => Meaning::Puzzle(Rank::LAST),
            meaning => meaning,
        }
    }

    fn sight(&self) -> Sight<'_> {
        match &self.content {
            Content::Grid(Ok((grid, _))) => Sight::Grid(grid),
            Content::Grid(Err(fault)) => {
                let has_blanks = self.member.value.text().contains(['.', '0', '_', '*']);
                // Of a puzzle and its answer that were both rounded, the puzzle comes first.
                let is_rounded = matches!(fault, Fault::DigitsDropped(_));
                Sight::Damaged {
                    looks_full: !has_blanks || is_rounded && self.name.meaning.puzzle_rank().is_none(),
                }
            }
            // Its givens say too little for it to be compared with other grids.
            Content::Stated(_) => Sight::Damaged { looks_full: false },
            Content::Collection | Content::Unread => Sight::Unread,
            Content::Missing => Sight::Missing,
            Content::Refusal(_) => Sight::Rules,
            Content::Other => Sight::Other,
        }
    }
}

impl<'a> Survey<'a> {
    /// The fields of a record. The members that are `apart` are records of their own.
    pub(super) fn of(members: &[Named<'a>], apart: &[usize], names: &mut Names, options: &Options) -> Self {
        let mut survey = Self::default();
        let mut surveyor = Surveyor { survey: &mut survey, names, options };
        for (column, (member, name)) in members.iter().enumerate() {
            let at = Position { column, ..Position::default() };
            if apart.binary_search(&column).is_ok() {
                surveyor.keep(member, *name, Content::Collection, at);
            } else {
                surveyor.add(member, *name, at);
            }
        }
        survey
    }

    pub(super) fn roles(&self) -> Vec<Role> {
        let fields = self.fields.iter().map(|it| roles::Field { meaning: it.meaning(), sight: it.sight() });
        roles::assign(&fields.collect::<Vec<_>>())
    }

    pub(super) fn note(&self, note: Note) -> Option<&Value<'_>> {
        self.fields.iter().find(|field| field.name.note == Some(note)).map(|field| &field.member.value)
    }

    /// The columns whose nested objects are records of their own, since they disagree on the puzzle.
    pub(super) fn columns_apart(&self, roles: &[Role]) -> Vec<usize> {
        let Some(puzzle) = roles.iter().position(|&role| role == Role::Puzzle).filter(|_| self.objects > 0)
        else {
            return Vec::new();
        };
        let puzzle = &self.fields[puzzle];
        let claims_one = |field: &&Field| match field.content {
            Content::Grid(_) if puzzle.grid().is_some_and(Grid::is_full) => true,
            Content::Grid(_) | Content::Stated(_) => {
                field.name.meaning.puzzle_rank().is_some() && field.grid().is_none_or(|it| !it.is_full())
            }
            Content::Collection => {
                puzzle.grid().is_none() && matches!(field.name.meaning, Meaning::Puzzle(_))
            }
            _ => field.name.meaning.is_surely_puzzle() && field.at.object > 0 && puzzle.at.object > 0,
        };
        let is_rival = |field: &Field| {
            field.at.object != puzzle.at.object
                && !field.at.is_quoted
                && !field.grid().zip(puzzle.grid()).is_some_and(|(grid, own)| roles::is_attempt_at(grid, own))
        };
        let claims = || self.fields.iter().filter(claims_one);
        let is_split = !puzzle.name.meaning.is_asked() && claims().any(is_rival);
        claims().filter(|field| is_split && field.at.object > 0).map(|field| field.at.column).collect()
    }
}
