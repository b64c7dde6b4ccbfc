//! Records of variants.
//!
//! Such a record's `puzzle` is a refusal, and the variant lies beside it. So whatever knows only classic
//! puzzles refuses it, and whatever knows both asks for [`Record::sudoku`].

use super::notation::title;
use super::{Answer, Fault, Options, Record};
use crate::grid::Grid;
use crate::variant::format::{Caveat, Reading, Stated, jigsaw, symbols};
use crate::variant::{Draft, Flaw, OwnedSudoku, Sudoku, Variant};

/// What a record has from a format that states rules.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Ruled {
    variant: Option<Variant>,
    /// Whether its own text states all its rules.
    is_whole: bool,
    caveat: Option<Caveat>,
    json: Option<String>,
}

impl Record {
    pub(crate) fn of(line: u64, puzzle: OwnedSudoku) -> Self {
        let mut record = Self::fault(line, Fault::NoPuzzle);
        record.set(Ok(puzzle));
        record
    }

    pub(super) fn stated(line: u64, reading: Reading, options: &Options) -> Self {
        let Stated { puzzle, is_whole, title, answer, caveat, json } = match reading {
            Ok(stated) => stated,
            Err(flaw) => return Self::fault(line, flaw.into()),
        };
        let shape = puzzle.as_ref().givens().shape();
        let mut record = Self::of(line, puzzle).labelled(if options.want_labels { title.trim() } else { "" });
        if let Some(answer) = answer.filter(|_| options.want_answers) {
            let fault = match symbols::split(&answer).len() {
                cells if cells == shape.cell_count() => {
                    Fault::Unsupported("a cell holds no digit of the puzzle")
                }
                cells => Fault::CellCount(cells),
            };
            record.extras_mut().answer =
                Answer::to(shape, symbols::grid(&answer, shape).as_ref().ok_or(&fault));
        }
        let json = json.filter(|_| options.want_margins || caveat == Some(Caveat::Drawings));
        let ruled = record.ruled_mut();
        (ruled.is_whole, ruled.caveat, ruled.json) = (is_whole, caveat, json);
        record
    }

    /// The puzzle, of either kind.
    #[inline]
    pub(crate) fn sudoku(&self) -> Result<Sudoku<'_>, &Fault> {
        match &self.puzzle {
            Ok(grid) => Ok(Sudoku::Classic(grid)),
            Err(fault) => self.variant().map(Sudoku::Variant).ok_or(fault),
        }
    }

    pub(crate) fn variant(&self) -> Option<&Variant> {
        self.ruled()?.variant.as_ref()
    }

    /// What came with the puzzle that may hide a rule.
    #[inline]
    pub(crate) fn caveat(&self) -> Option<Caveat> {
        self.ruled()?.caveat
    }

    /// Whether the puzzle came in a format that states all its rules, such as a link.
    pub(crate) fn is_whole(&self) -> bool {
        self.ruled().is_some_and(|ruled| ruled.is_whole)
    }

    /// The f-puzzles object that it came from, if the options want it copied or it has drawings of its own.
    pub(crate) fn fpuzzles(&self) -> Option<&str> {
        self.ruled()?.json.as_deref()
    }

    #[inline]
    fn ruled(&self) -> Option<&Ruled> {
        self.extras.as_ref()?.ruled.as_deref()
    }

    fn ruled_mut(&mut self) -> &mut Ruled {
        self.extras_mut().ruled.get_or_insert_default()
    }

    fn set(&mut self, puzzle: Result<OwnedSudoku, Flaw>) {
        match puzzle {
            Ok(OwnedSudoku::Classic(grid)) => self.puzzle = Ok(grid),
            Ok(OwnedSudoku::Variant(variant)) => {
                let rules = Sudoku::Variant(&variant).rule_names();
                self.puzzle = Err(Fault::Variant(format!("its rules are {rules}")));
                self.ruled_mut().variant = Some(*variant);
            }
            Err(flaw) => self.fail(flaw.into()),
        }
    }

    /// Makes this an error, which keeps only its place and its label.
    pub(super) fn fail(&mut self, fault: Fault) {
        *self = Self::fault(self.line.map_or(0, u64::from), fault).labelled(self.label());
    }

    /// Fails for the rules that something near the puzzle states, unless the puzzle accounts for them.
    pub(super) fn refuse(&mut self, fault: &Fault) {
        let is_jigsaw = |variant: &Variant| variant.givens().shape().is_flat();
        let is_accounted_for = self.variant().is_some_and(|variant| {
            self.is_whole() && matches!(fault, Fault::Variant(_))
                || is_jigsaw(variant) && title::says_only_jigsaw(fault)
        });
        if !is_accounted_for {
            self.fail(fault.clone());
        }
    }

    /// Changes the rules of the puzzle, if there is one.
    pub(super) fn amend(&mut self, change: impl FnOnce(&mut Draft) -> Result<(), Flaw>) {
        let draft = match self.sudoku() {
            Ok(Sudoku::Classic(grid)) => Draft::of(grid.clone()),
            Ok(Sudoku::Variant(variant)) => Ok(variant.clone().into()),
            Err(_) => return,
        };
        self.set(draft.and_then(|mut draft| change(&mut draft).map(|()| draft.finish().into())));
    }

    /// Takes the `map` that comes with the puzzle in a text, where it had these `givens`.
    pub(super) fn divide(&mut self, givens: Option<&Grid>, map: &[u8]) {
        let is_open = self.puzzle.as_ref().map_or_else(title::says_only_jigsaw, |_| true);
        match givens.filter(|_| is_open) {
            Some(givens) => {
                self.puzzle = Ok(givens.clone());
                self.amend(|draft| jigsaw::divide(draft, map));
            }
            None => self.refuse(&title::region_map()),
        }
    }

    /// Applies what `options` say of every puzzle's rules.
    pub(crate) fn conform(&mut self, options: &Options) {
        if !options.rules.is_empty() {
            self.amend(|draft| options.rules.iter().try_for_each(|&kind| draft.impose(kind)));
        }
        let cause = match (options.classic_only, self.sudoku()) {
            (Some(job), Ok(variant @ Sudoku::Variant(_))) => {
                format!("{job} takes only classic puzzles, and its rules are {}", variant.rule_names())
            }
            (Some(job), Ok(_)) if self.caveat() == Some(Caveat::Drawings) => {
                format!("{job} takes only classic puzzles, and its drawings may stand for other rules")
            }
            _ => return,
        };
        self.fail(Fault::Variant(cause));
    }
}

impl From<Flaw> for Fault {
    fn from(flaw: Flaw) -> Self {
        Self::Rules(flaw.to_string())
    }
}
