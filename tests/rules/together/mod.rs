//! The rules of playing together.

mod creature_targets;
mod creature_traps;
mod downed;
mod forks;
mod freeing;
mod invalid_messages;
mod join_and_leave;
pub(super) mod lag;
mod light;
mod pointing_and_chat;
mod recording;
mod shutter;
mod sweeps_and_watcher;

use woodlands_core::grid::Ticks;
use woodlands_game::protocol::{Notice, PartyEvent, Status};

use super::*;

const THIRD: PlayerId = PlayerId(2);

/// A lane with a lethal bush on its verge at x = 21, for [`Game::knock_down`].
fn lane_with_lethal_bush(middle: &str) -> Stage {
    lane(middle).listing("enemies: [Enemy(kind: GigglingBush, at: (10, 2), lethal: true)]")
}

/// A random level for a party.
fn random_setup(seed: u64, players: usize) -> Setup {
    Setup { players, together: true, ..Setup::new(&random_games::level(seed), seed) }
}

impl Stage {
    fn party(self, players: usize) -> Self {
        Self { companions: players - 1, together: true, ..self }
    }
}

impl Game {
    fn status(&self, player: usize) -> Status {
        self.player(player).status.unwrap()
    }

    fn view_of(&self, player: usize) -> View<'_> {
        self.sim.clients()[player].view()
    }

    /// Has any player act in the coming tick.
    fn will(&mut self, player: usize, action: Action) -> &mut Self {
        self.sim.act(PlayerId(player as u32), action);
        self
    }

    /// Lets the bush of [`lane_with_lethal_bush`] kill a player, and then lays them on the trail at `x`.
    fn knock_down(&mut self, player: usize, x: f64) -> &mut Self {
        self.put_player(player, 21.0, 5.0).until(|game| game.player(player).health == 0);
        self.put_player(player, x, 3.0)
    }

    /// Has the first player raise the second, who lies in reach.
    fn raise(&mut self) -> &mut Self {
        self.act(&[Interact]).until(|game| game.status(1) == Status::Standing);
        self
    }

    fn was_told(&self, tiding: PartyEvent) -> bool {
        self.ticks_of(|event| *event == SyncEvent::PartyEvent(tiding)).len() == 1
    }
}
