//! `gridmill book`.

use super::{Context, Status};

/// Not built yet
#[derive(clap::Args)]
#[command(hide = true, after_help = "gridmill book")]
pub(super) struct Book {}

impl Book {
    pub(super) fn run(self, _: Context) -> anyhow::Result<Status> {
        anyhow::bail!("not built yet")
    }
}
