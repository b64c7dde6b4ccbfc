//! The real binary, run as a user would run it.

mod book;
mod check;
mod dedupe;
mod explain;
mod faults;
mod filter;
mod generate;
mod gui;
mod html;
mod input;
mod manual;
mod play;
mod shards;
mod sizes;
mod solve;
mod support;
mod text;
