//! The columns of a report: their names, their types, what they cost and what they hold.

use super::{Field, Kind, Value};
use crate::rate::Difficulty;
use crate::study::{Row, Study};

macro_rules! columns {
    ($($variant:ident $name:literal $kind:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Column {
            $($variant),*
        }

        impl Column {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),*
                }
            }

            fn kind(self) -> Kind {
                match self {
                    $(Self::$variant => Kind::$kind),*
                }
            }
        }
    };
}

columns! {
    File "file" Text,
    Index "index" Count,
    Line "line" Count,
    Size "size" Count,
    Clues "clues" Count,
    Verdict "verdict" Text,
    Detail "detail" Text,
    Puzzle "puzzle" Digits,
    Solution "solution" Digits,
    OtherSolution "other_solution" Digits,
    Solutions "solutions" Count,
    Box "box" Text,
    Label "label" Text,
    Answer "answer" Text,
    Minimal "minimal" Truth,
    Symmetry "symmetry" Text,
    Fix "fix" Text,
    Canonical "canonical" Digits,
    Rating "rating" Decimal,
    Difficulty "difficulty" Text,
    Technique "technique" Text,
}

impl Column {
    pub(crate) const DEFAULT: [Self; 8] = [
        Self::File,
        Self::Index,
        Self::Line,
        Self::Size,
        Self::Clues,
        Self::Verdict,
        Self::Detail,
        Self::Puzzle,
    ];

    pub(crate) fn holds_a_grid(self) -> bool {
        self.kind() == Kind::Digits
    }

    /// Grids are strings unless `as_lists`.
    pub(crate) fn field(self, as_lists: bool) -> Field {
        let kind = if self.holds_a_grid() && !as_lists { Kind::Text } else { self.kind() };
        Field { name: self.name().into(), kind }
    }

    /// Adds what this column needs to `study`.
    pub(crate) fn require(self, study: &mut Study) {
        match self {
            Self::Detail => study.other_boxes = true,
            Self::Solution => study.solutions = study.solutions.max(1),
            Self::OtherSolution => study.solutions = study.solutions.max(2),
            Self::Solutions => study.count = true,
            Self::Minimal => study.minimal = true,
            Self::Fix => study.fix = true,
            Self::Rating | Self::Difficulty | Self::Technique => study.rating = true,
            _ => {}
        }
    }

    /// Whether the value rests on solving the puzzle.
    pub(crate) fn needs_solving(self) -> bool {
        use Column::*;
        !matches!(self, File | Index | Line | Size | Clues | Puzzle | Box | Label | Symmetry | Canonical)
    }

    #[inline(always)]
    pub(crate) fn value<'a>(self, row: &Row<'a>) -> Value<'a> {
        self.value_if_any(row).unwrap_or(Value::Empty)
    }

    #[inline(always)]
    fn value_if_any<'a>(self, row: &Row<'a>) -> Option<Value<'a>> {
        let (puzzle, findings) = (row.puzzle.map(|both| both.0), row.puzzle.map(|both| both.1));
        Some(match self {
            Self::File => Value::Path(row.origin?.file),
            Self::Index => Value::Count(row.origin?.index),
            Self::Line => Value::Count(row.origin?.record.line?.get()),
            Self::Size => Value::Count(puzzle?.shape().side() as u64),
            Self::Clues => Value::Count(puzzle?.clues() as u64),
            Self::Verdict => Value::Word(findings.map_or("error", |findings| findings.verdict().name())),
            Self::Detail => Value::Text(row.detail()?.into()),
            Self::Puzzle => Value::Grid(puzzle?),
            Self::Solution => Value::Grid(findings?.solutions().first()?),
            Self::OtherSolution => Value::Grid(findings?.solutions().get(1)?),
            Self::Solutions => Value::Count(findings?.count()?),
            Self::Box => Value::shown(puzzle?.shape()),
            Self::Label => Value::Text(row.origin?.record.label().into()),
            Self::Answer => Value::Word(row.answer()?.name()),
            Self::Minimal => Value::Truth(findings?.is_minimal()?),
            Self::Symmetry => Value::Word(puzzle?.symmetry().name()),
            Self::Fix => Value::shown(findings?.fix()?),
            Self::Canonical => Value::NewGrid(Box::new(puzzle?.canonical()?)),
            Self::Rating => Value::Decimal(findings?.grade()?.rating.into()),
            Self::Difficulty => Value::Word(Difficulty::from(findings?.grade()?.rating).name()),
            Self::Technique => Value::Word(findings?.grade()?.technique?.name()),
        })
    }
}
