//! The 9x9 solver: hundreds of searches side by side, one in each bit of a vector register.
//!
//! The plain algorithm is:
//!
//! ```text
//! push the puzzle
//! while a node can be popped:
//!     propagate until nothing changes
//!     if a cell or a unit is out of options: continue
//!     if every cell has one candidate: count a solution
//!     else: pick a cell; push the node without its first candidate, then with that alone
//! ```
//!
//! It departs from that for speed:
//!
//! - The nodes are bit-sliced. One register holds one candidate of one cell for all lanes, so
//!   propagation is a fixed sequence of ANDs and ORs, with no branch, shift or table.
//! - Stacking a node and guessing need it in one piece, so between rounds of propagation the
//!   memory is transposed.
//! - A round ends when most lanes have stalled. The others carry on in the next.

pub(crate) mod branch;
pub(super) mod circuit;
mod kernel;
mod lane_set;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod node;
mod number;
mod pigeonhole;
mod planes;
mod portable;
mod propagate;
mod search;
mod stacks;
mod transpose;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use circuit::Circuit;
use kernel::Kernel;
pub(crate) use node::Node;
pub(crate) use search::Client;

/// A back end that this CPU can run.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Lanes {
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
    Portable,
}

impl Lanes {
    pub(super) fn avx512() -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        return x86::Avx512::detect().map(Self::Avx512);
        #[cfg(not(target_arch = "x86_64"))]
        None
    }

    pub(super) fn avx2() -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        return x86::Avx2::detect().map(Self::Avx2);
        #[cfg(not(target_arch = "x86_64"))]
        None
    }

    pub(super) fn neon() -> Option<Self> {
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        return Some(Self::Neon);
        #[cfg(not(all(target_arch = "aarch64", target_feature = "neon")))]
        None
    }

    /// Answers all of a client's questions.
    pub(crate) fn search(self, client: &mut impl Client) {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(back_end) => back_end.search(client),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(back_end) => back_end.search(client),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Self::Neon => search::run::<neon::Neon, _>(client, advance),
            Self::Portable => search::run::<portable::Portable, _>(client, advance),
        }
    }
}

/// Out of line, so that all clients share one copy of the kernel.
#[inline(never)]
fn advance<V: vector::Vector>(
    kernel: &mut Kernel<V>,
    busy: lane_set::LaneSet,
    circuit: Option<&Circuit>,
) -> kernel::Status {
    kernel.advance(busy, circuit)
}
