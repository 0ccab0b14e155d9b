//! What an enemy can know of the players, and do to them.

use specs::{Entity, Join, World, WorldExt, WriteStorage};

use super::components::Position;
use super::game::Game;
use super::player::Player;
use crate::grid::{Point, Studs};
use crate::protocol::{NetworkId, Stance};
use crate::rules::Tuning;

pub struct Woods<'a> {
    pub world: &'a World,
    pub game: &'a Game,
    pub tuning: &'a Tuning,
    players: WriteStorage<'a, Player>,
    prey: Vec<Prey>,
}

/// A player who is still in the woods.
#[derive(Clone, Copy)]
pub struct Prey {
    entity: Entity,
    pub id: NetworkId,
    pub at: Point,
    pub stance: Stance,
}

impl<'a> Woods<'a> {
    pub fn new(world: &'a World, game: &'a Game) -> Self {
        let (entities, positions, players) =
            (world.entities(), world.read_storage::<Position>(), world.write_storage::<Player>());
        let prey = (&players, players.mask()).join().filter(|(player, _)| player.is_in_woods()).filter_map(
            |(player, index)| {
                let entity = entities.entity(index);
                Some(Prey { entity, id: player.id, at: positions.get(entity)?.0, stance: player.stance })
            },
        );
        Self { world, game, tuning: &game.tuning, prey: prey.collect(), players }
    }

    /// Everyone in the woods, in the order of their ids.
    pub fn everyone(&self) -> impl Iterator<Item = Prey> {
        self.prey.iter().copied()
    }

    /// Those who can be harmed: everyone outside a safe zone.
    pub fn prey(&self) -> impl Iterator<Item = Prey> {
        self.everyone().filter(|prey| !prey.stance.safe)
    }

    pub fn prey_within(&self, radius: Studs, of: Point) -> Vec<Prey> {
        self.prey().filter(|prey| prey.at.is_within(radius, of)).collect()
    }

    pub fn anyone_within(&self, radius: Studs, of: Point) -> bool {
        self.everyone().any(|prey| prey.at.is_within(radius, of))
    }

    pub fn find(&self, id: Option<NetworkId>) -> Option<Prey> {
        self.everyone().find(|prey| Some(prey.id) == id)
    }

    pub fn player(&self, prey: Prey) -> &Player {
        self.players.get(prey.entity).expect("a player's entity is never deleted")
    }

    pub fn player_mut(&mut self, prey: Prey) -> &mut Player {
        self.players.get_mut(prey.entity).expect("a player's entity is never deleted")
    }
}
