//! `gridmill filter`.

use super::{Context, Status};

/// Not built yet
#[derive(clap::Args)]
#[command(hide = true, after_help = "gridmill filter")]
pub(super) struct Filter {}

impl Filter {
    pub(super) fn run(self, _: Context) -> anyhow::Result<Status> {
        anyhow::bail!("not built yet")
    }
}
