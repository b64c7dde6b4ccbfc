//! The columns of a report: their names, their types, what they cost and what they hold.

use super::{Field, Kind, Value};
use crate::named::known_by_name;
use crate::read;
use crate::study::{Row, Study};
use crate::variant::Sudoku;

macro_rules! columns {
    ($($variant:ident $name:literal $kind:ident: $summary:literal,)*) => {
        /// A column of a report. It is displayed and parsed by its name there, as `other_solution`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Column {
            $(#[doc = $summary] $variant),*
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
    File "file" Text: "The path as walked.",
    Index "index" Count: "The position in that file, from 1.",
    Line "line" Count: "The line on which the record starts, if the format has lines.",
    Size "size" Count: "The side of the grid.",
    Clues "clues" Count: "The number of givens.",
    Verdict "verdict" Text: "The verdict, or `error` for a record that could not be read.",
    Detail "detail" Text: "The cause of an error, a clash or a timeout, and what a variant's verdict leaves out.",
    Puzzle "puzzle" Digits: "The puzzle on one line, with its rules.",
    Solution "solution" Digits: "A solution.",
    OtherSolution "other_solution" Digits: "A second solution.",
    Solutions "solutions" Count: "The number of solutions, up to a limit.",
    Box "box" Text: "The shape of the boxes, such as `3x3`.",
    Label "label" Text: "The id, title or comment that came with the puzzle.",
    Answer "answer" Text: "Whether the solution that came with the puzzle is right.",
    Minimal "minimal" Truth: "Whether a unique puzzle needs all its givens.",
    Symmetry "symmetry" Text: "The fullest symmetry of the givens.",
    Fix "fix" Text: "Edits that leave exactly one solution.",
    Canonical "canonical" Digits: "The minlex form.",
    Rating "rating" Decimal: "The rating of the hardest step, for a classic 9x9.",
    Difficulty "difficulty" Text: "The band of the hardest step, for any puzzle.",
    Technique "technique" Text: "The technique of that step.",
    Rules "rules" Text: "`classic`, or the kinds of rule in use, such as `diagonal+killer`.",
    Pearl "pearl" Decimal: "The highest rating up to the first placement, for a classic 9x9.",
    Diamond "diamond" Decimal: "The rating of the first step, for a classic 9x9.",
    Backdoor "backdoor" Count: "The fewest cells that, once given, let singles finish a classic puzzle.",
    TrialDepth "trial_depth" Count: "The least depth of nested trials that solves a classic puzzle; 0 if singles do.",
    Automorphisms "automorphisms" Count: "How many of the transforms behind `canonical` map the puzzle to itself.",
    Repeats "repeats" Text: "The place of the earlier puzzle that this one repeats.",
}

known_by_name!(Column);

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
            Self::Rating => study.rating = true,
            Self::Difficulty | Self::Technique => study.level = true,
            Self::Pearl => study.measures.pearl = true,
            Self::Diamond => study.measures.diamond = true,
            Self::Backdoor => (study.measures.backdoor, study.solutions) = (true, study.solutions.max(1)),
            Self::TrialDepth => {
                (study.measures.trial_depth, study.solutions) = (true, study.solutions.max(1))
            }
            _ => {}
        }
    }

    /// Makes the records that are read with `options` carry what `columns` need.
    pub(crate) fn provide(columns: &[Self], options: &mut read::Options) {
        options.want_labels |= columns.contains(&Self::Label);
        options.want_answers |= columns.contains(&Self::Answer);
    }

    /// Whether the value rests on solving the puzzle.
    pub(crate) fn needs_solving(self) -> bool {
        use Column::*;
        !matches!(
            self,
            File | Index
                | Line
                | Size
                | Clues
                | Puzzle
                | Box
                | Label
                | Symmetry
                | Canonical
                | Rules
                | Automorphisms
        )
    }

    #[inline(always)]
    pub(crate) fn value<'a>(self, row: &Row<'a>) -> Value<'a> {
        self.value_if_any(row).unwrap_or(Value::Empty)
    }

    #[inline(always)]
    fn value_if_any<'a>(self, row: &Row<'a>) -> Option<Value<'a>> {
        let (puzzle, findings) = (row.puzzle.map(|both| both.0), row.puzzle.map(|both| both.1));
        let givens = puzzle.map(Sudoku::givens);
        Some(match self {
            Self::File => Value::Path(row.origin?.file),
            Self::Index => Value::Count(row.origin?.index),
            Self::Line => Value::Count(row.origin?.record.line?.get()),
            Self::Size => Value::Count(givens?.shape().side() as u64),
            Self::Clues => Value::Count(givens?.clues() as u64),
            Self::Verdict => Value::Word(findings.map_or("error", |findings| findings.verdict().name())),
            Self::Detail => Value::Text(row.detail()?.into()),
            Self::Puzzle => Value::of_puzzle(puzzle?),
            Self::Solution => Value::Grid(findings?.solutions().first()?),
            Self::OtherSolution => Value::Grid(findings?.solutions().get(1)?),
            Self::Solutions => Value::Count(findings?.count()?),
            Self::Box => Value::shown(Some(givens?.shape()).filter(|shape| !shape.is_flat())?),
            Self::Label => Value::Text(row.origin?.record.label().into()),
            Self::Answer => Value::Word(row.answer()?.name()),
            Self::Minimal => Value::Truth(findings?.is_minimal()?),
            Self::Symmetry => Value::Word(givens?.symmetry().name()),
            Self::Fix => Value::shown(findings?.fix()?),
            Self::Canonical => Value::NewGrid(Box::new(puzzle?.classic()?.canonical()?)),
            Self::Rating => Value::Decimal(findings?.level()?.rating?.into()),
            Self::Difficulty => Value::Word(findings?.level()?.difficulty.name()),
            Self::Technique => Value::Word(findings?.level()?.technique?.name()),
            Self::Rules => Value::Text(puzzle?.rule_names().into()),
            Self::Pearl => Value::Decimal(findings?.measured()?.pearl?.into()),
            Self::Diamond => Value::Decimal(findings?.measured()?.diamond?.into()),
            Self::Backdoor => Value::Count(findings?.measured()?.backdoor?.into()),
            Self::TrialDepth => Value::Count(findings?.measured()?.trial_depth?.into()),
            Self::Automorphisms => Value::Count(puzzle?.classic()?.automorphisms()?),
            Self::Repeats => Value::shown(findings?.original()?),
        })
    }
}
