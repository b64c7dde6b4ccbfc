//! `gridmill dedupe`.

use super::{Context, Status};

/// Not built yet
#[derive(clap::Args)]
#[command(hide = true, after_help = "gridmill dedupe")]
pub(super) struct Dedupe {}

impl Dedupe {
    pub(super) fn run(self, _: Context) -> anyhow::Result<Status> {
        anyhow::bail!("not built yet")
    }
}
