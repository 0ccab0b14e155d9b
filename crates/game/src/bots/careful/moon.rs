//! How the careful bot uses moonlight.

use woodlands_core::common::Property;
use woodlands_core::grid::{Ticks, Tile};
use woodlands_core::level::{Weather, WeatherPhase};

use crate::bots::intent::BotIntent;
use crate::bots::perception::Perception;
use crate::client::View;

/// One lantern cannot keep this many flowers in one chunk still.
const FLOWERS_IN_A_BED: usize = 4;
/// How many tiles before a flower bed it waits, and how long after moonrise it will still start to cross.
const WAIT_DISTANCE: usize = 3;
const START_WINDOW: Ticks = Ticks(40);

/// Closes the lantern while the moon is full, and crosses a flower bed only then.
pub fn adjust_for_moon(view: &View, perception: &Perception, intent: &mut BotIntent) {
    let Some(spell) = view.weather_phase().filter(|_| view.weather() == Some(Weather::Moon)) else { return };
    intent.dark |= spell.phase == WeatherPhase::Full;
    if perception.howl.is_some() || intent.walk.is_none() {
        return;
    }
    let is_in_time = spell.phase == WeatherPhase::Full && view.now() < spell.since + START_WINDOW;
    if is_flower_bed(view, perception, view.at().tile()) {
        intent.sprint |= spell.is_active();
    } else if !is_in_time && view.footprints().take(WAIT_DISTANCE).any(|tile| is_flower_bed(view, perception, tile)) {
        intent.walk = None;
    }
}

fn is_flower_bed(view: &View, perception: &Perception, tile: Tile) -> bool {
    let Some((bounds, _)) = view.regions().find(|(bounds, _)| bounds.contains(tile)) else { return false };
    perception
        .creatures
        .iter()
        .filter(|it| it.kind().has(Property::FrozenByLight) && bounds.contains(it.at().tile()))
        .count()
        >= FLOWERS_IN_A_BED
}
