//! The state of a level's switches and rules, and what has been asked of them in this tick.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use woodlands_core::common::{Condition, Effect, Terrain, can_work};
use woodlands_core::grid::{Point, Rect, Studs, Ticks, Tile};
use woodlands_core::level::PropKind;

use super::player_list::{Party, Player};
use super::switch_index::{SwitchId, SwitchIndex};
use crate::protocol::PlayerId;
use crate::server::components::RuleProgress;

/// A question, and each answer with its flag.
pub type Choice = (String, Vec<(String, String)>);

/// All that is saved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SwitchState {
    /// The switches that are not as they started.
    pub flipped: BTreeSet<SwitchId>,
    /// The leg that `inside` and `seen` were last worked out for. Rules wait until it is the current one.
    pub sensed_leg: Option<usize>,
    /// The areas that each standing player is in, sorted.
    pub inside: Vec<(PlayerId, SwitchId)>,
    /// The watched switches that are in light, sorted.
    pub seen: Vec<SwitchId>,
    /// The props that were worked in the last tick.
    pub used: Vec<(PlayerId, SwitchId)>,
    /// The plates on which something thrown lies.
    pub weighted: BTreeSet<SwitchId>,
    /// The gates that will open or close as soon as they may.
    pub waiting_gates: BTreeSet<SwitchId>,
    /// The enemies and figures that wait to be sent to an area, and where those that were sent now belong.
    pub waiting_moves: BTreeMap<SwitchId, SwitchId>,
    pub moved: BTreeMap<SwitchId, Tile>,
    /// The state and place of each prop of this leg that a player has seen change.
    pub told: BTreeMap<(PlayerId, SwitchId), (bool, Tile)>,
    /// By the rule's index and its player, who is `NOBODY` for a rule that runs for the level.
    pub rules: BTreeMap<(usize, PlayerId), RuleProgress>,
    /// The first has been open since `asked_at`, and was sent to those in `asked`.
    pub questions: Vec<Choice>,
    pub asked_at: Option<Ticks>,
    pub asked: Vec<PlayerId>,
    /// How long each damp brazier that has yet to catch has been faced.
    pub kindled: BTreeMap<SwitchId, Ticks>,
}

impl SwitchState {
    /// Whether it mentions only switches that exist.
    pub fn fits(&self, switch_index: &SwitchIndex) -> bool {
        let of_players = self.inside.iter().chain(&self.used).chain(self.told.keys()).map(|(_, id)| id);
        let listed = self.flipped.iter().chain(&self.seen).chain(&self.weighted).chain(&self.waiting_gates);
        let moves = self.waiting_moves.keys().chain(self.waiting_moves.values()).chain(self.moved.keys());
        of_players.chain(listed).chain(moves).chain(self.kindled.keys()).all(|&id| id < switch_index.switches.len())
            && self.questions.iter().all(|(_, answers)| !answers.is_empty())
            && (self.asked_at.is_none() || !self.questions.is_empty())
    }
}

pub enum Request {
    /// With the player whose rule or item caused it, if it was one player's.
    Effect(Effect, Option<Player>),
    Work(SwitchId, Player),
    /// A damp brazier has caught.
    Kindled(SwitchId, Player),
    Answer(usize, Player),
    /// Something thrown came down here.
    Land(Point),
}

#[derive(Default)]
pub struct Switches {
    pub switch_index: Arc<SwitchIndex>,
    pub state: SwitchState,
    /// They are carried out after every rule has run, and so no rule sees a change before the next tick.
    pub requests: Vec<Request>,
    /// The switches whose conditions may have changed since the level's rules last ran.
    pub changed: Vec<SwitchId>,
    /// Whether anything that can be seen has changed since clients were last told.
    pub has_news: bool,
    pub wants_checkpoint: bool,
}

impl Switches {
    /// How far along a throw plates are looked for, in tiles.
    const MAX_THROW: i32 = 64;

    pub fn is_on(&self, id: SwitchId) -> bool {
        self.switch_index.switches[id].starts_on != self.state.flipped.contains(&id)
    }

    /// Returns true if that is a change.
    pub fn set(&mut self, id: SwitchId, is_on: bool) -> bool {
        let switch = &self.switch_index.switches[id];
        let flipped = &mut self.state.flipped;
        let is_change = if is_on == switch.starts_on { flipped.remove(&id) } else { flipped.insert(id) };
        self.changed.extend(is_change.then_some(id));
        self.has_news |= is_change && switch.prop().is_some_and(|prop| prop.shown_as.is_some());
        is_change
    }

    pub fn request(&mut self, request: Request) {
        if self.switch_index.is_used {
            self.requests.push(request);
        }
    }

    /// Where the level put a thing, or where it was last sent.
    pub fn home(&self, id: SwitchId) -> Rect {
        self.state.moved.get(&id).map_or(self.switch_index.switches[id].bounds, |&tile| Rect::around(tile, 0))
    }

    /// Evaluates a condition that names a switch. An unknown name is off and unseen.
    pub fn holds(&self, condition: &Condition, player: PlayerId, party: &Party) -> bool {
        let id = condition.switch().and_then(|name| self.switch_index.named(name));
        let Some(id) = id else { return matches!(condition, Condition::Off(_) | Condition::Unseen(_)) };
        let is_inside = |player: PlayerId| self.state.inside.binary_search(&(player, id)).is_ok();
        match condition {
            Condition::On(_) => self.is_on(id),
            Condition::Off(_) => !self.is_on(id),
            Condition::Seen(_) => self.state.seen.binary_search(&id).is_ok(),
            Condition::Unseen(_) => self.state.seen.binary_search(&id).is_err(),
            Condition::In(_) => is_inside(player),
            Condition::Used(_) => self.state.used.contains(&(player, id)),
            Condition::AllIn(_) => party.standing().next().is_some() && party.standing().all(|it| is_inside(it.id)),
            _ => false,
        }
    }

    /// The prop that `Interact` would work from a point. A client's `View` finds the same one.
    pub fn prop_in_reach(&self, leg: usize, terrain: &Terrain, at: Point, reach: Studs) -> Option<SwitchId> {
        let tile = |id: SwitchId| self.switch_index.switches[id].bounds.corner;
        let is_workable = |&id: &SwitchId| {
            self.switch_index.switches[id].prop().is_some_and(|prop| prop.kind.is_workable(self.is_on(id)))
                && can_work(terrain, at, reach, tile(id))
        };
        let near = self.switch_index.props.within(leg, Rect::around(at.tile(), reach.tiles() + 1));
        near.into_iter().filter(is_workable).min_by_key(|&id| tile(id).centre().distance_squared(at))
    }

    /// The plates that nothing presses, and that a throw could reach.
    pub fn free_plates(&self, leg: usize, from: Point, range: Studs) -> Vec<Point> {
        let near =
            self.switch_index.props.within(leg, Rect::around(from.tile(), range.tiles().clamp(0, Self::MAX_THROW) + 2));
        let free = near.into_iter().filter(|&id| self.switch_index.switches[id].is(PropKind::Plate) && !self.is_on(id));
        free.map(|id| self.switch_index.switches[id].bounds.corner.centre()).collect()
    }

    /// The names of those that are on, sorted. `None` in a level that has no switch.
    pub fn names_on(&self) -> Option<Vec<String>> {
        let all = &self.switch_index.switches;
        let on = all.iter().enumerate().filter(|&(id, _)| self.is_on(id));
        let names: BTreeSet<_> = on.map(|(_, switch)| &switch.name).collect();
        (!all.is_empty()).then(|| names.into_iter().cloned().collect())
    }
}
