//! The real binary, run as a user would run it.

mod book;
mod boxes;
mod check;
#[cfg(target_os = "linux")]
mod cluster;
mod copying;
#[cfg(target_os = "linux")]
mod costs;
mod dedupe;
mod explain;
mod faults;
mod filter;
mod folders;
mod generate;
mod grade;
mod gui;
mod html;
mod hunting;
mod input;
mod manual;
mod near;
mod pdf;
mod pictures;
mod pipes;
mod plan;
mod play;
mod repeats;
mod setting;
mod shards;
mod sizes;
mod solve;
mod support;
mod text;
mod variants;
