//! A player's state on the server.

use serde::{Deserialize, Serialize};

use crate::grid::{Heading, Point, Ratio, Ticks, Tile};
use crate::protocol::{Command, Ending, NetworkId, Outcome, Stance, SyncEvent};
use crate::rules::{Body, BoonId, Breath, EnemyKind, Intent, ItemId, Leap, Pockets, Traits, Tuning};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Player {
    pub id: NetworkId,
    pub intent: Intent,
    pub gaze: Heading,
    pub stance: Stance,
    pub traits: Traits,
    pub health: u16,
    pub breath: Ratio,
    pub dread: Ratio,
    /// How long they have been off the path and in the open.
    pub exposed_for: Ticks,
    pub lands_at: Ticks,
    pub can_jump_at: Ticks,
    /// The creatures that their client last reported.
    pub sees: Vec<NetworkId>,

    pub snare: Option<Snare>,
    pub drag: Option<Drag>,
    pub control: Option<Control>,
    pub knock: Option<Knock>,
    /// No flower lunges at them before this.
    pub grace_until: Ticks,
    pub rescue: Option<Rescue>,

    pub pockets: Pockets,
    /// The items whose perks hold, and until when.
    pub charms: Vec<(ItemId, Ticks)>,
    pub boons: Vec<BoonId>,
    pub offer: Vec<BoonId>,
    /// The bushes that have given them a gift.
    pub givers: Vec<NetworkId>,

    pub journey: Journey,
    pub ending: Option<Ending>,

    /// Harm done this tick, until the damage system deals it.
    #[serde(skip)]
    pub wounds: Vec<(EnemyKind, u16)>,
    #[serde(skip)]
    pub inbox: Vec<Command>,
    #[serde(skip)]
    pub outbox: Vec<SyncEvent>,
}

/// Where a player is in the level, and what they have passed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Journey {
    /// `None` before the first tick.
    pub tile: Option<Tile>,
    pub chunk: usize,
    /// The nearest path node.
    pub node: usize,
    pub furthest_node: usize,
    pub campfires: Vec<Tile>,
    /// By chunk and index.
    pub signs: Vec<(usize, usize)>,
    pub saved: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snare {
    pub by: NetworkId,
    pub anchor: Point,
    /// Whether the tether has had to pull them back.
    pub taut: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drag {
    pub by: NetworkId,
    /// `None` while the flower is kept from pulling.
    pub towards: Option<Point>,
    pub progress: Ratio,
    /// No struggle counts before this.
    pub next_struggle: Ticks,
    /// How long the flower has pulled.
    pub pulled_for: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Control {
    pub by: NetworkId,
    pub towards: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Knock {
    pub velocity: Point,
    pub until: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rescue {
    pub of: NetworkId,
    pub until: Ticks,
}

impl Player {
    pub fn new(id: NetworkId, tuning: &Tuning) -> Self {
        let traits = Traits::new(tuning, []);
        Self { id, traits, health: traits.health, breath: Ratio::ONE, ..Self::default() }
    }

    pub fn body(&self, at: Point) -> Body {
        let breath = Breath { left: self.breath, is_winded: self.stance.winded };
        let leap = Leap { lands_at: self.lands_at, next_at: self.can_jump_at };
        Body { at, gaze: self.gaze, intent: self.intent, breath, leap }
    }

    pub fn is_in_woods(&self) -> bool {
        self.ending.is_none()
    }

    pub fn is_held(&self) -> bool {
        self.snare.is_some() || self.drag.is_some() || self.control.is_some()
    }

    pub fn tell(&mut self, event: SyncEvent) {
        self.outbox.push(event);
    }

    pub fn hurt(&mut self, by: EnemyKind, damage: u16) {
        self.wounds.push((by, damage));
    }

    /// Gives back health, and says how much was missing of it.
    pub fn heal(&mut self, health: u16) -> u16 {
        let healed = health.min(self.traits.health.saturating_sub(self.health));
        self.health += healed;
        healed
    }

    pub fn free_from_snare(&mut self) {
        if self.snare.take().is_some() {
            self.tell(SyncEvent::SnareReleased);
        }
    }

    pub fn free_from_drag(&mut self, grace_until: Ticks) {
        if self.drag.take().is_some() {
            self.grace_until = grace_until;
            self.tell(SyncEvent::DragEnded);
        }
    }

    pub fn end_rescue(&mut self) {
        if self.rescue.take().is_some() {
            self.tell(SyncEvent::RescueEnded);
        }
    }

    /// Puts an item in the first empty pocket. False if there is none.
    pub fn pocket(&mut self, item: ItemId) -> bool {
        let Some(slot) = self.pockets.iter_mut().find(|slot| slot.is_none()) else { return false };
        *slot = Some(item);
        self.tell(SyncEvent::ItemFound { item });
        true
    }

    /// Works out the traits again, after a charm was gained or lost.
    pub fn review_traits(&mut self, tuning: &Tuning) {
        let boons = self.boons.iter().map(|&boon| tuning.boon(boon));
        let items = self.charms.iter().map(|&(item, _)| tuning.item(item));
        self.traits = Traits::new(tuning, boons.chain(items).flat_map(|charm| charm.perks.iter().copied()));
        self.health = self.health.min(self.traits.health);
        self.tell(SyncEvent::TraitsChanged(Box::new(self.traits)));
    }
}

/// `None` while anyone is in the woods, and then an escape if anyone escaped.
pub fn outcome<'a>(mut players: impl Iterator<Item = &'a Player>) -> Option<Outcome> {
    players.try_fold(Outcome::Died, |so_far, player| {
        player.ending.map(|ending| if ending.outcome == Outcome::Escaped { Outcome::Escaped } else { so_far })
    })
}
