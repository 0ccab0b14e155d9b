//! How each player now stands, and the dread that comes of it.

use crate::rules::{Breath, Leap};
use crate::server::prelude::*;

pub struct TakeStance;

#[derive(SystemData)]
pub struct StanceData<'a> {
    game: ReadExpect<'a, GameContext>,
    party: Read<'a, Party>,
    positions: ReadStorage<'a, Position>,
    velocities: ReadStorage<'a, Velocity>,
    leaps: ReadStorage<'a, Leap>,
    breath: ReadStorage<'a, Breath>,
    traits: ReadStorage<'a, Traits>,
    held: ReadStorage<'a, Held>,
}

impl<'a> System<'a> for TakeStance {
    type SystemData = (StanceData<'a>, WriteStorage<'a, Stance>, WriteStorage<'a, Dread>);

    fn run(&mut self, (data, mut stances, mut dread): Self::SystemData) {
        for player in data.party.in_woods() {
            stances[player] = data.stance(player);
            data.feel_dread(player, stances[player], &mut dread[player]);
        }
    }
}

impl StanceData<'_> {
    fn stance(&self, player: Player) -> Stance {
        let (terrain, at) = (self.game.terrain(), self.positions[player].0);
        let (safe, airborne) = (self.game.is_safe(at), self.game.now < self.leaps[player].lands_at);
        let is_cloaked = self.traits[player].cloak && self.velocities[player].0 == Point::ZERO;
        let hiding = !airborne && (terrain.ground(at.tile()).hides() || is_cloaked);
        let on_path = safe || terrain.is_by_trail(at.tile());
        Stance { on_path, safe, hiding, airborne, winded: self.breath[player].is_winded }
    }

    fn feel_dread(&self, player: Player, stance: Stance, dread: &mut Dread) {
        if stance.on_path {
            dread.level = (dread.level - Ratio::per_tick(self.game.tuning.dread.drain)).clamped();
        } else if !self.held[player].is_held() {
            dread.level = (dread.level + self.traits[player].dread).clamped();
            dread.exposed_for += Ticks::ONE;
        }
        if stance.on_path || stance.hiding {
            dread.exposed_for = Ticks(0);
        }
    }
}
