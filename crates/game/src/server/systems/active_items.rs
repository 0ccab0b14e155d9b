//! Expires items in use, and applies the effects of items and boons to creatures.

use woodlands_core::grid::Segment;

use crate::server::prelude::*;

pub struct ExpireItems;

#[derive(SystemData)]
pub struct ExpiryData<'a>(Read<'a, Party>, Inventory<'a>);

fn has_run_out(modifiers: &Modifiers, now: Ticks) -> bool {
    modifiers.items.iter().any(|&(_, until)| now >= until)
}

impl<'a> Skippable<'a> for ExpiryData<'a> {
    type Check = (ReadExpect<'a, GameContext>, ReadStorage<'a, Modifiers>);

    fn is_due((game, modifiers): Self::Check) -> bool {
        modifiers.as_slice().iter().any(|modifiers| has_run_out(modifiers, game.now))
    }
}

impl<'a> System<'a> for ExpireItems {
    type SystemData = IfDue<ExpiryData<'a>>;

    fn run(&mut self, IfDue(data): Self::SystemData) {
        let Some(ExpiryData(party, mut inventory)) = data else { return };
        let now = inventory.game.now;
        for player in party.all() {
            if has_run_out(&inventory.modifiers[player], now) {
                inventory.modifiers[player].items.retain(|&(_, until)| now < until);
                inventory.update_stats(player);
            }
        }
    }
}

/// Applies each pending effect to the hostile creatures near it, as their species defines.
pub struct AffectCreatures;

#[derive(SystemData)]
pub struct AffectData<'a> {
    game: ReadExpect<'a, GameContext>,
    species: ReadExpect<'a, AllSpecies>,
    effects: Write<'a, PendingEffects>,
    registry: Write<'a, EntityRegistry>,
    kinds: ReadStorage<'a, EnemyType>,
    hostile: ReadStorage<'a, IsHostile>,
    threads: ReadStorage<'a, Thread>,
    statuses: EnemyStatuses<'a>,
}

impl<'a> Skippable<'a> for AffectData<'a> {
    type Check = Read<'a, PendingEffects>;

    fn is_due(effects: Self::Check) -> bool {
        !effects.0.is_empty()
    }
}

impl<'a> System<'a> for AffectCreatures {
    type SystemData = IfDue<AffectData<'a>>;

    fn run(&mut self, IfDue(data): Self::SystemData) {
        let Some(AffectData { game, species, mut effects, mut registry, kinds, hostile, threads, mut statuses }) = data
        else {
            return;
        };
        registry.needs_wake_check = true;
        // An effect that lands in many places at once is applied in one pass.
        for alike in std::mem::take(&mut effects.0).chunk_by(|one, next| one.0 == next.0) {
            let (effect, _) = &alike[0];
            let places: PointIndex<()> = alike.iter().map(|&(_, at)| (at, ())).collect();
            for &(id, entity) in registry.awake.iter().filter(|&&(_, entity)| hostile.contains(entity)) {
                if let Some((kind, status)) = kinds.get(entity).zip(statuses.get(entity))
                    && let Some(EffectOutcome { radius, state, rest }) =
                        species.of(kind.0, registry.variant_of(id)).when_affected_by(effect, status.state)
                    && let extent = threads.get(entity).map_or(Segment(status.at, status.at), |thread| thread.0)
                    && places.first_beside(radius, extent).is_some()
                {
                    let subdued = EnemyStatus { state, since: game.now, cooldown_until: game.now + rest, ..status };
                    statuses.update(entity, status, subdued);
                }
            }
        }
    }
}
