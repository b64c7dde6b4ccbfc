//! `gridmill play`: a game in the terminal.

mod choice;
mod command;
mod screen;

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::time::Duration;

use anyhow::{Context as _, Result};
pub(super) use choice::Choice;
use command::Command;
use screen::Screen;

use super::{Context, Status};
use crate::deadline::Deadline;
use crate::play::{Game, Mode, State};

/// After this long, a hint reveals a cell instead of giving reasons.
pub(super) const TIME_FOR_HINT: Duration = Duration::from_secs(5);

/// No command is nearly this long, so the rest of a line need not be held.
const LONGEST_LINE: u64 = 1024;

/// Play a puzzle in the terminal
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridmill play --difficulty hard
  gridmill play --rules killer --size 6
  gridmill play puzzles.txt --index 12 --mode frustrating")]
pub(super) struct Play {
    /// What becomes of a bad move
    #[arg(long, default_value = "normal")]
    mode: Strictness,

    #[command(flatten)]
    choice: Choice,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Strictness {
    /// An illegal or incorrect move is refused
    Normal,
    /// The first illegal or incorrect move loses
    Hard,
    /// Incorrect moves stand without comment, until no legal move is left
    Frustrating,
}

impl Play {
    pub(super) fn run(self, context: Context) -> Result<Status> {
        let mode = match self.mode {
            Strictness::Normal => Mode::Normal,
            Strictness::Hard => Mode::Hard,
            Strictness::Frustrating => Mode::Frustrating,
        };
        let (puzzle, name) = self.choice.puzzle(context)?;
        let mut game = Game::new(puzzle, mode);
        let (mut input, is_typed) = self.open_input()?;
        let mut screen = Screen::new(anstream::stdout(), is_typed);
        screen.welcome(&game, &name)?;
        while game.state() == State::Playing {
            screen.prompt()?;
            let line = read_line(&mut input).context("cannot read a move")?;
            screen.end_prompt(line.as_deref())?;
            match line.map_or(Ok(Command::Quit), |line| Command::parse(&line, game.puzzle())) {
                Ok(Command::Quit) => break,
                Ok(command) => obey(command, &mut game, &mut screen)?,
                Err(nonsense) => screen.nonsense(&nonsense)?,
            }
        }
        screen.ending(&game)?;
        Ok(Status::ConditionFailed.when(game.state() == State::Lost))
    }

    /// Where the moves come from, and whether a person types them.
    fn open_input(&self) -> Result<(Box<dyn BufRead>, bool)> {
        if !self.choice.reads_stdin() || io::stdin().is_terminal() {
            return Ok((Box::new(io::stdin().lock()), io::stdin().is_terminal()));
        }
        let terminal = File::open(if cfg!(windows) { "CONIN$" } else { "/dev/tty" })
            .context("the puzzle came from standard input, and there is no terminal to take moves from")?;
        Ok((Box::new(BufReader::new(terminal)), true))
    }
}

fn obey(command: Command, game: &mut Game, screen: &mut Screen<impl Write>) -> io::Result<()> {
    match command {
        Command::Play(next) => match game.play(next) {
            Ok(()) => screen.board(game, next.cell()),
            Err(refusal) => screen.refusal(game, &refusal),
        },
        Command::Undo => {
            let undone = game.undo();
            screen.retraced(game, undone, "undo")
        }
        Command::Redo => {
            let redone = game.redo();
            screen.retraced(game, redone, "redo")
        }
        Command::Hint => {
            game.hint(Deadline::after(Some(TIME_FOR_HINT))).map_or(Ok(()), |hint| screen.hint(&hint))
        }
        Command::Show => screen.board(game, None),
        Command::Rules => screen.rules(game),
        Command::Help => screen.help(),
        Command::Nothing | Command::Quit => Ok(()),
    }
}

/// The next line, whatever its encoding; `None` at the end of the input.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    let length = input.take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        // What is left must not pass for a move.
        line.extend_from_slice(b"...");
    }
    Ok((length > 0).then(|| String::from_utf8_lossy(&line).trim().to_owned()))
}
