//! Burns each open lantern's oil, and sends each client its flame, the nearby lamps and the shop's wares.

use crate::protocol::Lights;
use crate::server::prelude::*;

/// Whether any flame has oil, has used its shutter or has been dimmed.
fn is_any_in_use(flames: &ReadStorage<Flame>) -> bool {
    flames.as_slice().iter().any(|flame| *flame != Flame::default())
}

pub struct BurnOil;

#[derive(SystemData)]
pub struct BurnOilData<'a> {
    game: ReadExpect<'a, GameContext>,
    party: Read<'a, Party>,
    flames: WriteStorage<'a, Flame>,
    stats: ReadStorage<'a, Stats>,
    stances: ReadStorage<'a, Stance>,
    health: LazyWrite<'a, Health>,
    scores: Lazy<'a, Write<'a, ScoreTrackers>>,
}

impl<'a> Skippable<'a> for BurnOilData<'a> {
    type Check = ReadStorage<'a, Flame>;

    fn is_due(flames: Self::Check) -> bool {
        is_any_in_use(&flames)
    }
}

impl<'a> System<'a> for BurnOil {
    type SystemData = IfDue<BurnOilData<'a>>;

    fn run(&mut self, IfDue(data): Self::SystemData) {
        let Some(BurnOilData { game, party, mut flames, stats, stances, mut health, mut scores }) = data else {
            return;
        };
        for member @ &PlayerEntry { player, member_state, .. } in &party.0 {
            let flame = &mut flames[player];
            let numbers = game.tuning.oil;
            flame.take_dimming();
            // A downed player has no health to pay with, and their light still protects a rescuer.
            if !member.stands() || stances[player].safe || stats[player].respite {
                continue;
            }
            if flame.shutter.opened_at == Some(game.now) {
                flame.burn(numbers.opening * stats[player].opening);
            }
            if !flame.shutter.is_shut(game.now) {
                let a_second = numbers.burn * stats[player].thirst * flame.dimming().thirst;
                flame.burn(Ratio(a_second.0 / Ticks::PER_SECOND as i32));
            }
            let owed = flame.settle();
            if owed > 0 && game.now >= member_state.safe_until {
                let burnt = owed.min(health[player].0);
                health[player].0 -= burnt;
                let harm = &mut scores.of(player.id).other_harm;
                harm.burnt = harm.burnt.saturating_add(burnt.into());
            }
        }
    }
}

pub struct SyncLights;

#[derive(SystemData)]
pub struct LightsData<'a> {
    game: ReadExpect<'a, GameContext>,
    party: Read<'a, Party>,
    lamps: Read<'a, Lamps>,
    outbox: Lazy<'a, Write<'a, Outbox>>,
    flames: ReadStorage<'a, Flame>,
    stats: ReadStorage<'a, Stats>,
    shops: ReadStorage<'a, Shop>,
    positions: ReadStorage<'a, Position>,
    sent: WriteStorage<'a, SentLights>,
}

impl<'a> Skippable<'a> for LightsData<'a> {
    type Check = (ReadStorage<'a, Flame>, ReadStorage<'a, SentLights>, Read<'a, Lamps>);

    fn is_due((flames, sent, lamps): Self::Check) -> bool {
        is_any_in_use(&flames) || !lamps.is_empty() || sent.as_slice().iter().any(|it| it.0 != Lights::default())
    }
}

impl<'a> System<'a> for SyncLights {
    type SystemData = IfDue<LightsData<'a>>;

    fn run(&mut self, IfDue(data): Self::SystemData) {
        let Some(mut data) = data else { return };
        let tuning = &data.game.tuning;
        for &PlayerEntry { player, .. } in data.party.0.iter().filter(|member| member.ending.is_none()) {
            let SentLights(sent) = &mut data.sent[player];
            let eye = data.positions[data.party.viewpoint(player)].0;
            if let Some(news) = if_changed(&mut sent.flame, data.flames[player].news(&data.stats[player], tuning)) {
                data.outbox.to(player).push(SyncEvent::FlameChanged(Box::new(news)));
            }
            let near = data.lamps.news(eye, tuning.sight.hearing);
            if near != sent.lamps {
                sent.lamps = near;
                data.outbox.to(player).push(SyncEvent::LampsChanged { lamps: sent.lamps.clone() });
            }
            if data.shops[player].0 != sent.wares {
                sent.wares.clone_from(&data.shops[player].0);
                data.outbox.to(player).push(SyncEvent::WaresChanged { wares: sent.wares.clone() });
            }
        }
    }
}
