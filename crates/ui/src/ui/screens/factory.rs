//! Builds the screen that a [`Destination`] names, or an error page if that fails.

use std::path::{Path, PathBuf};

use woodlands_core::level::Origin;
use woodlands_game::server::Setup;
use woodlands_host::host::{Host, Race, ResumedGame};
use woodlands_party::party::{GameChoice, personal_name};
use woodlands_session::session::{Session, SessionError, SessionInfo};

use super::lobby::LobbyScreen;
use super::play::PlayScreen;
use super::replay_viewer::unreadable;
use super::seat_offer::SeatOfferScreen;
use super::spoiler_warning::SpoilerWarning;
use super::text_page::{TextPage, sentence};
use super::{Destination, NewGame, ReplayViewer, Screen};
use crate::ui::Context;
use crate::ui::local_game::LocalGame;
use crate::ui::party_host::HostingPlan;

pub fn open(destination: Destination, context: &mut Context) -> Box<dyn Screen> {
    match destination {
        Destination::Level { origin, difficulty, takes_turns } => {
            let seed = origin.seed_for(|kind| context.known_creatures.has_met(kind));
            match Setup::of(&origin, seed, difficulty, context.tuning.as_ref()) {
                Ok(setup) => start_local_game(NewGame { setup, origin: Some(origin), takes_turns }, false, context),
                Err(report) => Box::new(TextPage::new("This level cannot be played", &report.to_string())),
            }
        }
        Destination::Game(new_game) => start_local_game(new_game, false, context),
        Destination::Practice(new_game) => start_local_game(new_game, true, context),
        Destination::Race(race) => start_race(race, context),
        Destination::RaceAgainst { session, others } => match race_against(&session, &others, context) {
            Ok(race) => start_race(race, context),
            Err(error) => Box::new(TextPage::new("This game cannot be raced", &sentence(&error.cause.to_string()))),
        },
        Destination::Saved(path) if Session::open(&path).is_ok_and(|it| it.info().needs_hosting()) => {
            open(Destination::HostParty(GameChoice::Saved(path)), context)
        }
        Destination::HostParty(choice) => {
            match (context.party.start_hosting)(HostingPlan::with_default_port(choice), &context.folders) {
                Ok(party_host) => open(Destination::OwnParty(Box::new(party_host)), context),
                Err(why) => Box::new(TextPage::new("This game cannot be hosted", &sentence(&why))),
            }
        }
        Destination::OwnParty(party_host) => {
            let name = Some(context.own_name()).filter(|name| !name.is_empty()).unwrap_or_else(|| "Host".to_owned());
            open(
                Destination::JoinedParty(Box::new(context.party.host.insert(*party_host).join_as_host(&name))),
                context,
            )
        }
        Destination::JoinedParty(party_client) => {
            context.party.client = Some(*party_client);
            Box::new(LobbyScreen::new(false, context))
        }
        Destination::Lobby => Box::new(LobbyScreen::new(true, context)),
        Destination::Saved(path) => match Host::resume(&path, &context.folders.sessions()) {
            Ok(resumed) => PlayScreen::continuing(resumed, context),
            Err(error) => Box::new(TextPage::new("This game cannot be resumed", &error.to_string())),
        },
        Destination::Continued(resumed) => PlayScreen::continuing(*resumed, context),
        Destination::BestMoment(path, player) => Session::open(path)
            .and_then(|session| ReplayViewer::at_best_moment(&session, player, context))
            .unwrap_or_else(|error| unreadable(&error)),
        Destination::Replay(path) => Session::open(path)
            .map_or_else(|error| unreadable(&error), |session| ReplayViewer::open(&session, 0, context)),
    }
}

fn race_against(session: &Path, others: &[PathBuf], context: &Context) -> Result<NewGame, SessionError> {
    let mut race = Race::against(&Session::open(session)?)?;
    for other in others {
        // The player did not choose these, so one that is gone, or is another release's night, is just left out.
        Session::open(other).and_then(|other| race.add(&other)).ok();
    }
    Ok(NewGame::race(race, context.settings.turns))
}

fn start_race(race: NewGame, context: &mut Context) -> Box<dyn Screen> {
    if !context.progress().is_first_try_today(&SessionInfo::new(&race.setup, race.origin.clone()).game_info()) {
        return start_local_game(race, true, context);
    }
    let difficulty = Some(race.setup.difficulty);
    let night = Destination::Level { origin: Origin::DailyNight, difficulty, takes_turns: race.takes_turns };
    let cost = "A race is practice, and only your first try at today's night counts.";
    Box::new(SpoilerWarning::new(cost, night, Destination::Practice(race)))
}

/// Starts hosting a single-player game, and returns its play screen. If the level needs more players, it offers bots.
fn start_local_game(new_game: NewGame, is_practice: bool, context: &mut Context) -> Box<dyn Screen> {
    if new_game.setup.missing_players() > 0 {
        return Box::new(SeatOfferScreen::new(new_game, is_practice));
    }
    let mut info = context.progress().new_game_info(&new_game.setup, new_game.origin.clone(), is_practice);
    info.takes_turns = new_game.takes_turns;
    info.player_name = personal_name(&context.own_name()).unwrap_or_default();
    info.has_bots = new_game.setup.together;
    let mut host = Host::new(new_game.setup, info);
    host.record_once_played(context.folders.sessions());
    LocalGame::prepare(&mut host);
    let screen = PlayScreen::continuing(ResumedGame { host, note: None }, context);
    if let Some(game) = &mut context.local_game {
        game.origin = new_game.origin;
    }
    screen
}
