//! Seeded puzzle making.

mod any_size;
pub(crate) mod minimize;
pub(crate) mod repair;
