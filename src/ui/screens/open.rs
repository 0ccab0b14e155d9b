//! Builds the screen that a [`Destination`] names, or an error page if that fails.

use super::lobby::LobbyScreen;
use super::play::Play;
use super::text_page::{TextPage, sentence};
use super::viewer::unreadable;
use super::{Destination, NewGame, Screen, Viewer};
use crate::host::{Continued, Host};
use crate::party::GameChoice;
use crate::server::Setup;
use crate::session::Session;
use crate::ui::Context;
use crate::ui::leadership::HostingPlan;

pub fn open(destination: Destination, context: &mut Context) -> Box<dyn Screen> {
    match destination {
        Destination::Level { origin, difficulty, takes_turns } => {
            match Setup::of(&origin, origin.fresh_seed(), difficulty, context.tuning.as_ref()) {
                Ok(setup) => begin(NewGame { setup, origin: Some(origin), takes_turns }, false, context),
                Err(report) => Box::new(TextPage::new("This level cannot be played", &report.to_string())),
            }
        }
        Destination::Game(new_game) => begin(new_game, false, context),
        Destination::Practice(new_game) => begin(new_game, true, context),
        Destination::Saved(path)
            if Session::open(&path).is_ok_and(|it| it.about().together && it.about().guest.is_none()) =>
        {
            open(Destination::Hosting(GameChoice::Saved(path)), context)
        }
        Destination::Hosting(choice) => match (context.host_party)(HostingPlan::usual(choice), &context.folders) {
            Ok(leadership) => open(Destination::Leading(Box::new(leadership)), context),
            Err(why) => Box::new(TextPage::new("This game cannot be hosted", &sentence(&why))),
        },
        Destination::Leading(leadership) => {
            let name = context.own_name();
            open(Destination::Party(Box::new(context.leadership.insert(*leadership).sit_down(&name))), context)
        }
        Destination::Party(membership) => {
            context.membership = Some(*membership);
            Box::new(LobbyScreen::new(false, context))
        }
        Destination::Lobby => Box::new(LobbyScreen::new(true, context)),
        Destination::Saved(path) => match Host::resume(&path, &context.folders.sessions()) {
            Ok(continued) => Play::continuing(continued, context),
            Err(error) => Box::new(TextPage::new("This game cannot be continued", &error.to_string())),
        },
        Destination::Hosted(continued) => Play::continuing(*continued, context),
        Destination::Replay(path) => {
            Session::open(path).map_or_else(|error| unreadable(&error), |session| Viewer::open(&session, 0, context))
        }
    }
}

/// Starts hosting a single-player game, and returns its play screen.
fn begin(new_game: NewGame, is_practice: bool, context: &mut Context) -> Box<dyn Screen> {
    let about = new_game.about(is_practice || !new_game.is_within(&context.progress().earned));
    let mut host = Host::new(new_game.setup, about);
    host.record_once_played(context.folders.sessions());
    // Run one tick, so that creatures in the light are visible before time starts.
    host.tick();
    Play::continuing(Continued { host, note: None }, context)
}
