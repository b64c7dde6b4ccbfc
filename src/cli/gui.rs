//! `gridmill gui`.

use super::{Context, Status};

/// Not built yet
#[derive(clap::Args)]
#[command(hide = true, after_help = "gridmill gui")]
pub(super) struct Gui {}

impl Gui {
    pub(super) fn run(self, _: Context) -> anyhow::Result<Status> {
        anyhow::bail!("not built yet")
    }
}
