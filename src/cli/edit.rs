//! `woodlands edit`: opens a level in the editor, or begins one.

use std::path::{Path, PathBuf};

use woodlands_core::level::BuiltIn;
use woodlands_ui::ui::{EditorScreen, StartScreen};

use super::Failure;
use super::display_args::DisplayArgs;
use super::game_args::open_tuning;

const EXAMPLES: &str = "\
Examples:
  woodlands edit mine.ron          opens it, or begins it if there is no such file
  woodlands edit the-long-stare    a copy of a built-in level, in your levels folder";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A level file, which need not exist yet, or the name of a built-in level to copy
    #[arg(value_name = "FILE")]
    file: PathBuf,
}

pub fn run(Args { file }: &Args, tuning: Option<&Path>, display: DisplayArgs) -> Result<(), Failure> {
    if file == Path::new("-") {
        return Err(Failure::Usage("the editor needs a file to save to, and cannot edit standard input".to_owned()));
    }
    if file.is_dir() {
        return Err(Failure::Usage(format!("{} is a folder; name one level's file in it", file.display())));
    }
    let built_in = file.to_str().and_then(BuiltIn::named).filter(|_| !file.exists());
    display.open(open_tuning(tuning)?, |context| {
        let editor = match built_in {
            Some(level) => EditorScreen::of_level(&level.origin(), context),
            None => EditorScreen::open(file, context),
        };
        Ok(StartScreen::Edit(Box::new(editor?)))
    })
}
