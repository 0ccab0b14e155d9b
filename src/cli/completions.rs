//! `woodlands completions`: prints a shell's completion script.

use clap_complete::Shell;

use super::{Failure, output};

const EXAMPLES: &str = "\
Examples:
  source <(woodlands completions bash)
  woodlands completions fish > ~/.config/fish/completions/woodlands.fish";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to complete for
    shell: Shell,
}

pub fn run(args: &Args, mut woodlands: clap::Command) -> Result<(), Failure> {
    // `generate` panics if it cannot write, as on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut woodlands, "woodlands", &mut script);
    output::print(script)
}
