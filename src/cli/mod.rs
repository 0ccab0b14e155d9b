//! The command line. Results go to standard output, and everything else to standard error.

mod add_level;
mod check;
mod choices;
mod completions;
mod display_args;
mod edit;
mod export;
mod failure;
mod game_args;
mod generate;
mod host;
mod join;
mod level_arg;
mod levels;
mod output;
mod overwrite_guard;
mod pack;
mod play;
mod race;
mod replay;
mod resume;
mod scores;
mod session_args;
mod sessions;
mod shared_options;
mod signals;
mod sim;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser};
use failure::Failure;
use woodlands_ui::ui::StartScreen;

const EXAMPLES: &str = "\
Examples:
  woodlands                       the title menu
  woodlands play the-long-stare
  woodlands host                  with friends
  woodlands sim the-long-stare --script walk.ron --trace -

Exit status: 0 done (also when the player died), 1 a bad file or a failed check or connection, 2 a wrong call.";

#[derive(Debug, Parser)]
#[command(name = "woodlands", version, about, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Subcommand>,

    /// Change numbers, items and boons, from a file such as `(flower: (speed: 12))`
    #[arg(long, global = true, value_name = "FILE", display_order = 100)]
    tuning: Option<PathBuf>,

    #[command(flatten)]
    display: display_args::DisplayArgs,
}

#[derive(Debug, clap::Subcommand)]
// Only the command that was asked for has its options built.
#[command(defer = true)]
enum Subcommand {
    /// Go straight to the woods
    Play(play::Args),
    /// Play with up to three friends, who need only `ssh`
    Host(host::Args),
    /// Join a friend who is hosting
    Join(join::Args),
    /// Go on with an unfinished game
    Resume(resume::Args),
    /// Watch a recorded game
    Replay(replay::Args),
    /// Play a recorded game's level again, beside its player's ghost
    Race(race::Args),
    /// List the best nights, or add friends' sessions to them
    Scores(scores::Args),
    /// List the recorded games, newest first, or delete some
    Sessions(sessions::Args),
    /// Check that sessions are whole, and that they run the same again
    Verify(verify::Args),
    /// Write a session as a video, a picture, a GIF, an asciicast, a WAV, JSON lines or its level
    Export(export::Args),
    /// List the levels and packs, or install one
    Levels(levels::Args),
    /// Write a pack's folder as one file to send
    Pack(pack::Args),
    /// Make or change a level in the editor
    Edit(edit::Args),
    /// Find a level's mistakes, and whether it can be won
    Check(check::Args),
    /// Write the level of a night
    Gen(generate::Args),
    /// Run a game from scripts or with a bot, without a terminal
    Sim(sim::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
}

/// Runs the command that the process was started with.
#[must_use]
pub fn main() -> ExitCode {
    signals::survive_file_size_limit();
    let done = parse().and_then(run);
    done.inspect_err(Failure::report).map_or_else(|failure| failure.status(), |()| ExitCode::SUCCESS)
}

/// Exits for `--help`, and for a call that cannot be parsed.
fn parse() -> Result<Cli, Failure> {
    let words: Vec<_> = std::env::args_os().collect();
    let mut woodlands = shared_options::hidden_where_idle(Cli::command());
    if shared_options::refuses_colour(&words) {
        Failure::disable_colour();
        woodlands = woodlands.color(ColorChoice::Never);
    }
    let matches = woodlands.try_get_matches_from_mut(words).unwrap_or_else(|error| error.exit());
    shared_options::refuse_idle(&woodlands, &matches)?;
    shared_options::read_stdin_once(&matches)?;
    Cli::from_arg_matches(&matches).map_err(|error| Failure::Usage(error.to_string()))
}

fn run(Cli { command, tuning, display }: Cli) -> Result<(), Failure> {
    let tuning = tuning.as_deref();
    match command {
        None => game_args::open_tuning(tuning).and_then(|tuning| display.open(tuning, |_| Ok(StartScreen::Title))),
        Some(Subcommand::Play(args)) => play::run(&args, tuning, display),
        Some(Subcommand::Host(args)) => host::run(&args, tuning, display),
        Some(Subcommand::Join(args)) => join::run(&args, display),
        Some(Subcommand::Resume(args)) => resume::run(&args, display),
        Some(Subcommand::Replay(args)) => replay::run(&args, display),
        Some(Subcommand::Race(args)) => race::run(&args, display),
        Some(Subcommand::Scores(args)) => scores::run(&args),
        Some(Subcommand::Sessions(args)) => sessions::run(&args),
        Some(Subcommand::Verify(args)) => verify::run(&args),
        Some(Subcommand::Export(args)) => export::run(&args, display.picture),
        Some(Subcommand::Levels(args)) => levels::run(&args),
        Some(Subcommand::Pack(args)) => pack::run(&args),
        Some(Subcommand::Edit(args)) => edit::run(&args, tuning, display),
        Some(Subcommand::Check(args)) => check::run(&args, tuning),
        Some(Subcommand::Gen(args)) => generate::run(&args),
        Some(Subcommand::Sim(args)) => sim::run(&args, tuning),
        Some(Subcommand::Completions(args)) => {
            completions::run(&args, shared_options::absent_where_idle(Cli::command()))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commands_own_help_has_the_summary_that_the_list_of_commands_gives() {
        let summaries = |woodlands: &clap::Command| -> Vec<_> {
            let commands = woodlands.get_subcommands().filter(|command| command.get_name() != "help");
            commands.map(|command| command.get_about().unwrap().to_string()).collect()
        };
        let mut woodlands = Cli::command();
        let listed = summaries(&woodlands);
        woodlands.build();
        assert_eq!(summaries(&woodlands), listed);
    }
}
