//! Making puzzles in parallel. Workers make blocks, and the caller replaces the repeats in order.

use std::iter;
use std::sync::Arc;

use super::dedupe::Sieve;
use super::{Error, Job, Likeness, Runner, Source};
use crate::batch::{self, Shard};
use crate::generate::distinct::{Key, Seen};
use crate::generate::{Exhausted, Generated, Generator, Impossible, Request};
use crate::rate::Difficulty;
use crate::solve::Solver;

/// The puzzles that [`Runner::generate`] makes.
#[derive(Debug)]
pub struct Generation {
    request: Request,
    seed: u64,
    count: u64,
    difficulties: Vec<Difficulty>,
    catalogues: Vec<Source>,
    likeness: Option<Likeness>,
    has_shop_givens: bool,
}

impl Generation {
    /// The first `count` puzzles that a [`Generator`] makes of `request` and `seed`.
    pub fn new(request: Request, seed: u64, count: u64) -> Self {
        Self {
            request,
            seed,
            count,
            difficulties: Vec::new(),
            catalogues: Vec::new(),
            likeness: None,
            has_shop_givens: false,
        }
    }

    /// Takes `difficulties` in turn, in place of the request's. Easy, easy, hard makes every third
    /// puzzle hard.
    #[must_use]
    pub fn with_difficulties(self, difficulties: impl IntoIterator<Item = Difficulty>) -> Self {
        Self { difficulties: difficulties.into_iter().collect(), ..self }
    }

    /// Makes nothing isomorphic to a puzzle of `catalogue`, or to another of this run. There may be several.
    /// Only classic puzzles have isomorphs.
    #[must_use]
    pub fn against(mut self, catalogue: Source) -> Self {
        self.catalogues.push(catalogue);
        self
    }

    /// Compares classic puzzles by `likeness`, with each other and with the catalogues.
    #[must_use]
    pub fn by(self, likeness: Likeness) -> Self {
        Self { likeness: Some(likeness), ..self }
    }

    /// See [`Request::with_shop_givens`].
    pub(crate) fn with_shop_givens(self) -> Self {
        Self { has_shop_givens: true, ..self }
    }

    /// A generator for each turn.
    pub(crate) fn rota(&self, solver: Solver) -> Result<Vec<Generator>, Impossible> {
        let requests = self.request.rota(&self.difficulties).into_iter();
        let requests = requests.map(|it| if self.has_shop_givens { it.with_shop_givens() } else { it });
        requests.map(|request| Generator::new(request, self.seed, solver)).collect()
    }
}

impl Likeness {
    /// What a run must avoid: whatever is like one of its own puzzles, or one that `catalogue` has met.
    pub(crate) fn seen(self, catalogue: Sieve) -> Seen {
        let key_of: fn(&Generated) -> Key = match self {
            Self::Exact => |made| Key::Grid(made.puzzle.clone().into()),
            Self::Isomorph => |made| Key::of_class(&made.puzzle),
            Self::Solution => |made| Key::of_class(&made.solution),
        };
        Seen::new(key_of, catalogue.into_keys())
    }
}

impl Runner {
    /// Distinct puzzles with exactly one solution: those of `gridmill generate` for the same seed. If
    /// the attempts for one run out, that error is the last item.
    ///
    /// # Errors
    ///
    /// If no puzzle can meet the request, or a catalogue fails as in [`dedupe`](Self::dedupe).
    ///
    /// ```
    /// use gridmill::corpus::{Generation, Runner};
    /// use gridmill::generate::{Generator, Request};
    /// use gridmill::Solver;
    ///
    /// let on_all_cores = Runner::new().generate(Generation::new(Request::default(), 42, 50))?;
    /// let generator = Generator::new(Request::default(), 42, Solver::new())?;
    /// assert!(on_all_cores.map(Result::unwrap).eq(generator.puzzles().take(50).map(Result::unwrap)));
    /// # Ok::<(), gridmill::corpus::Error>(())
    /// ```
    pub fn generate(
        &self,
        generation: Generation,
    ) -> Result<impl Iterator<Item = Result<Generated, Error>> + Send + use<>, Error> {
        let results = |block: Block<()>| {
            block.made.into_iter().map(Ok).chain(block.failure.map(|cause| Err(cause.into()))).collect()
        };
        Ok(self.until_cancelled(self.order(generation)?.fill(&self.start(), |_, _| ()).map(results)))
    }

    /// Reads the catalogues.
    pub(super) fn order(&self, generation: Generation) -> Result<Order, Error> {
        let rota = generation.rota(self.solver())?;
        let mut seen = Seen::nothing();
        if let Some(likeness) =
            generation.likeness.or(generation.catalogues.first().map(|_| Likeness::default()))
        {
            generation.request.check_against()?;
            let mut sieve = Sieve::new(false);
            self.catalogue(generation.catalogues, likeness, &mut sieve)?;
            seen = likeness.seen(sieve);
        }
        Ok(Order { rota, count: generation.count, shard: Shard::WHOLE, seen })
    }
}

/// A shard's part of `count` puzzles that are not among those `seen`.
pub(crate) struct Order {
    /// They take the indices in turn. There is one at least.
    pub(crate) rota: Vec<Generator>,
    pub(crate) count: u64,
    pub(crate) shard: Shard,
    pub(crate) seen: Seen,
}

/// Consecutive puzzles of a run, and the failure that follows them and ends it, if any.
pub(crate) struct Block<U> {
    pub(super) made: Vec<Generated>,
    /// What the caller's work made of the puzzles.
    pub(crate) finished: U,
    pub(crate) failure: Option<Exhausted>,
}

impl Order {
    /// The number of puzzles that are asked of this shard.
    pub(crate) fn len(&self) -> u64 {
        self.shard.indices(self.count).size_hint().0 as u64
    }

    /// Makes the puzzles, and applies `finish` to each block while it is with its worker.
    pub(crate) fn fill<U: Send + 'static, F: Fn(&Job, &[Generated]) -> U + Send + Sync + 'static>(
        self,
        job: &Job,
        finish: F,
    ) -> impl Iterator<Item = Block<U>> + Send + use<U, F> {
        job.expect(self.len());
        // Even a short run is cut into blocks for all threads.
        let share = self.len().div_ceil(2 * rayon::current_num_threads() as u64);
        let size = self.rota.iter().map(Generator::block_size).fold(share, u64::min).max(1) as usize;
        let Self { rota, count, shard, mut seen } = self;
        let mut indices = shard.indices(count);
        let lists = iter::repeat_with(move || Vec::from_iter(indices.by_ref().take(size)));

        let rota = rota.into_iter().map(|generator| generator.obeying(job.halt())).collect();
        let maker = Arc::new(Maker { rota, key_of: seen.key_of, finish, job: job.clone() });
        let worker = Arc::clone(&maker);
        let mut drafts =
            batch::map_in_order(lists.take_while(|list| !list.is_empty()), job.halt(), move |list| {
                worker.draft(list)
            });
        let mut has_failed = false;
        iter::from_fn(move || {
            let block = maker.settle(if has_failed { None } else { drafts.next() }?, &mut seen);
            has_failed = block.failure.is_some();
            Some(block)
        })
    }
}

struct Maker<F> {
    rota: Vec<Generator>,
    key_of: fn(&Generated) -> Key,
    finish: F,
    job: Job,
}

/// A block before the check for repeats, with the index and the key of each puzzle.
struct Draft<U> {
    block: Block<U>,
    keys: Vec<(u64, Key)>,
}

impl<U, F: Fn(&Job, &[Generated]) -> U> Maker<F> {
    fn turn_of(&self, index: u64) -> usize {
        (index % self.rota.len() as u64) as usize
    }

    fn draft(&self, indices: Vec<u64>) -> Draft<U> {
        let own_share = |(turn, generator): (usize, &Generator)| {
            let own = indices.iter().copied().filter(|&index| self.turn_of(index) == turn);
            generator.make(&Vec::from_iter(own)).into_iter()
        };
        let mut shares: Vec<_> = self.rota.iter().enumerate().map(own_share).collect();
        let (mut made, mut failure) = (Vec::with_capacity(indices.len()), None);
        let in_order = indices.iter().map_while(|&index| shares[self.turn_of(index)].next());
        made.extend(in_order.map_while(|result| result.map_err(|cause| failure = Some(cause)).ok()));
        let keys = indices.into_iter().zip(made.iter().map(self.key_of)).collect();
        Draft { block: Block { finished: (self.finish)(&self.job, &made), made, failure }, keys }
    }

    fn settle(&self, Draft { mut block, keys }: Draft<U>, seen: &mut Seen) -> Block<U> {
        let mut has_changed = false;
        for (place, (index, key)) in keys.into_iter().enumerate() {
            let generator = &self.rota[self.turn_of(index)];
            let Some(change) = generator.replace_if_seen(index, &block.made[place], &key, seen).transpose()
            else {
                continue;
            };
            has_changed = true;
            match change {
                Ok(replacement) => block.made[place] = replacement,
                Err(cause) => {
                    block.made.truncate(place);
                    block.failure = Some(cause);
                    break;
                }
            }
        }
        if has_changed {
            block.finished = (self.finish)(&self.job, &block.made);
        }
        self.job.advance(block.made.len() as u64, block.made.len() as u64);
        block
    }
}
