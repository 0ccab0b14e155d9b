//! Reads and writes a player's movement components as one `Body`, the value that clients predict.

use specs::prelude::*;
use woodlands_core::common::{Body, Breath, Intent, JumpState};

use crate::server::components::{Gaze, Position};
use crate::server::resources::Player;

#[derive(SystemData)]
pub struct Bodies<'a> {
    pub positions: WriteStorage<'a, Position>,
    gazes: WriteStorage<'a, Gaze>,
    intents: WriteStorage<'a, Intent>,
    pub breath: WriteStorage<'a, Breath>,
    leaps: WriteStorage<'a, JumpState>,
}

impl Bodies<'_> {
    pub fn get(&self, player: Player) -> Body {
        let at = self.positions[player].0;
        let gaze = self.gazes[player].0;
        Body { at, gaze, intent: self.intents[player], breath: self.breath[player], leap: self.leaps[player] }
    }

    pub fn change<T>(&mut self, player: Player, change: impl FnOnce(&mut Body) -> T) -> T {
        let mut body = self.get(player);
        let result = change(&mut body);
        self.positions[player].0 = body.at;
        self.gazes[player].0 = body.gaze;
        self.intents[player] = body.intent;
        self.breath[player] = body.breath;
        self.leaps[player] = body.leap;
        result
    }
}
