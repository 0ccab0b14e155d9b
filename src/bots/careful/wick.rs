//! When a careful player shuts the lantern.

use crate::bots::counter::Want;
use crate::bots::counters;
use crate::bots::senses::Senses;
use crate::client::View;

pub fn wants_dark(view: &View, senses: &Senses) -> bool {
    let wants = senses.creatures.iter().filter_map(|it| (counters::to(it).light)(it, view));
    wants.max() == Some(Want::Dark) && senses.to_watch.is_empty()
}
