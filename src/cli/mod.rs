//! The command line: a file for each subcommand, and the parts that they share.
//!
//! Only this module prints or picks an exit status.

mod book;
mod boxes;
mod catalogue;
mod check;
mod conditions;
mod console;
mod curate;
mod dedupe;
mod explain;
mod filter;
mod generate;
mod grade;
mod grading;
mod gui;
mod input;
mod manual;
mod mark;
mod merge;
mod near;
mod options;
mod output;
mod play;
mod puzzle_output;
mod puzzle_sink;
mod report;
mod solve;

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;
use std::sync::LazyLock;

use anyhow::Result;
use clap::{Parser, Subcommand};
use options::{Common, Context};

use crate::solve::Engine;

static VERSION: LazyLock<String> =
    LazyLock::new(|| format!("{} (engine: {})", env!("CARGO_PKG_VERSION"), Engine::fastest()));

/// Check, solve, rate, deduplicate, generate, print and play Sudoku puzzles, from 4x4 to 25x25, and check and solve variants
#[derive(Parser)]
#[command(
    name = "gridmill",
    version = VERSION.as_str(),
    max_term_width = 100,
    after_help = "Example:\n  gridmill check puzzles -o report.csv\n\n\
        Exit status:\n  \
        0  Everything was read and decided, whatever the verdicts\n  \
        1  A requested condition failed\n  \
        2  Trouble: bad usage, unreadable input, a timeout, a failed write"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Check),
    Solve(solve::Solve),
    Grade(grade::Grade),
    Generate(generate::Generate),
    Filter(filter::Filter),
    Dedupe(dedupe::Dedupe),
    Near(near::Near),
    Merge(merge::Merge),
    Explain(explain::Explain),
    Book(book::Book),
    Play(play::Play),
    Gui(gui::Gui),
    Completions(manual::Completions),
    Man(manual::Man),
}

/// How a run ended. A later one outranks an earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    ConditionFailed = 1,
    Trouble = 2,
}

impl Status {
    /// This status if `applies`, else success.
    fn when(self, applies: bool) -> Self {
        if applies { self } else { Self::Success }
    }
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    main_with(std::env::args_os()).into()
}

/// Runs a command line, which starts with the program's name, and returns its exit status. It takes
/// the process for its own: it sets up threads and signals, and may exit.
pub fn main_with(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    output::survive_size_limit();
    prepare_process();
    let status = run(Cli::parse_from(arguments)).unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return Status::Success;
        }
        console::error(format_args!("{error:#}"));
        Status::Trouble
    });
    status as u8
}

/// What a front end does once for the whole process, and a library must not.
pub fn prepare_process() {
    let tell_of_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !crate::read::is_guarded() {
            tell_of_panic(panic);
        }
    }));
    // glibc keeps twice the largest block that was freed. With less, it may return each batch's memory to the
    // system, and fault it in again for the next.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(2 << 20)));
}

fn run(cli: Cli) -> Result<Status> {
    let context = cli.common.apply()?;
    match cli.command {
        Command::Check(command) => command.run(context),
        Command::Solve(command) => command.run(context),
        Command::Grade(command) => command.run(context),
        Command::Generate(command) => command.run(context),
        Command::Filter(command) => command.run(context),
        Command::Dedupe(command) => command.run(context),
        Command::Near(command) => command.run(context),
        Command::Merge(command) => command.run(context),
        Command::Explain(command) => command.run(context),
        Command::Book(command) => command.run(context),
        Command::Play(command) => command.run(context),
        Command::Gui(command) => command.run(context),
        Command::Completions(command) => command.run(),
        Command::Man(command) => command.run(),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_options_are_consistent_and_every_command_has_an_example() {
        let cli = super::Cli::command();
        for command in cli.get_subcommands() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.contains(&format!("gridmill {}", command.get_name())), "{}", command.get_name());
        }
        cli.debug_assert();
    }
}
