//! The techniques that follow what an assumption implies.

pub(super) mod forcing;
mod graph;
mod inner;
mod links;
mod proof;
pub(super) mod single;
mod trace;

pub(super) use links::Choice;
