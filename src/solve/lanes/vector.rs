//! What the kernel needs from a back end.

use std::ops::{BitAnd, BitOr, BitXor};

use super::node::Block;

/// A register of one or more 128-bit blocks. Each bit is a lane.
///
/// Every method must be inlined, to be compiled with the features of the back end's entry point.
pub(super) trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const BLOCKS: usize;
    const LANES: usize = Self::BLOCKS * 128;

    fn splat(byte: u8) -> Self;

    /// The bits of `self` that `other` lacks.
    fn without(self, other: Self) -> Self;

    /// Shifts each byte up by `N` bits. What comes in at the bottom does not matter.
    fn shift_up<const N: i32>(self) -> Self;

    /// Shifts each byte down by `N` bits. What comes in at the top does not matter.
    fn shift_down<const N: i32>(self) -> Self;

    /// In each block, takes bytes from `self` and `other` in turn: the low halves make the first
    /// result, the high halves the second.
    fn interleave(self, other: Self) -> [Self; 2];

    fn blocks(&self) -> &[Block];

    fn blocks_mut(&mut self) -> &mut [Block];

    #[inline(always)]
    fn none() -> Self {
        Self::splat(0)
    }

    /// No lanes, for storing side by side. The compiler would merge known zeros into stores so wide that they
    /// slow an AVX-512 CPU down.
    #[inline(always)]
    fn opaque_none() -> Self {
        std::hint::black_box(Self::none())
    }

    #[inline(always)]
    fn all() -> Self {
        Self::splat(!0)
    }
}

/// Implements `&`, `|` and `^` for a vector type that wraps a register, given the intrinsics.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! bit_operators {
    ($vector:ident: $and:ident, $or:ident, $xor:ident) => {
        bit_operators!($vector, BitAnd, bitand, $and);
        bit_operators!($vector, BitOr, bitor, $or);
        bit_operators!($vector, BitXor, bitxor, $xor);
    };
    ($vector:ident, $operator:ident, $method:ident, $intrinsic:ident) => {
        impl std::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: the vector type says why its instructions are available.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    };
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) use bit_operators;
