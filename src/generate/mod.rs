//! Seeded puzzle making.

mod any_size;
