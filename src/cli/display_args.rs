//! The display options, and opening the game in the terminal with them.

use std::io::{self, IsTerminal};

use woodlands_core::parse::Source;
use woodlands_output::render::theme::{Depth, Display};
use woodlands_party::profile::{Folders, Picture, Settings};
use woodlands_ui::ui::{self, Context, Speaker, StartScreen};

use super::choices::Choice;
use super::{Failure, output};

/// How the game is shown.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct DisplayArgs {
    /// How many colours to use [default: what the terminal says it has]
    #[arg(long, global = true, value_name = "DEPTH", value_parser = Depth::parser(), display_order = 101)]
    color: Option<Depth>,

    /// Write only 7-bit characters [default outside UTF-8 locales]
    #[arg(long, global = true, display_order = 102)]
    ascii: bool,

    /// Use line and block glyphs, whatever the locale
    #[arg(long, global = true, conflicts_with = "ascii", display_order = 102)]
    no_ascii: bool,

    /// How to draw the woods [default: the best that the terminal can show]
    #[arg(long, global = true, value_parser = Picture::parser(), display_order = 103)]
    pub picture: Option<Picture>,

    /// Play no sound [default in an SSH login]
    #[arg(long, global = true, display_order = 104)]
    mute: bool,
}

impl DisplayArgs {
    /// Runs the game in the terminal. If there is no terminal, `opening` is not called, so no file is touched.
    pub fn open(
        self,
        tuning: Option<Source>,
        opening: impl FnOnce(&Context) -> Result<StartScreen, Failure>,
    ) -> Result<(), Failure> {
        let folders = Folders::find();
        let settings = Settings::load(&folders.settings())?;
        if !io::stdout().is_terminal() {
            let cause = "this needs a terminal, and standard output is not one; `woodlands sim` runs a game without";
            return Err(Failure::Usage(cause.to_owned()));
        }
        let detected = Display::detect_with_tmux(|name| std::env::var(name).ok(), &tmux_features().unwrap_or_default());
        let picture =
            if self.color.is_some_and(|depth| depth < Depth::True) { Some(Picture::Glyphs) } else { self.picture };
        let force_ascii = (self.ascii || self.no_ascii).then_some(self.ascii);
        let display = Display { picture, depth: self.color.unwrap_or(detected.depth), force_ascii, ..detected };
        let speaker = Speaker::of_system(self.mute, |name| std::env::var_os(name).is_some_and(|it| !it.is_empty()));
        let context = Context::new(folders, settings, display, tuning).with_speaker(speaker);
        let opening = opening(&context)?;
        let shown = ui::run(context, opening);
        let report = shown.map_err(|error| Failure::Other(format!("cannot use the terminal: {error}")))?;
        report.warning.iter().for_each(|warning| output::warn(warning));
        for line in &report.to_share {
            // The terminal may have closed. That is not a failure, because the score is already saved.
            output::print(format!("{line}\n")).ok();
        }
        match report.bye {
            Some(why) if report.has_failed() => return Err(Failure::Other(why.to_string())),
            Some(why) => output::note(&why.to_string()),
            None => {}
        }
        Ok(())
    }
}

/// Asks tmux, if the game runs in it, what its terminal can do. The environment does not say.
fn tmux_features() -> Option<String> {
    std::env::var_os("TMUX").filter(|socket| !socket.is_empty())?;
    let asked = std::process::Command::new("tmux").args(["display-message", "-p", "#{client_termfeatures}"]).output();
    String::from_utf8(asked.ok()?.stdout).ok()
}
