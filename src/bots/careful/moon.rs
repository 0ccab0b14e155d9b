//! How the careful bot uses moonlight.

use crate::bots::senses::Senses;
use crate::bots::urge::Urge;
use crate::client::View;
use crate::grid::{Ticks, Tile};
use crate::level::{Phase, Weather};
use crate::rules::EnemyKind::FlowerTrap;

/// One lantern cannot keep this many flowers in one chunk still.
const BED: usize = 4;
/// How many tiles before a flower bed it waits, and how long after moonrise it will still start to cross.
const BRINK: usize = 3;
const IN_TIME: Ticks = Ticks(40);

/// Closes the lantern while the moon is full, and crosses a flower bed only then.
pub fn heed(view: &View, senses: &Senses, urge: &mut Urge) {
    let Some(spell) = view.spell().filter(|_| view.weather() == Some(Weather::Moon)) else { return };
    urge.dark |= spell.phase == Phase::Full;
    if senses.howl.is_some() || urge.walk.is_none() {
        return;
    }
    let is_in_time = spell.phase == Phase::Full && view.now() < spell.since + IN_TIME;
    if is_a_bed(view, senses, view.at().tile()) {
        urge.sprint |= spell.holds();
    } else if !is_in_time && view.footprints().take(BRINK).any(|tile| is_a_bed(view, senses, tile)) {
        urge.walk = None;
    }
}

fn is_a_bed(view: &View, senses: &Senses, tile: Tile) -> bool {
    let Some((bounds, _)) = view.regions().find(|(bounds, _)| bounds.contains(tile)) else { return false };
    senses.creatures.iter().filter(|it| it.kind() == FlowerTrap && bounds.contains(it.at().tile())).count() >= BED
}
