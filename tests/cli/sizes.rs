//! `sizes`.
