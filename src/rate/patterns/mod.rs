//! The techniques that look for a fixed pattern, a file a family.

pub(super) mod bug;
mod deadly;
pub(super) mod exclusion;
pub(super) mod fish;
pub(super) mod locked;
pub(super) mod singles;
pub(super) mod strong_links;
pub(super) mod subsets;
mod tuples;
pub(super) mod unique_loops;
pub(super) mod wings;
