//! A plan's settings as options. They are parsed by the very types that parse a command line, so a plan has
//! whatever options those have.

use std::error::Error as _;
use std::ffi::OsString;
use std::num::{IntErrorKind, ParseIntError};
use std::path::{Path, PathBuf};

use clap::error::{ContextKind, ErrorKind};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::corpus::book::plan::{Mistake, Setting};
use crate::words::list;

/// A whole command line, among the options that are parsed from it.
pub(super) struct Given(ArgMatches);

impl FromArgMatches for Given {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

impl Args for Given {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}

impl Given {
    /// The options of `T` that were typed, as settings on no line.
    pub(super) fn settings<T: Args>(&self) -> Vec<Setting> {
        let setting = |option: &Arg| {
            let id = option.get_id().as_str();
            let values = self.0.get_raw(id)?.map(|value| value.to_string_lossy().into()).collect();
            let is_typed = self.0.value_source(id) == Some(ValueSource::CommandLine);
            Some(Setting { key: option.get_long().filter(|_| is_typed)?.into(), values, line: 0 })
        };
        command::<T>().get_arguments().filter_map(setting).collect()
    }
}

fn command<T: Args>() -> Command {
    T::augment_args(Command::new("").no_binary_name(true).disable_help_flag(true))
}

/// The names of the options of `T`.
pub(super) fn keys<T: Args>() -> Vec<String> {
    command::<T>().get_arguments().filter_map(Arg::get_long).map(String::from).collect()
}

/// Reads settings, and collects every mistake in them.
pub(super) struct Reader<'a> {
    /// Paths are relative to it.
    pub(super) folder: &'a Path,
    pub(super) mistakes: Vec<Mistake>,
}

impl Reader<'_> {
    pub(super) fn object(&mut self, line: usize, cause: impl ToString) {
        self.mistakes.push(Mistake { line, cause: cause.to_string() });
    }

    /// Objects to each setting that is not `known`. `misplaced` may know a better reason than its spelling.
    pub(super) fn admit(
        &mut self,
        settings: &[Setting],
        known: &[String],
        misplaced: impl Fn(&String) -> Option<&'static str>,
    ) {
        for Setting { key, line, .. } in settings.iter().filter(|setting| !known.contains(&setting.key)) {
            let likeness = |other: &&String| (1000.0 * strsim::jaro_winkler(key, other)) as u32;
            let cause = match (misplaced(key), known.iter().max_by_key(likeness)) {
                (Some(why), _) => format!("`{key}` {why}"),
                (_, Some(near)) if likeness(&near) > 780 => {
                    format!("unknown key `{key}`; did you mean `{near}`?")
                }
                _ => format!("unknown key `{key}`; there are {}", list(known, "and")),
            };
            self.object(*line, cause);
        }
    }

    /// Parses those of `settings` that are options of `T`. What is wrong with them together is put on `line`.
    pub(super) fn parse<T: Args>(&mut self, settings: &[Setting], line: usize) -> Option<T> {
        let (mut command, mut all, before) = (command::<T>(), Vec::new(), self.mistakes.len());
        for setting in settings {
            let is_named = |option: &&Arg| option.get_long() == Some(&setting.key);
            let Some(option) = command.get_arguments().find(is_named).cloned() else { continue };
            let tried = self.arguments(setting, &option).and_then(|own| {
                match command.try_get_matches_from_mut(&own) {
                    Err(error) if error.kind() != ErrorKind::MissingRequiredArgument => Err(cause(&error)),
                    _ => Ok(own),
                }
            });
            match tried {
                Ok(own) => all.extend(own),
                Err(cause) => self.object(setting.line, format_args!("`{}`: {cause}", setting.key)),
            }
        }
        if self.mistakes.len() > before {
            return None;
        }
        let parsed = command.try_get_matches_from(all).and_then(|matches| T::from_arg_matches(&matches));
        parsed.map_err(|error| self.object(line, cause(&error))).ok()
    }

    /// `setting` as it would be typed.
    fn arguments(
        &self,
        Setting { key, values, line }: &Setting,
        option: &Arg,
    ) -> Result<Vec<OsString>, String> {
        match (option.get_action(), &values[..]) {
            (ArgAction::SetTrue, [truth]) if truth == "true" => return Ok(vec![format!("--{key}").into()]),
            (ArgAction::SetTrue, [truth]) if truth == "false" => return Ok(Vec::new()),
            (ArgAction::SetTrue, _) => return Err("expected true or false".into()),
            (ArgAction::Append, [_, ..]) | (_, [_]) => {}
            (ArgAction::Append, []) => return Err("the list is empty".into()),
            _ => return Err("expected one value, not a list".into()),
        }
        let is_path =
            option.get_value_parser().type_id() == clap::value_parser!(PathBuf).type_id() && *line > 0;
        let may_be_path = option.get_value_names().is_some_and(|names| names[0].starts_with("FILE|"));
        let argument = |value: &String| {
            let (mut argument, path) = (OsString::from(format!("--{key}=")), self.folder.join(value));
            match option.get_value_delimiter() {
                _ if is_path && key != "output" && !path.exists() => {
                    return Err(format!("there is no {}", path.display()));
                }
                _ if is_path || may_be_path && path.is_file() => argument.push(path),
                Some(_) => argument.push(value.replace(", ", ",")),
                None => argument.push(value),
            }
            Ok(argument)
        };
        values.iter().map(argument).collect()
    }
}

/// What clap says is wrong, on one line and without its usage.
fn cause(error: &clap::Error) -> String {
    let context = |kind| error.get(kind).map(ToString::to_string);
    if let Some(source) = error.source() {
        return match source.downcast_ref().map(ParseIntError::kind) {
            Some(IntErrorKind::PosOverflow) | None => source.to_string(),
            Some(_) => "expected a whole number, in digits and with no sign".into(),
        };
    }
    if let Some((value, valid)) = context(ContextKind::InvalidValue).zip(context(ContextKind::ValidValue)) {
        return match context(ContextKind::SuggestedValue) {
            Some(near) => format!("unknown value '{value}'; did you mean '{near}'?"),
            None => format!("unknown value '{value}'; expected one of {valid}"),
        };
    }
    let message = error.to_string();
    let words =
        message.split("\n\n").next().unwrap_or_default().trim_start_matches("error:").split_whitespace();
    Vec::from_iter(words).join(" ")
}
