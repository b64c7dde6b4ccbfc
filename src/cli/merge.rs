//! `gridmill merge`.

use super::{Context, Status};

/// Not built yet
#[derive(clap::Args)]
#[command(hide = true, after_help = "gridmill merge")]
pub(super) struct Merge {}

impl Merge {
    pub(super) fn run(self, _: Context) -> anyhow::Result<Status> {
        anyhow::bail!("not built yet")
    }
}
