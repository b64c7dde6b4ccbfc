//! `dedupe`.
