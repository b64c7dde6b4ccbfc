//! `faults`.
