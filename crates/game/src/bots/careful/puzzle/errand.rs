//! One thing to try: a walk to a spot, a deed there, and a wait to see what comes of it.

use woodlands_core::grid::{Direction, Heading, Studs, Ticks, Tile};

use super::door_holding;
use super::survey::Barrier;
use crate::bots::intent::BotIntent;
use crate::bots::perception::Perception;
use crate::client::View;
use crate::protocol::Action;

/// The bot gives up on a walk after this long, and this much more for each tile.
const PATIENCE: Ticks = Ticks::seconds(15);
const PATIENCE_PER_TILE: u32 = 15;
/// This near to the middle of a tile counts as being there.
const CENTRED: Studs = Studs(600);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// Only goes there.
    Visit,
    /// Goes until it has seen all round the spot.
    Explore,
    /// Watches the barrier.
    Watch,
    /// Watches the barrier while a lured creature goes to a plate.
    AwaitLure,
    /// Turns its back on the barrier.
    LookAway { is_dark: bool },
    /// Works a prop, unless it is as `wanted` already.
    Work { prop: usize, wanted: Option<bool> },
    /// Stands on this plate.
    Stand(usize),
    /// Uses an item, towards a tile.
    Use { slot: usize, target: Tile },
    /// Makes a noise: by running on to the spot, or else by a jump there.
    Lure { runs: bool },
}

/// What to do in one tick.
pub enum Step {
    WalkTo { goal: Tile, hurries: bool },
    Do(BotIntent),
}

#[derive(Clone, Copy, Debug)]
pub struct Errand {
    pub spot: Tile,
    pub deed: Deed,
    /// How long to stay after the deed.
    pub wait: Ticks,
    pub arrived_at: Option<Ticks>,
    hurries: bool,
    gives_up_at: Option<Ticks>,
}

impl Errand {
    pub fn new(spot: Tile, deed: Deed, wait: Ticks) -> Self {
        Self { spot, deed, wait, hurries: false, arrived_at: None, gives_up_at: None }
    }

    pub fn hurried(self) -> Self {
        Self { hurries: true, ..self }
    }

    /// `None` once it is over.
    pub fn step(&mut self, view: &View, perception: &Perception, barrier: Barrier) -> Option<Step> {
        let now = view.now();
        let here = view.at().tile();
        // A howl or a flower may have taken the bot away.
        self.arrived_at = self.arrived_at.filter(|_| here == self.spot || !matches!(self.deed, Deed::Stand(_)));
        if let Some(since) = self.arrived_at {
            return (now < since + self.wait).then(|| Step::Do(self.pose(view, perception, barrier)));
        }
        let patience = PATIENCE + self.wait + Ticks(PATIENCE_PER_TILE * here.steps_to(self.spot));
        if now > *self.gives_up_at.get_or_insert(now + patience) {
            return None;
        }
        if !self.has_arrived(view) {
            return Some(self.approach(view));
        }
        let mut intent = self.pose(view, perception, barrier);
        // A throw follows the gaze, so the bot turns first.
        let is_aimed = !matches!(self.deed, Deed::Use { .. })
            || intent.look.is_none_or(|look| look.is_within(3, view.gaze().vector()));
        if is_aimed {
            self.arrived_at = Some(now);
            intent.action = self.action(view);
        }
        Some(Step::Do(intent))
    }

    /// Starts its time again, after something more pressing.
    pub fn postpone(&mut self) {
        self.gives_up_at = None;
    }

    pub fn is_noisy(&self, view: &View) -> bool {
        self.deed == Deed::Lure { runs: true } && view.at().tile().steps_to(self.spot) <= 1
    }

    fn has_arrived(&self, view: &View) -> bool {
        let is_centred = view.at().is_within(CENTRED, self.spot.centre());
        match self.deed {
            Deed::Work { prop, .. } => is_centred || view.prop_in_reach().is_some_and(|it| it.id == prop),
            Deed::Use { .. } | Deed::Lure { runs: true } => is_centred,
            _ => view.at().tile() == self.spot,
        }
    }

    fn approach(&self, view: &View) -> Step {
        if view.at().tile() != self.spot {
            return Step::WalkTo { goal: self.spot, hurries: self.hurries || self.is_noisy(view) };
        }
        let walk = Direction::nearest(self.spot.centre() - view.at());
        Step::Do(BotIntent { sprint: self.is_noisy(view), ..BotIntent::walk(walk) })
    }

    fn action(&self, view: &View) -> Option<Action> {
        match self.deed {
            Deed::Work { prop, wanted } => {
                view.prop_in_reach().filter(|it| it.id == prop && Some(it.is_on) != wanted).map(|_| Action::Interact)
            }
            Deed::Use { slot, .. } => Some(Action::Use(slot)),
            Deed::Lure { runs: false } => Some(Action::Jump),
            _ => None,
        }
    }

    /// How the bot stands at the spot.
    fn pose(&self, view: &View, perception: &Perception, barrier: Barrier) -> BotIntent {
        let facing = |tile: Tile| Heading::between(view.at(), tile.centre());
        let look = match self.deed {
            Deed::Use { target, .. } => facing(target),
            Deed::Work { .. } | Deed::Lure { .. } | Deed::Explore => None,
            Deed::LookAway { .. } => facing(barrier.tile).map(Heading::reversed),
            _ if door_holding::is_leader_looking_away(view, perception, barrier) => {
                facing(barrier.tile).map(Heading::reversed)
            }
            _ => facing(barrier.tile),
        };
        BotIntent { look, dark: self.deed == Deed::LookAway { is_dark: true }, ..BotIntent::default() }
    }
}
