//! `book`.
