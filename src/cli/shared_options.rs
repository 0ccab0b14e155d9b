//! The options that may come before or after a command's name, and which commands take each of them.

use std::ffi::OsString;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};
use woodlands_output::render::theme::Depth;

use super::Failure;
use super::choices::Choice;

/// The commands that show a game.
const SHOWING: [&str; 7] = ["play", "host", "join", "resume", "replay", "race", "edit"];
/// The commands that begin a game. A session has its own numbers.
const TUNED: [&str; 5] = ["play", "host", "check", "sim", "edit"];
/// The ids of the arguments that name a file to read.
const INPUTS: [&str; 6] = ["level", "levels", "scripts", "session", "sessions", "tuning"];

fn has_effect(option: &Arg, command: &str) -> bool {
    match (option.get_id().as_str(), command) {
        ("tuning", _) => TUNED.contains(&command),
        ("picture", "export") => true,
        _ => SHOWING.contains(&command),
    }
}

fn shared(woodlands: &Command) -> Vec<Arg> {
    woodlands.get_arguments().filter(|option| option.is_global_set()).cloned().collect()
}

/// For help and parsing. An option without effect is still parsed, so that [`refuse_idle`] can name it.
pub fn hidden_where_idle(woodlands: Command) -> Command {
    let shared = shared(&woodlands);
    woodlands.mut_subcommands(|command| {
        let idle: Vec<_> = shared.iter().filter(|option| !has_effect(option, command.get_name())).cloned().collect();
        command.args(idle.into_iter().map(|option| option.hide(true)))
    })
}

/// For completions, which would offer a hidden option too.
pub fn absent_where_idle(woodlands: Command) -> Command {
    let shared = shared(&woodlands);
    woodlands.mut_args(|option| option.global(false)).mut_subcommands(|command| {
        let useful: Vec<_> = shared.iter().filter(|option| has_effect(option, command.get_name())).cloned().collect();
        command.args(useful.into_iter().map(|option| option.global(false)))
    })
}

/// Refuses a shared option that would have no effect on the command.
pub fn refuse_idle(woodlands: &Command, matches: &ArgMatches) -> Result<(), Failure> {
    let Some((command, matches)) = matches.subcommand() else { return Ok(()) };
    let is_headless = matches!(matches.try_get_one::<bool>("headless"), Ok(Some(true)));
    for option in shared(woodlands) {
        let name = option.get_id().as_str();
        let is_given = matches.value_source(name) == Some(ValueSource::CommandLine);
        // Any command can print an error, and `--color none` applies to that.
        let is_for_errors = name == "color" && matches.get_one::<Depth>(name) == Some(&Depth::None);
        if !is_given || is_for_errors {
            continue;
        }
        if !has_effect(&option, command) {
            return Err(Failure::Usage(format!("--{name} has no effect on `{command}`; leave it out")));
        }
        if is_headless && name != "tuning" {
            return Err(Failure::Usage(format!("--{name} has no effect on `{command} --headless`; leave it out")));
        }
    }
    Ok(())
}

/// Whether the arguments include `--color none`. This does not use clap, because clap's own errors must obey it too.
pub fn refuses_colour(words: &[OsString]) -> bool {
    let words: Vec<_> =
        words.iter().map(|word| word.to_str().unwrap_or_default()).take_while(|&it| it != "--").collect();
    let values = words.iter().enumerate().filter_map(|(at, &word)| match word {
        "--color" => words.get(at + 1).copied(),
        _ => word.strip_prefix("--color="),
    });
    values.into_iter().next_back().is_some_and(|depth| Depth::named(depth, false) == Some(Depth::None))
}

/// Refuses a call that names `-` for more than one input.
pub fn read_stdin_once(matches: &ArgMatches) -> Result<(), Failure> {
    let matches = matches.subcommand().map_or(matches, |(_, matches)| matches);
    let inputs = INPUTS.iter().filter_map(|id| matches.try_get_raw(id).ok()?).flatten();
    if inputs.filter(|&input| input == "-").count() > 1 {
        return Err(Failure::Usage("only one file can come from standard input".to_owned()));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::cli::Cli;

    fn is_accepted(line: &str) -> bool {
        let mut woodlands = hidden_where_idle(Cli::command());
        let words = ["woodlands"].into_iter().chain(line.split(' '));
        let matches = woodlands.try_get_matches_from_mut(words).expect(line);
        refuse_idle(&woodlands, &matches).is_ok()
    }

    #[test]
    fn an_option_with_effect_is_accepted_before_or_after_the_command() {
        for line in [
            "--mute --tuning a",
            "levels",
            "--tuning a check b",
            "--ascii play --mute --color 16",
            "export a -o b --picture glyphs",
            "host --headless --tuning a",
            "--color none verify a",
            "verify a --color none",
        ] {
            assert!(is_accepted(line), "{line}");
        }
    }

    #[test]
    fn an_option_without_effect_is_refused_before_or_after_the_command() {
        for line in [
            "--ascii levels",
            "levels --ascii",
            "--tuning a verify b",
            "resume --tuning a",
            "check a --color 16",
            "export a -o b --mute",
            "host --headless --picture glyphs",
        ] {
            assert!(!is_accepted(line), "{line}");
        }
    }
}
