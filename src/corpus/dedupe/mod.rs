//! Finding repeats, within a set or against a catalogue.

mod compare;
mod notes;
pub(crate) mod report;
mod sieve;

pub(crate) use compare::Comparison;
pub(crate) use sieve::{Fate, Keyed, Role, Sieve};

use super::{Entry, Error, Runner, Source};
use crate::named::known_by_name;
use crate::read::Location;

/// What makes one puzzle a repeat of another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Likeness {
    /// The same cells.
    Exact,
    /// The same [canonical form](crate::Grid::canonical).
    #[default]
    Isomorph,
    /// Isomorphic solutions.
    Solution,
}

impl Likeness {
    pub(crate) const ALL: [Self; 3] = [Self::Exact, Self::Isomorph, Self::Solution];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Isomorph => "isomorph",
            Self::Solution => "solution",
        }
    }
}

known_by_name!(Likeness);

/// What [`Runner::dedupe`] or [`Runner::check_against`] takes for a repeat.
#[derive(Debug, Default)]
pub struct Dedupe {
    likeness: Likeness,
    catalogues: Vec<Source>,
}

impl Dedupe {
    /// Whatever is like an earlier puzzle of the input.
    pub fn by(likeness: Likeness) -> Self {
        Self { likeness, catalogues: Vec::new() }
    }

    /// Also whatever is like a puzzle of `catalogue`. There may be several.
    #[must_use]
    pub fn against(mut self, catalogue: Source) -> Self {
        self.catalogues.push(catalogue);
        self
    }
}

/// A puzzle, and the one that it repeats, if any.
#[derive(Clone, Debug)]
pub struct Sifted {
    entry: Entry,
    fate: Fate,
}

impl Sifted {
    /// The puzzle.
    pub fn entry(&self) -> &Entry {
        &self.entry
    }

    /// Where the first puzzle like it is; `None` if this is the first.
    pub fn original(&self) -> Option<&Location> {
        self.fate.original.as_ref().map(|original| &original.location)
    }

    /// Whether that original is in a catalogue.
    pub fn is_catalogued(&self) -> bool {
        self.fate.earlier == Some(Role::Catalogue)
    }

    /// Whether a repeat may have been missed. Above 9x9, puzzles are compared up to relabelling only;
    /// and one that is not known to have exactly one solution is compared by its givens. A variant repeats
    /// only its exact copy, whatever the likeness.
    pub fn is_compared_in_part(&self) -> bool {
        self.fate.is_too_large || self.fate.lacks_solution.is_some() || self.entry.variant().is_some()
    }
}

impl Runner {
    /// Each puzzle of `source` with the one that it repeats, as by `gridmill dedupe`. A record that
    /// cannot be read is an error, and the rest follow. Each distinct puzzle is kept, packed.
    ///
    /// # Errors
    ///
    /// The catalogues are read first. It fails if one has no puzzle, or a record that cannot be read,
    /// which might be the very puzzle to avoid.
    ///
    /// ```
    /// use gridmill::corpus::{Dedupe, Likeness, Runner, Source};
    ///
    /// let train = Source::grids(["1.....2..3.....4".parse()?]);
    /// let test = Source::grids(["12....2..3.....4".parse()?]);
    /// let leak = Runner::new().dedupe(test, Dedupe::by(Likeness::Solution).against(train))?.next().unwrap()?;
    /// assert!(leak.is_catalogued());
    /// # Ok::<(), gridmill::corpus::Error>(())
    /// ```
    pub fn dedupe(
        &self,
        source: Source,
        dedupe: Dedupe,
    ) -> Result<impl Iterator<Item = Result<Sifted, Error>> + Send + use<>, Error> {
        let Comparison { likeness, mut sieve } = self.comparison(dedupe)?;
        let sift = move |keyed: Keyed| {
            let mut fates = sieve.sift(&keyed, Role::Input).into_iter();
            let mut sifted = |entry| Sifted { entry, fate: fates.next().expect("each puzzle has a fate") };
            Entry::each_of(keyed.batch).map(|entry| entry.readable().map(&mut sifted)).collect()
        };
        Ok(self.until_cancelled(likeness.pass(&self.start(), source.in_full()).map(sift)))
    }

    /// Reads the catalogues.
    pub(super) fn comparison(&self, dedupe: Dedupe) -> Result<Comparison, Error> {
        let mut comparison = Comparison::new(dedupe.likeness);
        self.catalogue(dedupe.catalogues, dedupe.likeness, &mut comparison.sieve).map(|()| comparison)
    }

    /// Shows `sieve` every puzzle of `catalogues`.
    pub(super) fn catalogue(
        &self,
        catalogues: Vec<Source>,
        likeness: Likeness,
        sieve: &mut Sieve,
    ) -> Result<(), Error> {
        for mut catalogue in catalogues {
            // A catalogue must miss no puzzle, so its reports are read too.
            catalogue.options.read_reports = true;
            let mut pass = likeness.pass(&self.start(), catalogue);
            for keyed in &mut pass {
                if sieve.sift(&keyed, Role::Catalogue).len() < keyed.batch.records.len() {
                    Entry::each_of(keyed.batch).try_for_each(|entry| entry.readable().map(drop))?;
                }
            }
            if self.unless_cancelled(pass.reading())?.records == 0 {
                return Err(Error::EmptyCatalogue);
            }
        }
        Ok(())
    }
}
