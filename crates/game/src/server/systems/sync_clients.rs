//! Sends each client what changed, and nothing that its player may not know.

use woodlands_core::common::{Breath, GroundItems, Intent};

use crate::protocol::{self, ListChanges, Vitals};
use crate::server::prelude::*;

/// A concealed enemy is sent from this much further away than its tell shows, so that it appears without delay.
const TELL_MARGIN: Studs = Studs::whole(2);

pub struct SyncClients;

impl<'a> System<'a> for SyncClients {
    type SystemData = (PlayerData<'a>, EntityData<'a>, Write<'a, Outbox>, WriteStorage<'a, LastSent>);

    fn run(&mut self, (players, mut entities, mut outbox, mut sent): Self::SystemData) {
        let is_under_way = entities.game.now > Ticks(0);
        for newcomer in players.party.all().filter(|&player| is_under_way && sent[player].at.is_none()) {
            players.catch_up(&sent, outbox.to(newcomer));
        }
        let mut for_all = std::mem::take(&mut outbox.for_all);
        if !players.game.options.is_party {
            players.send_positions(&mut sent, &mut for_all);
        }
        for &PlayerEntry { player, ending, .. } in &players.party.0 {
            let sent = &mut sent[player];
            let events = outbox.to(player);
            if !sent.has_ended {
                events.extend_from_slice(&for_all);
                entities.send_entities(player, players.party.viewpoint(player), &mut sent.entities, events);
                players.send_own_state(player, sent, events);
                events.extend(ending.map(SyncEvent::Ended));
                sent.has_ended = ending.is_some();
            }
        }
        entities.moved.clear();
        entities.changed.clear();
    }
}

#[derive(SystemData)]
pub struct PlayerData<'a> {
    game: ReadExpect<'a, GameContext>,
    party: Read<'a, Party>,
    ground: Lazy<'a, Read<'a, GroundItems>>,
    positions: ReadStorage<'a, Position>,
    gazes: ReadStorage<'a, Gaze>,
    intents: ReadStorage<'a, Intent>,
    stances: ReadStorage<'a, Stance>,
    health: ReadStorage<'a, Health>,
    breath: ReadStorage<'a, Breath>,
    dread: ReadStorage<'a, Dread>,
    pockets: ReadStorage<'a, Pockets>,
}

impl PlayerData<'_> {
    /// Sends a newcomer what everyone else was already told.
    fn catch_up(&self, sent: &WriteStorage<LastSent>, events: &mut Vec<SyncEvent>) {
        events.extend(self.ground.changes.iter().map(|(&tile, &item)| SyncEvent::ItemLies { tile, item }));
        for other in self.party.in_woods().filter(|_| !self.game.options.is_party) {
            events.extend(sent[other].at.map(|at| SyncEvent::PlayerMoved { id: other.id, at }));
        }
    }

    /// In a game without a party, every player is told where all the others are.
    fn send_positions(&self, sent: &mut WriteStorage<LastSent>, events: &mut Vec<SyncEvent>) {
        for &PlayerEntry { player, ending, .. } in &self.party.0 {
            let id = player.id;
            let at = self.positions[player].0;
            let sent = &mut sent[player];
            if !sent.has_ended {
                events.extend(if_changed(&mut sent.at, Some(at)).map(|_| SyncEvent::PlayerMoved { id, at }));
                events.extend(ending.map(|_| SyncEvent::PlayerLeft { id }));
            }
        }
    }

    fn send_own_state(&self, player: Player, sent: &mut LastSent, events: &mut Vec<SyncEvent>) {
        let breath = self.breath[player].left.percent();
        let dread = self.dread[player].level.percent();
        let vitals = Vitals { health: self.health[player].0, breath, dread };
        let turned = if_changed(&mut sent.facing, (self.gazes[player].0, self.intents[player]));
        let pockets = if_changed(&mut sent.pockets, self.pockets[player].0);
        let moved = if_changed(&mut sent.at, Some(self.positions[player].0)).flatten();
        events.extend(moved.map(|at| SyncEvent::PlayerMoved { id: player.id, at }));
        events.extend(turned.map(|(gaze, intent)| SyncEvent::PlayerTurned { gaze, intent }));
        events.extend(if_changed(&mut sent.stance, self.stances[player]).map(SyncEvent::StanceChanged));
        events.extend(if_changed(&mut sent.vitals, vitals).map(SyncEvent::VitalsChanged));
        events.extend(pockets.map(|pockets| SyncEvent::PocketsChanged { pockets }));
    }
}

#[derive(SystemData)]
pub struct EntityData<'a> {
    game: ReadExpect<'a, GameContext>,
    registry: Read<'a, EntityRegistry>,
    replicated: ReadStorage<'a, NeedsSync>,
    classified: ReadStorage<'a, Classified>,
    concealed: LazyRead<'a, IsConcealed>,
    stats: LazyRead<'a, Stats>,
    latencies: LazyRead<'a, Latency>,
    targets: LazyRead<'a, TargetPlayer>,
    attached: LazyRead<'a, Attached>,
    positions: ReadStorage<'a, Position>,
    kinds: ReadStorage<'a, EnemyType>,
    states: LazyRead<'a, EnemyState>,
    since: LazyRead<'a, StateSince>,
    models: LazyRead<'a, ModelRef>,
    petals: LazyRead<'a, PetalColors>,
    threads: LazyRead<'a, Thread>,
    moved: WriteStorage<'a, NeedsPositionBroadcast>,
    changed: WriteStorage<'a, NeedsStateBroadcast>,
}

impl EntityData<'_> {
    /// Merges the entities that the client `knows` with those that are awake, and sends the differences. The client
    /// gets the entities near `eye`, which is its player or the friend that they spectate.
    fn send_entities(&self, player: Player, eye: Player, knows: &mut Vec<NetworkId>, events: &mut Vec<SyncEvent>) {
        let ear = self.positions[eye].0;
        let mut next = 0;
        let mut known_changes = ListChanges::default();
        for &(id, entity) in self.registry.awake.iter().filter(|&&(_, entity)| self.replicated.contains(entity)) {
            while let Some(&lost) = knows.get(next).filter(|&&known| known < id) {
                events.push(SyncEvent::EntityDespawned { id: lost });
                known_changes.removed.push(lost);
                next += 1;
            }
            let is_known = knows.get(next) == Some(&id);
            if !self.should_replicate(entity, player, eye, ear, is_known) {
                continue;
            }
            if is_known {
                self.send_changes(id, entity, events);
                next += 1;
            } else if let Some(described) = self.describe(entity) {
                events.push(SyncEvent::EntitySpawned { id, entity: described });
                events.extend(self.threads.get(entity).map(|&Thread(thread)| SyncEvent::Strung { id, thread }));
                events.extend(self.variant_shown(id, entity));
                known_changes.added.push(id);
            }
        }
        events.extend(knows.drain(next..).map(|id| SyncEvent::EntityDespawned { id }));
        known_changes.apply(knows, |&id| id);
    }

    fn should_replicate(&self, entity: Entity, player: Player, eye: Player, ear: Point, is_known: bool) -> bool {
        if self.classified.contains(entity) {
            return self.targets.get(entity).is_some_and(|target| target.0 == player.id);
        }
        let untold = self.kinds.get(entity).map_or(&[][..], |kind| &kind.0.definition().untold);
        if untold.iter().any(|&state| self.states.get(entity).is_some_and(|it| it.0 == state)) {
            return false;
        }
        let is_secret =
            !is_known && self.concealed.contains(entity) && self.states.get(entity).is_some_and(|it| it.0 == Idle);
        let range = if is_secret { self.tell_range(eye) } else { self.game.tuning.sight.hearing };
        self.positions.get(entity).is_some_and(|at| at.0.is_within(range, ear))
            || self.kinds.get(entity).is_some_and(|kind| kind.0.has(Property::Looms))
    }

    /// The range grows with lag, because such a player is ahead of their position on the server.
    fn tell_range(&self, player: Player) -> Studs {
        let stats = &self.stats[player];
        let lag = self.latencies.get(player.entity).map_or(0, |it| it.allowance.0);
        stats.snare_tell + TELL_MARGIN + Studs(stats.sprint.stride().0.saturating_mul(lag.into()))
    }

    fn send_changes(&self, id: NetworkId, entity: Entity, events: &mut Vec<SyncEvent>) {
        if let Some(&Position(at)) = self.moved.get(entity).and_then(|_| self.positions.get(entity)) {
            events.push(SyncEvent::EntityUpdate { id, at });
        }
        if let Some(&EnemyState(state)) = self.changed.get(entity).and_then(|_| self.states.get(entity)) {
            events.push(SyncEvent::EntityStateChange { id, state });
            events.extend(self.variant_shown(id, entity));
        }
    }

    /// What a client may know of a creature's variant in its present state.
    fn variant_shown(&self, id: NetworkId, entity: Entity) -> Option<SyncEvent> {
        let variant = &self.game.level.plan().variants[self.registry.variant_of(id)?];
        let variant = self.game.variants.shown(variant, self.states.get(entity)?.0)?;
        Some(SyncEvent::VariantShown { id, variant })
    }

    fn describe(&self, entity: Entity) -> Option<protocol::Entity> {
        if let Some(&Attached { kind, source, .. }) = self.attached.get(entity) {
            return Some(protocol::Entity::Debuff { kind, source });
        }
        Some(protocol::Entity::Creature {
            kind: self.kinds.get(entity)?.0,
            model: self.models.get(entity)?.0,
            at: self.positions.get(entity)?.0,
            state: self.states.get(entity)?.0,
            since: self.since.get(entity)?.0,
            petals: self.petals.get(entity).map(|petals| petals.0),
        })
    }
}
