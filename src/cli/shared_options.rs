//! The options that every command accepts, and which commands offer them.

use std::ffi::OsString;

use clap::{Arg, ArgMatches, Command, ValueEnum};

use super::Failure;
use crate::render::theme::Depth;

/// The commands that show a game.
const SHOWING: [&str; 5] = ["play", "host", "join", "resume", "replay"];
/// The commands that begin a game. A session has its own numbers.
const TUNED: [&str; 4] = ["play", "host", "check", "sim"];
/// The ids of the arguments that name a file to read.
const INPUTS: [&str; 6] = ["level", "levels", "scripts", "session", "sessions", "tuning"];

fn has_effect(option: &Arg, command: &Command) -> bool {
    match (option.get_id().as_str(), command.get_name()) {
        ("tuning", command) => TUNED.contains(&command),
        ("picture", "export") => true,
        (_, command) => SHOWING.contains(&command),
    }
}

fn shared(woodlands: &Command) -> Vec<Arg> {
    woodlands.get_arguments().filter(|option| option.is_global_set()).cloned().collect()
}

/// For parsing and help: an option without effect is accepted, and not listed.
pub fn hidden_where_idle(woodlands: Command) -> Command {
    let shared = shared(&woodlands);
    woodlands.mut_subcommands(|command| {
        let idle: Vec<_> = shared.iter().filter(|option| !has_effect(option, &command)).cloned().collect();
        command.args(idle.into_iter().map(|option| option.hide(true)))
    })
}

/// For completions, which would offer a hidden option too.
pub fn absent_where_idle(woodlands: Command) -> Command {
    let shared = shared(&woodlands);
    woodlands.mut_args(|option| option.global(false)).mut_subcommands(|command| {
        let useful: Vec<_> = shared.iter().filter(|option| has_effect(option, &command)).cloned().collect();
        command.args(useful.into_iter().map(|option| option.global(false)))
    })
}

/// Whether the arguments include `--color none`. This does not use clap, because clap's own errors must obey it too.
pub fn refuses_colour(words: &[OsString]) -> bool {
    let words: Vec<_> =
        words.iter().map(|word| word.to_str().unwrap_or_default()).take_while(|&it| it != "--").collect();
    let values = words.iter().enumerate().filter_map(|(at, &word)| match word {
        "--color" => words.get(at + 1).copied(),
        _ => word.strip_prefix("--color="),
    });
    values.into_iter().next_back().is_some_and(|depth| Depth::from_str(depth, false) == Ok(Depth::None))
}

pub fn read_stdin_once(matches: &ArgMatches) -> Result<(), Failure> {
    let matches = matches.subcommand().map_or(matches, |(_, matches)| matches);
    let inputs = INPUTS.iter().filter_map(|id| matches.try_get_raw(id).ok()?).flatten();
    if inputs.filter(|&input| input == "-").count() > 1 {
        return Err(Failure::Usage("only one file can come from standard input".to_owned()));
    }
    Ok(())
}
