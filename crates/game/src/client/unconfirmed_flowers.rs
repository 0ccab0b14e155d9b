//! Hides lit flowers that the host may still move, so that a flower never appears to move in the light.
//!
//! The predicted light is ahead of the host's. A flower that it finds can keep moving until the host gets that gaze.

use std::collections::BTreeMap;

use woodlands_core::common::{EnemyState, Lantern, Property, TuningKey};
use woodlands_core::grid::{Point, Ticks};

use super::Client;
use crate::protocol::{Creature, NetworkId};

static ARMING: TuningKey<Ticks> = TuningKey::named("flower.arming");

/// The lit flowers that must not be shown yet.
#[derive(Clone, Debug, Default)]
pub struct UnconfirmedFlowers {
    /// In id order.
    hidden: Vec<NetworkId>,
    /// Where each of the other lit flowers is shown.
    shown: BTreeMap<NetworkId, Point>,
    /// Flowers that moved since they were last shown, with the tick in which that was noticed.
    displaced: BTreeMap<NetworkId, Ticks>,
}

impl UnconfirmedFlowers {
    pub fn hidden(&self) -> &[NetworkId] {
        &self.hidden
    }

    /// Recomputes the list for the light that is about to be shown.
    pub fn update(&mut self, client: &Client, lantern: &Lantern) {
        if !client.scenario.options().compensates_lag {
            return;
        }
        let replica = client.replica();
        let before = std::mem::take(&mut self.shown);
        let is_lit_by_friend = |at| client.other_lights().any(|lantern| lantern.shows(at));
        let flowers = replica.creatures.iter().filter(|it| it.kind.has(Property::FrozenByLight));
        let mut coming = None;
        self.hidden.clear();
        self.displaced.retain(|_, tick| *tick == replica.tick);
        for flower in flowers.filter(|it| lantern.shows(it.at) || is_lit_by_friend(it.at)) {
            // A burst of packets can contain a look away and back, with no frame drawn in between.
            if before.get(&flower.id).is_some_and(|&at| at != flower.at) {
                self.displaced.insert(flower.id, replica.tick);
            }
            let is_still = is_lit_by_friend(flower.at)
                || is_lit_in_time(flower, coming.get_or_insert_with(|| client.predicted_lanterns()), client);
            if is_still && !self.displaced.contains_key(&flower.id) {
                self.shown.insert(flower.id, flower.at);
            } else {
                self.hidden.push(flower.id);
            }
        }
    }
}

/// Whether the host will have the light on a flower before it can next move, and keep it there.
fn is_lit_in_time(flower: &Creature, lanterns: &[Lantern], client: &Client) -> bool {
    let arming = client.scenario.least(&ARMING);
    let still_for = match flower.state {
        EnemyState::Chasing | EnemyState::Attacking => Ticks(0),
        EnemyState::Arming => flower.since + arming - client.replica().tick,
        _ => arming,
    };
    lanterns.iter().skip(still_for.0 as usize).all(|lantern| lantern.shows(flower.at))
}
