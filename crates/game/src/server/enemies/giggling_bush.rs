//! The `GigglingBush` either kills or gives an item. A player cannot tell which until it acts.

use std::collections::BTreeSet;

use woodlands_core::common::GroundItems;

use crate::server::prelude::*;

tags! { IsGigglingBush }
components! { GiftsFrom }

/// The bushes that have given a player a gift.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GiftsFrom(pub BTreeSet<NetworkId>);

#[derive(Clone, Deserialize)]
struct Numbers {
    lethal: Ratio,
    wake: Studs,
    giggle: Ticks,
    window: Ticks,
    reach: Studs,
    cooldown: Ticks,
}

#[derive(Clone)]
pub struct GigglingBush(Numbers);

impl Species for GigglingBush {
    fn new(tuning: &Tuning) -> Self {
        Self(tuning.section("bush"))
    }

    fn active_within(&self) -> Option<Studs> {
        Some(self.0.wake)
    }

    fn init(&self, bush: &NewEnemy) {
        let mut dice = bush.game.dice("bushes", bush.placed.map_or(0, |(index, _)| index as u64));
        let rolls_lethal = dice.below(Ratio::ONE.0 as usize) < self.0.lethal.0 as usize;
        bush.insert(IsGigglingBush);
        if bush.variant(|placed| placed.enemy.lethal).unwrap_or(rolls_lethal) {
            bush.insert(IsLethal(None));
        }
    }
}

type Gifts<'a> = (LazyWrite<'a, GiftsFrom>, LazyWrite<'a, Pockets>, Lazy<'a, Write<'a, GroundItems>>);

impl<'a> System<'a> for GigglingBush {
    type SystemData = Turns<'a, IsGigglingBush, Gifts<'a>>;

    fn run(&mut self, bushes: Self::SystemData) {
        bushes.each(|bush, world, gifts| act(bush, world, gifts, &self.0));
    }
}

fn act(bush: &mut Actor, world: &mut EnemyWorld, gifts: &mut Gifts, numbers: &Numbers) {
    match bush.state() {
        Idle if !world.prey_within(numbers.wake, bush.at()).is_empty() => bush.enter(Giggling),
        Giggling if bush.has_waited(numbers.giggle) => {
            bush.enter(Attacking);
            bush.set_touch(Some(Touch { reach: numbers.reach, spares: Spared::Nobody }));
        }
        Attacking if bush.has_waited(numbers.window) => {
            bush.enter(if bush.is_lethal() { Cooldown } else { Spent });
            bush.set_touch(None);
        }
        Cooldown if bush.has_waited(numbers.cooldown) => bush.enter(Idle),
        _ => {}
    }
    if bush.state() == Attacking && !bush.is_lethal() {
        hand_out_gifts(bush, world, gifts, numbers);
    }
}

/// Gives one gift to each player in reach. If their pockets are full, the gift is left on the bush.
fn hand_out_gifts(bush: &Actor, world: &mut EnemyWorld, (given, pockets, ground): &mut Gifts, numbers: &Numbers) {
    let Some(gift) = world.game.random_item("gifts", bush.id.0.into()) else { return };
    let in_reach: Vec<Prey> = world.standing_players().filter(|prey| bush.is_within(numbers.reach, prey.at)).collect();
    for Prey { player, .. } in in_reach {
        let GiftsFrom(mut givers) = given.remove(player.entity).unwrap_or_default();
        if givers.insert(bush.id) && !pockets[player].put(gift, world.outbox.to(player)) {
            world.outbox.lay(ground, bush.at().tile(), Some(gift));
        }
        insert(given, player.entity, GiftsFrom(givers));
    }
}
