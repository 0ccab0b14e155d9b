//! Tells each client what changed, and nothing that it may not know.

use serde::{Deserialize, Serialize};
use specs::{Entity, Join, ReadStorage, World, WorldExt, WriteStorage};

use super::charms::Pickings;
use super::debuffs::Attached;
use crate::grid::{Heading, Point, Studs};
use crate::protocol::{self, NetworkId, Stance, SyncEvent, Vitals};
use crate::rules::{self, Intent, Model, Pockets};
#[allow(clippy::wildcard_imports, reason = "this file describes every component that a client sees")]
use crate::server::components::*;
use crate::server::game::Game;
use crate::server::player::Player;

/// How much further off than its tell a hidden snare is sent, so that it shows without delay.
const SNARE_MARGIN: Studs = Studs::whole(2);

/// What a player's client was last told, so that what has not changed sends nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Told {
    /// In the order of their ids.
    entities: Vec<NetworkId>,
    at: Option<Point>,
    facing: (Heading, Intent),
    stance: Stance,
    vitals: Vitals,
    pockets: Pockets,
    has_ended: bool,
}

pub fn run(world: &World) {
    let game = world.read_resource::<Game>();
    let (mut players, mut told): (WriteStorage<Player>, WriteStorage<Told>) = world.system_data();
    let mut scene = Scene::new(world, &game);
    let mut news = std::mem::take(&mut world.write_resource::<Pickings>().news);
    for (player, told, &Position(at)) in
        (&players, &mut told, &scene.positions).join().filter(|(_, told, _)| !told.has_ended)
    {
        news.extend(
            (told.at.replace(at) != Some(at))
                .then_some(SyncEvent::PlayerMoved { id: protocol::PlayerId(player.id.0), at }),
        );
        news.extend(player.ending.map(|_| SyncEvent::PlayerLeft { id: protocol::PlayerId(player.id.0) }));
    }
    for (player, told, &Position(at)) in
        (&mut players, &mut told, &scene.positions).join().filter(|(_, told, _)| !told.has_ended)
    {
        player.outbox.extend_from_slice(&news);
        scene.tell(player, at, &mut told.entities);
        tell_of_self(player, told);
    }
    scene.moved.clear();
    scene.changed.clear();
}

fn tell_of_self(player: &mut Player, told: &mut Told) {
    fn is_news<T: Copy + PartialEq>(told: &mut T, now: T) -> bool {
        std::mem::replace(told, now) != now
    }
    let Player { gaze, intent, stance, pockets, health, .. } = *player;
    let vitals = Vitals { health, breath: player.breath.percent(), dread: player.dread.percent() };
    if is_news(&mut told.facing, (gaze, intent)) {
        player.tell(SyncEvent::PlayerTurned { gaze, intent });
    }
    if is_news(&mut told.stance, stance) {
        player.tell(SyncEvent::StanceChanged(stance));
    }
    if is_news(&mut told.vitals, vitals) {
        player.tell(SyncEvent::VitalsChanged(vitals));
    }
    if is_news(&mut told.pockets, pockets) {
        player.tell(SyncEvent::PocketsChanged { pockets });
    }
    if let Some(ending) = player.ending {
        told.has_ended = true;
        player.tell(SyncEvent::Ended(ending));
    }
}

/// The entities that are awake, and the storages that say who hears what of them.
struct Scene<'a> {
    world: &'a World,
    game: &'a Game,
    /// In the order of their ids.
    awake: Vec<(NetworkId, Entity)>,
    positions: ReadStorage<'a, Position>,
    kinds: ReadStorage<'a, EnemyType>,
    states: ReadStorage<'a, EnemyState>,
    models: ReadStorage<'a, ModelRef>,
    classified: ReadStorage<'a, Classified>,
    moved: WriteStorage<'a, NeedsPositionBroadcast>,
    changed: WriteStorage<'a, NeedsStateBroadcast>,
}

impl<'a> Scene<'a> {
    fn new(world: &'a World, game: &'a Game) -> Self {
        let (entities, ids, syncing) =
            (world.entities(), world.read_storage::<NetworkId>(), world.read_storage::<NeedsSync>());
        let mut awake: Vec<_> =
            (&ids, syncing.mask()).join().map(|(&id, index)| (id, entities.entity(index))).collect();
        awake.sort_unstable_by_key(|&(id, _)| id);
        let (positions, kinds, states, models, classified, moved, changed) = world.system_data();
        Self { world, game, awake, positions, kinds, states, models, classified, moved, changed }
    }

    /// Walks the entities that the client `knows` and those that are awake side by side.
    fn tell(&self, player: &mut Player, ear: Point, knows: &mut Vec<NetworkId>) {
        let mut next = 0;
        for &(id, entity) in &self.awake {
            while let Some(&gone) = knows.get(next).filter(|&&known| known < id) {
                knows.remove(next);
                player.tell(SyncEvent::EntityDespawned { id: gone });
            }
            let is_known = knows.get(next) == Some(&id);
            if !self.is_heard(entity, player, ear, is_known) {
                continue;
            }
            if is_known {
                self.tell_changes(player, id, entity);
            } else if let Some(entity) = self.describe(entity) {
                knows.insert(next, id);
                player.tell(SyncEvent::EntitySpawned { id, entity });
            }
            next += 1;
        }
        player.outbox.extend(knows.drain(next.min(knows.len())..).map(|id| SyncEvent::EntityDespawned { id }));
    }

    fn is_heard(&self, entity: Entity, player: &Player, ear: Point, is_known: bool) -> bool {
        if self.classified.contains(entity) {
            return self.read::<TargetPlayer>(entity).is_some_and(|target| target.0 == player.id);
        }
        let is_hidden = !is_known
            && self.models.get(entity).is_some_and(|model| model.0 == Model::CrackedEarth)
            && self.states.get(entity).is_some_and(|state| state.0 == rules::EnemyState::Idle);
        let range = if is_hidden { player.traits.snare_tell + SNARE_MARGIN } else { self.game.tuning.sight.hearing };
        self.positions.get(entity).is_some_and(|at| at.0.is_within(range, ear))
            || self.kinds.get(entity).is_some_and(|kind| kind.0.looms())
    }

    fn tell_changes(&self, player: &mut Player, id: NetworkId, entity: Entity) {
        if let Some(&Position(at)) = self.moved.get(entity).and_then(|_| self.positions.get(entity)) {
            player.tell(SyncEvent::EntityUpdate { id, at });
        }
        if let Some(&EnemyState(state)) = self.changed.get(entity).and_then(|_| self.states.get(entity)) {
            player.tell(SyncEvent::EntityStateChange { id, state });
        }
    }

    fn describe(&self, entity: Entity) -> Option<protocol::Entity> {
        if let Some(Attached { kind, source, .. }) = self.read(entity) {
            return Some(protocol::Entity::Debuff { kind, source });
        }
        Some(protocol::Entity::Creature {
            kind: self.kinds.get(entity)?.0,
            model: self.models.get(entity)?.0,
            at: self.positions.get(entity)?.0,
            state: self.states.get(entity)?.0,
            since: self.read::<StateSince>(entity)?.0,
            petals: self.read::<PetalColors>(entity).map(|petals| petals.0),
        })
    }

    fn read<C: specs::Component + Copy>(&self, entity: Entity) -> Option<C> {
        self.world.read_storage().get(entity).copied()
    }
}
