//! The server's true state, for traces, the audit and tests. No client sees this.

use specs::{Entity, Join, ReadStorage, WorldExt};

use super::Server;
use super::components::{ChunkBounds, EnemyType, IsEnemy, NeedsSync, ObservedBy, Position};
use super::life::Lives;
use super::player::Player;
use super::systems::debuffs::Attached;
use crate::grid::{Point, Ratio, Rect, Ticks};
use crate::protocol::{NetworkId, Outcome, Stance};
use crate::rules::{EnemyKind, EnemyState};

/// The world after a tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Census {
    /// The tick that has just run.
    pub tick: Ticks,
    pub players: Vec<PlayerFacts>,
    /// In the order of their ids.
    pub enemies: Vec<EnemyFacts>,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerFacts {
    pub id: NetworkId,
    pub at: Point,
    pub health: u16,
    pub stance: Stance,
    pub snared: bool,
    pub drag: Option<Ratio>,
    pub mind: u8,
    pub controlled: bool,
    pub is_in_woods: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EnemyFacts {
    pub id: NetworkId,
    pub kind: EnemyKind,
    pub state: EnemyState,
    pub at: Point,
    pub observed: bool,
    pub chunk: Rect,
}

impl Server {
    /// Every player and every enemy.
    pub fn census(&self) -> Census {
        self.count(
            &(&self.world.entities(), &self.world.read_storage::<IsEnemy>())
                .join()
                .map(|(entity, _)| entity)
                .collect::<Vec<_>>(),
        )
    }

    /// The same without the enemies that are asleep, which makes it cheap in a long level.
    pub fn census_of_the_awake(&self) -> Census {
        self.count(
            &(&self.world.entities(), &self.world.read_storage::<NeedsSync>())
                .join()
                .map(|(entity, _)| entity)
                .collect::<Vec<_>>(),
        )
    }

    /// Stands a player anywhere, to measure a rule at its very edge.
    #[cfg(test)]
    pub fn put(&mut self, player: usize, at: Point) {
        let (players, mut positions) = (self.world.read_storage::<Player>(), self.world.write_storage::<Position>());
        (&players, &mut positions).join().nth(player).expect("no such player").1.0 = at;
    }

    fn count(&self, entities: &[Entity]) -> Census {
        let (ids, kinds, observed, chunks): (
            ReadStorage<NetworkId>,
            ReadStorage<EnemyType>,
            ReadStorage<ObservedBy>,
            ReadStorage<ChunkBounds>,
        ) = self.world.system_data();
        let lives = Lives::new(&self.world);
        let facts = |&entity: &Entity| {
            let (life, observed) = (lives.get(entity)?, !observed.get(entity)?.players.is_empty());
            Some(EnemyFacts {
                id: *ids.get(entity)?,
                kind: kinds.get(entity)?.0,
                state: life.state,
                at: life.at,
                observed,
                chunk: chunks.get(entity)?.0,
            })
        };
        let mut enemies: Vec<_> = entities.iter().filter_map(facts).collect();
        enemies.sort_unstable_by_key(|enemy| enemy.id);
        Census { tick: self.ticks() - Ticks::ONE, players: self.player_facts(), enemies, outcome: self.outcome }
    }

    fn player_facts(&self) -> Vec<PlayerFacts> {
        let (players, positions, debuffs): (ReadStorage<Player>, ReadStorage<Position>, ReadStorage<Attached>) =
            self.world.system_data();
        let facts = |(player, at): (&Player, &Position)| PlayerFacts {
            id: player.id,
            at: at.0,
            health: player.health,
            stance: player.stance,
            snared: player.snare.is_some(),
            drag: player.drag.map(|drag| drag.progress),
            mind: debuffs.join().find(|debuff| debuff.target == player.id).map_or(0, |debuff| debuff.level),
            controlled: player.control.is_some(),
            is_in_woods: player.is_in_woods(),
        };
        (&players, &positions).join().map(facts).collect()
    }
}
