//! Applies lethal contact and the tick's wounds, and ends a solo game on death or escape.

use crate::protocol::Outcome;
use crate::server::prelude::*;

pub struct DealDamage;

#[derive(SystemData)]
pub struct DamageData<'a> {
    game: ReadExpect<'a, GameContext>,
    outbox: Write<'a, Outbox>,
    health: WriteStorage<'a, Health>,
    wounds: WriteStorage<'a, Wounds>,
    positions: ReadStorage<'a, Position>,
    stances: ReadStorage<'a, Stance>,
    held: ReadStorage<'a, Held>,
    journeys: ReadStorage<'a, Journey>,
    flames: LazyRead<'a, Flame>,
    stats: LazyRead<'a, Stats>,
    records: LazyWrite<'a, PartyRecord>,
    lethal: ReadStorage<'a, IsLethal>,
    awake: ReadStorage<'a, IsAwake>,
    ids: ReadStorage<'a, NetworkId>,
    kinds: ReadStorage<'a, EnemyType>,
}

impl<'a> Skippable<'a> for DamageData<'a> {
    type Check = (
        (ReadExpect<'a, GameContext>, Read<'a, Party>, Read<'a, EntityRegistry>),
        (ReadStorage<'a, Position>, ReadStorage<'a, Wounds>, ReadStorage<'a, Health>, ReadStorage<'a, IsLethal>),
    );

    fn is_due(((game, party, registry), (positions, wounds, health, lethal)): Self::Check) -> bool {
        party.standing().any(|player| {
            !wounds[player].0.is_empty() || health[player].0 == 0 || game.escapes(player.id, positions[player].0)
        }) || registry.awake.iter().any(|&(_, entity)| lethal.get(entity).is_some_and(|it| it.0.is_some()))
    }
}

impl<'a> System<'a> for DealDamage {
    type SystemData = (IfDue<DamageData<'a>>, Write<'a, Party>);

    fn run(&mut self, (IfDue(data), mut party): Self::SystemData) {
        let Some(mut data) = data else { return };
        for PlayerEntry { player, ending, member_state } in party.0.iter_mut().filter(|member| member.stands()) {
            let player = *player;
            for (_, damage) in &mut data.wounds[player].0 {
                *damage = data.stats[player].harm.times(*damage);
            }
            if let Some(kind) = data.lethal_contact(player) {
                data.wounds[player].0.push((kind, data.health[player].0));
            }
            if data.game.now < member_state.safe_until {
                data.wounds[player].0.clear();
            }
            let killer = data.apply_wounds(player);
            // Burning a lantern without oil can kill with no wound, and so with no killer.
            let is_dead = data.health[player].0 == 0;
            if !data.game.options.fall_ends_game {
                // A party member's game does not end here. `DecideOutcome` decides what happens to them.
                data.records[player].downed_by = killer;
            } else if is_dead || data.game.escapes(player.id, data.positions[player].0) {
                let outcome = if is_dead { Outcome::Died } else { Outcome::Escaped };
                *ending = Some(data.game.ending(&data.journeys[player], data.health[player].0, outcome, killer));
            }
        }
    }
}

impl DamageData<'_> {
    /// The one place where `IsLethal` means that contact kills.
    fn lethal_contact(&self, player: Player) -> Option<EnemyKind> {
        let at = self.positions[player].0;
        let stance = self.stances[player];
        // The path does not protect a player whose eyes have adjusted to the dark.
        let is_dark = || self.flames[player].shutter.dark_for(self.game.now) > self.game.tuning.dark.adjusts_after;
        let is_spared = |spares| match spares {
            Spared::Nobody => false,
            Spared::Hidden => stance.hiding,
            Spared::HiddenHeldOrOnPath => stance.hiding || self.held[player].is_held() || stance.on_path && !is_dark(),
        };
        let enemies = (&self.lethal, &self.positions, &self.awake, &self.ids, &self.kinds).join();
        let touching = enemies.filter(|(lethal, position, ..)| {
            lethal.0.is_some_and(|touch| position.0.is_within(touch.reach, at) && !is_spared(touch.spares))
        });
        touching.min_by_key(|&(.., id, _)| id).map(|(.., kind)| kind.0)
    }

    /// Applies the tick's wounds, and returns the kind of enemy that dealt the fatal one.
    fn apply_wounds(&mut self, player: Player) -> Option<EnemyKind> {
        let Health(health) = &mut self.health[player];
        for (by, damage) in self.wounds[player].0.drain(..) {
            if damage > 0 && !self.stances[player].safe {
                *health = health.saturating_sub(damage).max(self.stats[player].undying.into());
                self.outbox.to(player).push(SyncEvent::Hurt { by, damage });
                if *health == 0 {
                    return Some(by);
                }
            }
        }
        None
    }
}
