//! The choice of solver.

use std::fmt;

use super::lanes::Lanes;

/// A way of solving. All give the same results.
///
/// The first four are back ends of the 9x9 vector solver, and share one solver for other sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// For x86-64 with AVX-512.
    Avx512,
    /// For x86-64 with AVX2.
    Avx2,
    /// For 64-bit Arm.
    Neon,
    /// For any CPU.
    Portable,
    /// Plain backtracking by a loop and a stack. Very slow.
    TextbookStack,
    /// Plain backtracking by recursion. Very slow.
    TextbookRecursive,
}

/// The CPU lacks the instructions that an [`Engine`] needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this CPU cannot run the {0} engine; the fastest that it can run is {best}", best = Engine::fastest())]
pub struct UnavailableEngine(pub(super) Engine);

impl Engine {
    /// Every engine, the fastest first.
    pub(crate) const ALL: [Self; 6] =
        [Self::Avx512, Self::Avx2, Self::Neon, Self::Portable, Self::TextbookStack, Self::TextbookRecursive];

    /// The engines that this CPU can run, the fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|engine| engine.lanes().is_some())
    }

    /// The fastest engine that this CPU can run.
    pub fn fastest() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Portable => "portable",
            Self::TextbookStack => "textbook-stack",
            Self::TextbookRecursive => "textbook-recursive",
        }
    }

    pub(super) fn is_textbook(self) -> bool {
        matches!(self, Self::TextbookStack | Self::TextbookRecursive)
    }

    /// The back end, if the CPU can run it. The textbook solvers take only givens, so the
    /// generator's questions about candidates go to the portable one.
    pub(super) fn lanes(self) -> Option<Lanes> {
        match self {
            Self::Avx512 => Lanes::avx512(),
            Self::Avx2 => Lanes::avx2(),
            Self::Neon => Lanes::neon(),
            Self::Portable | Self::TextbookStack | Self::TextbookRecursive => Some(Lanes::Portable),
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
