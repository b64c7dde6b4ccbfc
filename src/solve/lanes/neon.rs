//! The NEON back end.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::node::Block;
use super::vector::{Vector, bit_operators};

/// This file is compiled only for targets on which NEON is always available.
#[derive(Clone, Copy)]
pub(super) struct Neon(uint8x16_t);

bit_operators!(Neon: vandq_u8, vorrq_u8, veorq_u8);

impl Vector for Neon {
    const BLOCKS: usize = 1;

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vdupq_n_u8(byte) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vbicq_u8(self.0, other.0) })
    }

    #[inline(always)]
    fn shift_up<const N: i32>(self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vshlq_n_u8::<N>(self.0) })
    }

    #[inline(always)]
    fn shift_down<const N: i32>(self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vshrq_n_u8::<N>(self.0) })
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        // SAFETY: the target has NEON.
        unsafe { [Self(vzip1q_u8(self.0, other.0)), Self(vzip2q_u8(self.0, other.0))] }
    }

    #[inline(always)]
    fn blocks(&self) -> &[Block] {
        // SAFETY: the register is 16 initialised bytes, and bytes need no alignment.
        unsafe { &*(&raw const self.0).cast::<[Block; 1]>() }
    }

    #[inline(always)]
    fn blocks_mut(&mut self) -> &mut [Block] {
        // SAFETY: as in `blocks`, and any 16 bytes make a valid register.
        unsafe { &mut *(&raw mut self.0).cast::<[Block; 1]>() }
    }
}
