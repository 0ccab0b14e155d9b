//! Games on the level that is being edited: the author's own from any tile, and the bot's.

use std::collections::BTreeSet;

use woodlands_core::common::EnemyKind;
use woodlands_core::grid::{Ticks, Tile};
use woodlands_core::parse::with_article;
use woodlands_game::bots::BotName;
use woodlands_game::protocol::Outcome;
use woodlands_game::server::Setup;
use woodlands_host::sim::{BotTeam, Simulation};

/// A bot that reaches no new tile for this long is stuck.
const PATIENCE: Ticks = Ticks::seconds(120);

/// The game that begins on one leg, at `start` if a player can stand there.
pub fn game_from(setup: &Setup, leg: usize, start: Option<Tile>) -> Result<Setup, String> {
    let level = if leg == 0 { setup.level.clone() } else { setup.level.leg_as_level(leg)? };
    let start = start.filter(|&tile| level.layout().map.terrain.is_walkable(tile));
    Ok(Setup { level: start.map_or(Ok(level.clone()), |tile| level.starting_at(tile))?, ..setup.clone() })
}

/// How the careful bot fared on one leg.
pub struct BotRun {
    pub leg: usize,
    seed: u64,
    /// The tiles that each bot walked, in order.
    pub ways: Vec<Vec<Tile>>,
    outcome: Option<Outcome>,
    killer: Option<EnemyKind>,
    time: Ticks,
}

impl BotRun {
    /// As many bots play as the level needs.
    pub fn play(setup: &Setup, leg: usize, seed: u64) -> Result<Self, String> {
        let level = setup.level.leg_as_level(leg)?;
        let players = usize::from(level.plan().min_players).max(1);
        let setup = Setup { level, seed, players, together: players > 1, ..setup.clone() };

        let mut game = Simulation::start(setup);
        let mut bots = BotTeam::new(BotName::Careful, game.server().players(), seed, None);
        let mut ways = vec![Vec::new(); players];
        let mut visited = BTreeSet::new();
        let mut gives_up_at = PATIENCE;
        while game.outcome().is_none() && game.now() < gives_up_at {
            bots.act(&mut game);
            game.advance();
            for (way, client) in ways.iter_mut().zip(game.clients()) {
                let tile = client.replica().me.at.tile();
                way.extend((way.last() != Some(&tile)).then_some(tile));
                if visited.insert(tile) {
                    gives_up_at = game.now() + PATIENCE;
                }
            }
        }
        let killer = game.clients().iter().find_map(|client| client.replica().me.ending?.killer);
        Ok(Self { leg, seed, ways, outcome: game.outcome(), killer, time: game.now() })
    }

    /// Where it died or was stuck.
    pub fn failed_at(&self) -> Option<Tile> {
        self.ways.first()?.last().copied().filter(|_| self.outcome != Some(Outcome::Escaped))
    }

    pub fn summary(&self) -> String {
        let fate = match (self.outcome, self.killer) {
            (Some(Outcome::Escaped), _) => "escaped".to_owned(),
            (_, Some(killer)) => format!("was killed by {}", with_article(&killer.noun())),
            (Some(_), None) => "died".to_owned(),
            (None, None) => "was stuck".to_owned(),
        };
        format!("The bot {fate} after {:.1} s, on seed {}.", self.time.to_f64(), self.seed)
    }
}
