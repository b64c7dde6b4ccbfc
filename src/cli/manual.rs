//! `gridmill completions` and `gridmill man`: the help, in the forms that shells and `man` read.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context as _, Result};
use clap::CommandFactory;
use clap_complete::Shell;

use super::output::Output;
use super::{Cli, Status};

/// Print the completion script for a shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridmill completions bash > ~/.local/share/bash-completion/completions/gridmill"
)]
pub(super) struct Completions {
    /// The shell
    shell: Shell,
}

/// Print the manual page, or write a page for each command
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  gridmill man | man -l -\n  gridmill man --dir ~/.local/share/man/man1")]
pub(super) struct Man {
    /// Write gridmill.1, gridmill-check.1 and the rest into this folder
    #[arg(long)]
    dir: Option<PathBuf>,
}

impl Completions {
    pub(super) fn run(self) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "gridmill", &mut script);
        print(&script)
    }
}

impl Man {
    pub(super) fn run(self) -> Result<Status> {
        // The pages are the same on every CPU, so they do not name an engine.
        let command = Cli::command().version(env!("CARGO_PKG_VERSION"));
        let Some(folder) = self.dir else {
            let mut page = Vec::new();
            clap_mangen::Man::new(command).render(&mut page)?;
            return print(&page);
        };
        let written = fs::create_dir_all(&folder).and_then(|()| clap_mangen::generate_to(command, &folder));
        written.with_context(|| format!("cannot write to {}", folder.display()))?;
        Ok(Status::Success)
    }
}

fn print(text: &[u8]) -> Result<Status> {
    Output::open(None, &[])?.write(text).map(|()| Status::Success)
}
