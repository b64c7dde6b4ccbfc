//! `html`.
