//! Expires items in use, and applies the effects of items and boons to creatures.

use crate::server::prelude::*;

pub struct WearOff;

#[derive(SystemData)]
pub struct WearOffData<'a>(Read<'a, Party>, Belongings<'a>);

fn has_run_out(charms: &Charms, now: Ticks) -> bool {
    charms.items.iter().any(|&(_, until)| now >= until)
}

impl<'a> Occasional<'a> for WearOffData<'a> {
    type Check = (ReadExpect<'a, GameContext>, ReadStorage<'a, Charms>);

    fn is_due((game, charms): Self::Check) -> bool {
        charms.as_slice().iter().any(|charms| has_run_out(charms, game.now))
    }
}

impl<'a> System<'a> for WearOff {
    type SystemData = IfDue<WearOffData<'a>>;

    fn run(&mut self, IfDue(data): Self::SystemData) {
        let Some(WearOffData(party, mut belongings)) = data else { return };
        let now = belongings.game.now;
        for player in party.all() {
            if has_run_out(&belongings.charms[player], now) {
                belongings.charms[player].items.retain(|&(_, until)| now < until);
                belongings.review_traits(player);
            }
        }
    }
}

/// Applies each pending effect to the hostile creatures near it, as their species defines.
pub struct Subdue;

#[derive(SystemData)]
pub struct SubdueData<'a> {
    game: ReadExpect<'a, GameContext>,
    species: ReadExpect<'a, AllSpecies>,
    effects: Write<'a, EffectsCast>,
    roster: Write<'a, Roster>,
    kinds: ReadStorage<'a, EnemyType>,
    hostile: ReadStorage<'a, IsHostile>,
    threads: ReadStorage<'a, Thread>,
    lives: Lives<'a>,
}

impl<'a> Occasional<'a> for SubdueData<'a> {
    type Check = Read<'a, EffectsCast>;

    fn is_due(effects: Self::Check) -> bool {
        !effects.0.is_empty()
    }
}

impl<'a> System<'a> for Subdue {
    type SystemData = IfDue<SubdueData<'a>>;

    fn run(&mut self, IfDue(data): Self::SystemData) {
        let Some(SubdueData { game, species, mut effects, mut roster, kinds, hostile, threads, mut lives }) = data
        else {
            return;
        };
        roster.must_wake = true;
        for (effect, at) in effects.0.drain(..) {
            for &(_, entity) in roster.awake.iter().filter(|&&(_, entity)| hostile.contains(entity)) {
                if let Some((kind, life)) = kinds.get(entity).zip(lives.get(entity))
                    && let Some(Subdual { radius, state, rest }) = species.of(kind.0).subdued_by(effect, life.state)
                    && threads.get(entity).map_or(life.at, |thread| thread.0.nearest(at)).is_within(radius, at)
                {
                    let subdued = Life { state, since: game.now, cooldown_until: game.now + rest, ..life };
                    lives.update(entity, life, subdued);
                }
            }
        }
    }
}
