//! The AVX2 and AVX-512 back ends.
//!
//! Both use 256-bit registers, because 512 lanes would not fit in the first-level cache. With
//! AVX-512 the compiler has twice the registers, and fuses pairs of operations into `vpternlog`.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::circuit::Circuit;
use super::kernel::{Kernel, Status};
use super::lane_set::LaneSet;
use super::node::Block;
use super::search::{self, Client};
use super::vector::{Vector, bit_operators};

macro_rules! back_end {
    ($name:ident: $($feature:tt),+) => {
        /// Proof that the CPU has what this back end needs.
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct $name(());

        impl $name {
            pub(super) fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }

            pub(super) fn search(self, client: &mut impl Client) {
                $(#[target_feature(enable = $feature)])+
                fn advance(kernel: &mut Kernel<Ymm>, busy: LaneSet, circuit: Option<&Circuit>) -> Status {
                    kernel.advance(busy, circuit)
                }
                // SAFETY: `self` exists only where `detect` found the features, which include those of AVX2.
                unsafe { search(client, advance) }
            }
        }
    };
}

/// The scalar code of both back ends. Compiled for AVX-512, it would copy nodes in registers so wide that
/// they slow the kernel down.
///
/// # Safety
///
/// The CPU must have the features of this function and of `advance`.
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
unsafe fn search(
    client: &mut impl Client,
    advance: unsafe fn(&mut Kernel<Ymm>, LaneSet, Option<&Circuit>) -> Status,
) {
    // SAFETY: the caller vouches for the features.
    search::run(client, |kernel, busy, circuit| unsafe { advance(kernel, busy, circuit) });
}

back_end!(Avx2: "avx2", "bmi1", "bmi2", "popcnt");
back_end!(Avx512: "avx2", "bmi1", "bmi2", "popcnt", "avx512f", "avx512vl", "avx512bw");

/// Private to this file and used only under the entry points above, so AVX2 is available.
#[derive(Clone, Copy)]
struct Ymm(__m256i);

bit_operators!(Ymm: _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl Vector for Ymm {
    const BLOCKS: usize = 2;

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        // SAFETY: AVX2 is available wherever `Ymm` is used.
        Self(unsafe { _mm256_set1_epi8(byte as i8) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: AVX2 is available wherever `Ymm` is used.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn shift_up<const N: i32>(self) -> Self {
        // SAFETY: AVX2 is available wherever `Ymm` is used.
        Self(unsafe { _mm256_slli_epi64::<N>(self.0) })
    }

    #[inline(always)]
    fn shift_down<const N: i32>(self) -> Self {
        // SAFETY: AVX2 is available wherever `Ymm` is used.
        Self(unsafe { _mm256_srli_epi64::<N>(self.0) })
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        // SAFETY: AVX2 is available wherever `Ymm` is used.
        unsafe { [Self(_mm256_unpacklo_epi8(self.0, other.0)), Self(_mm256_unpackhi_epi8(self.0, other.0))] }
    }

    #[inline(always)]
    fn blocks(&self) -> &[Block] {
        // SAFETY: the register is 32 initialised bytes, and bytes need no alignment.
        unsafe { &*(&raw const self.0).cast::<[Block; 2]>() }
    }

    #[inline(always)]
    fn blocks_mut(&mut self) -> &mut [Block] {
        // SAFETY: as in `blocks`, and any 32 bytes make a valid register.
        unsafe { &mut *(&raw mut self.0).cast::<[Block; 2]>() }
    }
}
