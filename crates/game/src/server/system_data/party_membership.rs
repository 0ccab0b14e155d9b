//! Moves party members into and out of play: joining, leaving, falling and standing up.

use specs::prelude::*;
use woodlands_core::common::{Ground, Intent, JumpState, Stats};
use woodlands_core::grid::{Direction, Point, Ticks, Tile};

use super::lazy::{Lazy, LazyRead, LazyWrite};
use super::player_body::Bodies;
use crate::protocol::{PartyEvent, Stance, Status, SyncEvent};
use crate::server::components::{Health, Held, HeldBy, Helping, PartyRecord, Rescue};
use crate::server::resources::{EntityRegistry, GameContext, Outbox, Party, Player};

#[derive(SystemData)]
pub struct PartyAccess<'a> {
    pub game: ReadExpect<'a, GameContext>,
    pub party: Write<'a, Party>,
    pub outbox: Lazy<'a, Write<'a, Outbox>>,
    registry: Lazy<'a, Write<'a, EntityRegistry>>,
    pub bodies: Lazy<'a, Bodies<'a>>,
    pub health: LazyWrite<'a, Health>,
    pub held: LazyWrite<'a, Held>,
    pub helping: LazyWrite<'a, Helping>,
    pub records: LazyWrite<'a, PartyRecord>,
    rescues: LazyWrite<'a, Rescue>,
    stances: LazyWrite<'a, Stance>,
    stats: LazyRead<'a, Stats>,
}

impl PartyAccess<'_> {
    pub fn at(&self, player: Player) -> Point {
        self.bodies.positions[player].0
    }

    pub fn has_respite(&self) -> bool {
        self.party.standing().any(|player| self.stats[player].respite)
    }

    pub fn announce(&mut self, event: PartyEvent) {
        self.outbox.for_all.push(SyncEvent::PartyEvent(event));
    }

    /// Ends every hold on a player who is no longer standing, and whatever they were doing. Debuffs end by themselves.
    pub fn release_holds(&mut self, player: Player) {
        let held = &mut self.held[player];
        let events = self.outbox.to(player);
        held.free_from_snare(events);
        held.free_from_drag(self.game.now, events);
        held.end(HeldBy::Knock);
        events.extend(self.rescues.remove(player.entity).map(|_| SyncEvent::RescueEnded));
        self.helping.remove(player.entity);
        self.stances[player] = Stance { hiding: false, airborne: false, ..self.stances[player] };
        self.bodies.change(player, |body| body.leap = JumpState::default());
    }

    /// Takes a player out of play. Their keys are released, so that none is still held when they return.
    pub fn remove_from_play(&mut self, player: Player) {
        self.release_holds(player);
        self.stances[player] = Stance { on_path: true, ..Stance::default() };
        self.bodies.change(player, |body| body.intent = Intent::default());
    }

    /// Revives a player who was downed or lost.
    pub fn stand_up(&mut self, player: Player) {
        self.party.member_state_mut(player).state = Status::Standing;
        self.health[player].0 = self.game.tuning.together.health.min(self.stats[player].health).max(1);
        self.records[player].downed_by = None;
    }

    pub fn shield(&mut self, player: Player, time: Ticks) {
        self.party.member_state_mut(player).safe_until = self.game.now + time;
    }

    pub fn teleport(&mut self, player: Player, at: Point) {
        self.bodies.change(player, |body| body.at = at);
        self.party.member_state_mut(player).came_at = Some(self.game.now);
        self.registry.needs_wake_check = true;
    }

    /// Places a player who joins or returns next to the safest friend. If no friend is in play, they stay put.
    pub fn place_near_friend(&mut self, player: Player) {
        let friends = self.party.in_woods().filter(|it| it.id != player.id);
        let trouble = |it: &Player| (!self.party.stands(*it), self.held[*it].is_held(), !self.stances[*it].on_path);
        let at = friends.min_by_key(trouble).map_or(self.at(player), |friend| self.beside(self.at(friend)));
        self.teleport(player, at);
        self.shield(player, self.game.tuning.together.safety);
    }

    /// A tile next to the friend, on the path if possible.
    fn beside(&self, friend: Point) -> Point {
        let terrain = self.game.terrain();
        let here = friend.tile();
        let sides = [Direction::W, Direction::N, Direction::S, Direction::E].map(|way| here.step(way));
        let open = sides.into_iter().filter(|&tile| terrain.is_walkable(tile) && terrain.ground(tile) != Ground::Goal);
        open.min_by_key(|&tile| !terrain.is_by_trail(tile)).map_or(friend, Tile::centre)
    }
}
