//! Builds a player's [`GameResult`].

use woodlands_core::level::Level;
use woodlands_game::client::View;
use woodlands_game::protocol::{GameResult, Played, RoadPosition};

use woodlands_session::session::SessionInfo;

/// `None` until the game has ended for the player whose view this is.
pub fn result_for(view: &View, info: &SessionInfo, level: &Level) -> Option<GameResult> {
    let ending = view.me().ending?;
    let trail = &view.map().trail;
    let along = trail.along(trail.nearest(view.me().at.tile()));
    Some(GameResult {
        game: info.game_info(),
        played: played(info, level),
        seed: info.seed,
        difficulty: info.difficulty,
        takes_turns: info.takes_turns,
        is_slowed: info.is_slowed,
        together: view.options().is_party,
        earns_unlocks: info.origin.as_ref().is_some_and(|origin| !origin.is_users()),
        ending,
        ticks: view.tick() + 1,
        legs_unhurt: view.hud().scorecard().legs_unhurt(),
        oil: view.oil().unwrap_or(0),
        at: RoadPosition { leg: view.road().taken.len(), percent: view.fraction_of_trail(along).percent() },
        is_in_last_leg: view.options().has_legs && view.current_leg().ways.is_empty(),
    })
}

fn played(info: &SessionInfo, level: &Level) -> Played {
    match &info.origin {
        Some(origin) if !origin.is_generated() && !info.together => Played::Level(origin.key_of(level)),
        // A party sets a best time only where nobody could alone. Its guests have no need of the host's file names.
        Some(origin) if !origin.is_generated() && level.plan().min_players > 1 => {
            let key = origin.key_of(level);
            Played::Level(key[key.rfind('#').unwrap_or(0)..].to_owned())
        }
        Some(origin) if info.is_scored() && origin.is_night() => {
            Played::Night { outfit: origin.loadout(), is_daily: origin.is_daily() }
        }
        Some(origin) if info.is_scored() => Played::OldForest { is_daily: origin.is_daily() },
        _ => Played::Other,
    }
}
