//! What the terminal game shows.

use std::io::{Result, Write};

use anstyle::{AnsiColor, Style};

use crate::cli::console::{self, BAD, DOUBTFUL, GOOD};
use crate::grid::Cell;
use crate::play::{Game, Hint, Move, Refusal, State, heading};
use crate::words::counted;
use crate::write::terminal;
use crate::write::text::for_terminal;

const STRONG: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const ENTRY: Style = AnsiColor::Cyan.on_default();

const HELP: &str = "\
Fill the grid so that every rule is kept.
  4 2 1   put 1 in row 4, column 2; also written 4,2,1 or r4c2=1
  hint    explain the next move
  undo    take back a move; redo makes it again
  show    draw the grid again
  rules   state the rules, and list the clues
  quit    leave the game";

pub(super) struct Screen<W> {
    /// It drops styles where they are not wanted.
    out: W,
    /// Whether the terminal echoes the input.
    is_typed: bool,
    has_color: bool,
}

impl<W: Write> Screen<W> {
    pub(super) fn new(out: W, is_typed: bool) -> Self {
        Self { out, is_typed, has_color: console::stdout_has_color() }
    }

    pub(super) fn welcome(&mut self, game: &Game, name: &str) -> Result<()> {
        writeln!(self.out, "{STRONG}{}{STRONG:#}", for_terminal(name))?;
        if game.puzzle().sudoku().variant().is_some() {
            self.rules(game)?;
        }
        self.board(game, None)?;
        writeln!(self.out, "Type a row, a column and a value, as in `4 2 1`; or hint, undo, help or quit.")
    }

    pub(super) fn help(&mut self) -> Result<()> {
        writeln!(self.out, "{HELP}")
    }

    pub(super) fn rules(&mut self, game: &Game) -> Result<()> {
        let puzzle = game.puzzle();
        write!(
            self.out,
            "{}{}",
            terminal::rules(&puzzle.statements(), STRONG),
            terminal::key(puzzle.sudoku())
        )
    }

    pub(super) fn prompt(&mut self) -> Result<()> {
        write!(self.out, "{STRONG}Move>{STRONG:#} ")?;
        self.out.flush()
    }

    /// Ends the prompt's line if no echo did, so that a piped game reads like a typed one.
    pub(super) fn end_prompt(&mut self, line: Option<&str>) -> Result<()> {
        match line {
            Some(_) if self.is_typed => Ok(()),
            _ => writeln!(self.out, "{}", for_terminal(line.unwrap_or_default())),
        }
    }

    /// Draws the grid with its coordinates, and with `latest` standing out.
    pub(super) fn board(&mut self, game: &Game, latest: Option<Cell>) -> Result<()> {
        let (sudoku, shape) = (game.puzzle().sudoku(), game.puzzle().shape());
        let digits = shape.side().to_string().len();
        // Without colour, each cell has room for the star that marks an entry.
        let star = if self.has_color { "" } else { " " };
        let width = digits + star.len();
        let numbered = terminal::grid(sudoku, width, |cell| format!("{:>digits$}{star}", cell.column() + 1));
        let ruler = numbered.lines().nth(1).unwrap_or_default().replace(|c: char| !c.is_ascii_digit(), " ");
        writeln!(self.out, "\n{:digits$} {FAINT}{}{FAINT:#}", "", ruler.trim_end())?;
        let drawn = terminal::grid(sudoku, width, |cell| self.cell(game, cell, digits, latest));
        // The lines that hold cells are those that depend on them.
        let blank = terminal::grid(sudoku, width, |_| "");
        let mut rows = 1..;
        for (line, blank) in drawn.lines().zip(blank.lines()) {
            let row = (line != blank).then(|| rows.next()).flatten();
            let label = row.map(|row| row.to_string()).unwrap_or_default();
            writeln!(self.out, "{FAINT}{label:>digits$}{FAINT:#} {line}")?;
        }
        match shape.cell_count() - game.position().grid().clues() {
            0 => writeln!(self.out),
            left => {
                let key = if self.has_color { "" } else { "; * marks your entries" };
                writeln!(self.out, "{} to fill{key}.\n", counted(left as u64, "cell"))
            }
        }
    }

    fn cell(&self, game: &Game, cell: Cell, width: usize, latest: Option<Cell>) -> String {
        let digit = game.position().grid().get(cell);
        let (style, star) = match (digit, game.puzzle().is_given(cell)) {
            (0, _) => (FAINT, " "),
            (_, true) => (STRONG, " "),
            _ if latest == Some(cell) => (ENTRY.underline(), "*"),
            _ => (ENTRY, "*"),
        };
        let symbol = game.puzzle().alphabet().symbol(digit);
        format!("{style}{symbol:>width$}{style:#}{}", if self.has_color { "" } else { star })
    }

    pub(super) fn nonsense(&mut self, why: &str) -> Result<()> {
        self.say(DOUBTFUL, "Not a move", &format!("{why}."))
    }

    pub(super) fn refusal(&mut self, game: &Game, refusal: &Refusal) -> Result<()> {
        let title = if matches!(refusal, Refusal::Incorrect(..)) { "Incorrect" } else { "Illegal" };
        self.say(BAD, title, &format!("{}.", refusal.in_words(game.puzzle().alphabet())))
    }

    /// Shows the outcome of `verb`, which is to undo or to redo.
    pub(super) fn retraced(&mut self, game: &Game, retraced: Option<Move>, verb: &str) -> Result<()> {
        match retraced {
            Some(retraced) => self.board(game, retraced.cell()),
            None => writeln!(self.out, "There is nothing to {verb}."),
        }
    }

    pub(super) fn hint(&mut self, hint: &Hint) -> Result<()> {
        for step in &hint.eliminations {
            self.say(STRONG, &heading(step.technique), &step.words)?;
        }
        self.say(STRONG, &hint.conclusion.title(), hint.conclusion.words())
    }

    pub(super) fn ending(&mut self, game: &Game) -> Result<()> {
        match game.state() {
            State::Won => writeln!(self.out, "{GOOD}Congratulations!{GOOD:#} You solved the puzzle."),
            State::Lost if game.has_legal_move() => writeln!(self.out, "{BAD}You lost.{BAD:#}"),
            State::Lost => writeln!(self.out, "No legal move is left. {BAD}You lost.{BAD:#}"),
            State::Playing => writeln!(self.out, "Goodbye."),
        }
    }

    fn say(&mut self, style: Style, title: &str, text: &str) -> Result<()> {
        writeln!(self.out, "{style}{title}:{style:#} {text}")
    }
}
