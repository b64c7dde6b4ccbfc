//! The techniques that look for a fixed pattern, a file a family.

pub(super) mod fish;
pub(super) mod locked;
pub(super) mod singles;
pub(super) mod subsets;
mod tuples;
