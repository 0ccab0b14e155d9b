//! Chooses the careful bot's pace: running, walking, creeping backwards or standing still.

use woodlands_core::grid::{Direction, Heading};

use crate::bots::counter::{BotPace, DEADLY};
use crate::bots::counters;
use crate::bots::intent::BotIntent;
use crate::bots::pathfinding::TileCosts;
use crate::bots::perception::Perception;
use crate::client::View;

/// The most cautious pace that any counter asks for, unless there is a greater danger to run from.
pub fn choose(view: &View, perception: &Perception, intent: &BotIntent, costs: &TileCosts) -> Option<BotPace> {
    let pace = perception.creatures.iter().filter_map(|it| (counters::of(it).pace)(it, view, intent.walk)).max()?;
    let stance = view.me().stance;
    let is_hunted = perception.hunter().is_some() && !stance.on_path && !stance.hiding;
    let is_swept = perception.howl.is_some_and(|howl| howl.is_charging);
    match pace {
        _ if stance.safe || stance.airborne || is_hunted || is_swept => None,
        // Walking is fast enough to get away from an attack.
        BotPace::Creep | BotPace::Freeze if costs.hazard_cost(view.at()) >= DEADLY => Some(BotPace::Walk),
        _ => Some(pace),
    }
}

pub fn set_pace(pace: Option<BotPace>, intent: &mut BotIntent) {
    match pace {
        None => {}
        Some(BotPace::Hurry) => intent.sprint = true,
        Some(BotPace::Walk | BotPace::Creep) => intent.sprint = false,
        Some(BotPace::Freeze) => (intent.walk, intent.sprint) = (None, false),
    }
}

/// Walks backwards, which is silent. The bot moves only while both its present and its next gaze face away from the
/// walk. So it stands still to glance ahead, and no single change of gaze or walk makes a noise.
pub fn creep(view: &View, look: Option<Heading>, intent: &mut BotIntent) {
    let Some(look) = look else { return };
    let is_silent = |walk: &Direction, gaze: Heading| Heading::from(*walk).vector().dot(gaze.vector()) < 0;
    let must_stop_first = view.me().intent.walk.is_some_and(|walk| !is_silent(&walk, look));
    intent.look = Some(if must_stop_first { view.gaze() } else { look });
    intent.walk = intent.walk.filter(|walk| is_silent(walk, look) && is_silent(walk, view.gaze()));
}
