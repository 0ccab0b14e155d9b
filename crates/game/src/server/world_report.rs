//! A read-only report of the server's true state, for traces, the audit and tests. Clients never see it.

use specs::prelude::*;
use woodlands_core::common::{EnemyKind, EnemyState, Stats};
use woodlands_core::grid::{Patch, Point, Ratio, Rect, Ticks, Tile};

use super::components::{self, Attached, ChunkBounds, Drag, EnemyType, Health, Held, HeldBy, ObservedBy, Position};
use super::props::Sight;
use super::resources::{GameContext, Party, PlayerEntry, Switches};
use crate::protocol::{NetworkId, Outcome, PlayerId, Stance, Status};

/// The world after a tick.
#[derive(Clone, Debug, PartialEq)]
pub struct WorldFacts {
    /// The tick that has just run.
    pub tick: Ticks,
    pub leg: usize,
    pub players: Vec<PlayerFacts>,
    /// In the order of their ids.
    pub enemies: Vec<EnemyFacts>,
    pub outcome: Option<Outcome>,
    /// The names of the switches that are on, in a full report on a level that has any.
    pub switches: Option<Vec<String>>,
}

/// The gates of the current leg, and the light that was cast in the last tick.
#[derive(Clone, Debug)]
pub struct GateReport {
    pub leg: usize,
    pub gates: Vec<GateFacts>,
    /// The tiles that each lantern and lamp lights, around its own.
    pub lights: Vec<(Tile, Patch)>,
}

#[derive(Clone, Copy, Debug)]
pub struct GateFacts {
    pub bounds: Rect,
    pub is_open: bool,
    pub unseen: bool,
}

/// `None` in a game without switches.
pub fn gates(world: &World) -> Option<GateReport> {
    let switches = Some(world.fetch::<Switches>()).filter(|switches| switches.switch_index.is_used)?;
    let leg = world.fetch::<GameContext>().leg;
    let gates = switches.switch_index.switches.iter().enumerate().filter_map(|(id, switch)| {
        let gate = switch.prop().filter(|prop| prop.closed.is_some() && switch.leg == Some(leg))?;
        Some(GateFacts { bounds: switch.bounds, is_open: switches.is_on(id), unseen: gate.unseen })
    });
    let lights = world.system_data::<Sight>().lights().map(|(_, light)| (light.tile(), *light.lit())).collect();
    Some(GateReport { leg, gates: gates.collect(), lights })
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct PlayerFacts {
    pub id: PlayerId,
    pub at: Point,
    pub health: u16,
    pub stance: Stance,
    pub snared: bool,
    pub drag: Option<Ratio>,
    pub mind: u8,
    pub controlled: bool,
    /// They can hide anywhere.
    pub is_cloaked: bool,
    /// Standing or downed.
    pub is_in_woods: bool,
    /// `None` in a solo game.
    pub status: Option<Status>,
    pub downed_until: Option<Ticks>,
    /// They have fallen since the last campfire.
    pub has_fallen: bool,
    /// They have just joined or been revived, and cannot be harmed yet.
    pub is_shielded: bool,
    /// They were placed next to a friend in this tick.
    pub has_just_come: bool,
    /// `None` in a level without oil.
    pub oil: Option<f64>,
    pub shuttered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EnemyFacts {
    pub id: NetworkId,
    pub kind: EnemyKind,
    pub state: EnemyState,
    pub at: Point,
    pub observed: bool,
    pub chunk: Rect,
    /// Whom it hunts, holds or follows.
    pub target: Option<PlayerId>,
}

#[derive(SystemData)]
struct FactsData<'a> {
    positions: ReadStorage<'a, Position>,
    health: ReadStorage<'a, Health>,
    stances: ReadStorage<'a, Stance>,
    held: ReadStorage<'a, Held>,
    flames: ReadStorage<'a, components::Flame>,
    stats: ReadStorage<'a, Stats>,
    debuffs: ReadStorage<'a, Attached>,
    kinds: ReadStorage<'a, EnemyType>,
    states: ReadStorage<'a, components::EnemyState>,
    observed: ReadStorage<'a, ObservedBy>,
    chunks: ReadStorage<'a, ChunkBounds>,
    targets: ReadStorage<'a, components::TargetPlayer>,
}

/// Reports on every player, and on the enemies among `entities`.
pub fn take(world: &World, entities: impl Iterator<Item = (NetworkId, Entity)>) -> WorldFacts {
    let (data, party, game): (FactsData, Read<Party>, ReadExpect<GameContext>) = world.system_data();
    WorldFacts {
        tick: game.now - Ticks::ONE,
        leg: game.leg,
        players: party.0.iter().map(|member| data.player(member, &game)).collect(),
        enemies: entities.filter_map(|(id, entity)| data.enemy(id, entity)).collect(),
        outcome: party.outcome(),
        switches: None,
    }
}

impl FactsData<'_> {
    fn player(&self, member: &PlayerEntry, game: &GameContext) -> PlayerFacts {
        let PlayerEntry { player, member_state, .. } = *member;
        let tick = game.now - Ticks::ONE;
        PlayerFacts {
            id: player.id,
            at: self.positions[player].0,
            health: self.health[player].0,
            stance: self.stances[player],
            snared: self.held[player].has(HeldBy::Snare),
            drag: self.held[player].get::<Drag>().map(|drag| drag.progress),
            mind: self.debuffs.join().find(|debuff| debuff.target == player.id).map_or(0, |debuff| debuff.level),
            controlled: self.held[player].has(HeldBy::Compulsion),
            is_cloaked: self.stats[player].cloak,
            is_in_woods: member.is_in_woods(),
            status: game.options.is_party.then(|| member_state.status()),
            downed_until: member_state.lies_until(),
            has_fallen: member_state.has_fallen,
            oil: self.flames[player].exact_oil(),
            shuttered: self.flames[player].shutter.is_shut(tick),
            is_shielded: tick < member_state.safe_until,
            has_just_come: member_state.came_at == Some(tick),
        }
    }

    fn enemy(&self, id: NetworkId, entity: Entity) -> Option<EnemyFacts> {
        Some(EnemyFacts {
            id,
            kind: self.kinds.get(entity)?.0,
            state: self.states.get(entity)?.0,
            at: self.positions.get(entity)?.0,
            observed: !self.observed.get(entity)?.players.is_empty(),
            chunk: self.chunks.get(entity)?.0,
            target: self.targets.get(entity).map(|target| target.0),
        })
    }
}
