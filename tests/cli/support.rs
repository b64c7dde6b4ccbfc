//! Running the real binary in a scratch folder, and puzzles of known verdict.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub const UNIQUE: &str = "..61..273.....319.....8.6...45.......23.1......1..8...4.2.3...6.3.69475...98.243.";
pub const SOLUTION: &str =
    "986145273254763198317289645745326819823917564691458327472531986138694752569872431";
/// [`UNIQUE`] without one of its givens.
pub const MULTIPLE: &str =
    "...1..273.....319.....8.6...45.......23.1......1..8...4.2.3...6.3.69475...98.243.";
/// [`UNIQUE`] with one given changed. No givens clash.
pub const NONE: &str = "..81..273.....319.....8.6...45.......23.1......1..8...4.2.3...6.3.69475...98.243.";

/// A 4x4 with cages and a thermometer.
pub const CAGED: &str = "1...............~1(killer.3.r1c1r1c2+killer.5.r2c3r3c3+thermo.r4c2r4c3r4c4)";
pub const CAGED_SOLUTION: &str = "1234341223414123";

/// A scratch folder that the binary runs in.
pub struct Scratch(TempDir);

/// A finished run.
#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and the folders above it.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The binary with `arguments`, which are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridmill"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.pipe("", arguments)
    }

    /// Runs with `input` on standard input.
    pub fn pipe(&self, input: impl AsRef<[u8]>, arguments: &str) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // The binary may stop reading early.
        std::thread::spawn(move || stdin.write_all(&input));
        child.wait_with_output().unwrap().into()
    }
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        self
    }

    /// Asserts that standard error holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in {:?}", self.stderr);
        self
    }

    pub fn lines(&self) -> Vec<&str> {
        self.stdout.lines().collect()
    }

    /// One column of the CSV on standard output.
    #[track_caller]
    pub fn column(&self, name: &str) -> Vec<String> {
        column(&self.stdout, name)
    }
}

#[track_caller]
pub fn column(csv: &str, name: &str) -> Vec<String> {
    let rows = csv::Reader::from_reader(csv.as_bytes()).into_deserialize::<BTreeMap<String, String>>();
    rows.map(|row| row.unwrap().remove(name).expect("the column exists")).collect()
}

/// Each item on a line.
pub fn lines(items: &[&str]) -> String {
    items.iter().map(|item| format!("{item}\n")).collect()
}
