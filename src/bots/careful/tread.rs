//! Chooses the careful bot's pace: running, walking, creeping backwards or standing still.

use crate::bots::counter::{DEADLY, Tread};
use crate::bots::counters;
use crate::bots::route::Tolls;
use crate::bots::senses::Senses;
use crate::bots::urge::Urge;
use crate::client::View;
use crate::grid::{Direction, Heading};

/// The most cautious pace that any counter asks for, unless there is a greater danger to run from.
pub fn choose(view: &View, senses: &Senses, urge: &Urge, tolls: &Tolls) -> Option<Tread> {
    let tread = senses.creatures.iter().filter_map(|it| (counters::to(it).tread)(it, view, urge.walk)).max()?;
    let stance = view.me().stance;
    let is_hunted = senses.hunter().is_some() && !stance.on_path && !stance.hiding;
    let is_swept = senses.howl.is_some_and(|howl| howl.is_charging);
    match tread {
        _ if stance.safe || stance.airborne || is_hunted || is_swept => None,
        // Walking is fast enough to get away from an attack.
        Tread::Creep | Tread::Freeze if tolls.of_circles(view.at()) >= DEADLY => Some(Tread::Walk),
        _ => Some(tread),
    }
}

pub fn set_pace(tread: Option<Tread>, urge: &mut Urge) {
    match tread {
        None => {}
        Some(Tread::Hurry) => urge.sprint = true,
        Some(Tread::Walk | Tread::Creep) => urge.sprint = false,
        Some(Tread::Freeze) => (urge.walk, urge.sprint) = (None, false),
    }
}

/// Walks backwards, which is silent. The bot moves only while both its present and its next gaze face away from the
/// walk. So it stands still to glance ahead, and no single change of gaze or walk makes a noise.
pub fn creep(view: &View, look: Option<Heading>, urge: &mut Urge) {
    let Some(look) = look else { return };
    let is_silent = |walk: &Direction, gaze: Heading| Heading::from(*walk).vector().dot(gaze.vector()) < 0;
    let must_stop_first = view.me().intent.walk.is_some_and(|walk| !is_silent(&walk, look));
    urge.look = Some(if must_stop_first { view.gaze() } else { look });
    urge.walk = urge.walk.filter(|walk| is_silent(walk, look) && is_silent(walk, view.gaze()));
}
