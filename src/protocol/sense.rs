//! What a client may assume of what its host says. It checks, as the host may be anyone.

use super::event::{Ending, Entity, SyncEvent};
use super::knowledge::{Awareness, Creature, Replica};
use super::message::{MOST_PLAYERS, Packet, Scenario, Welcome};
use super::party::{Company, Deeds, LINES_KEPT, LONGEST_LINE, LONGEST_NAME};
use crate::grid::{Point, Rect, Ticks};
use crate::level::Map;
use crate::rules::{Body, EnemyKind, Model};
use crate::text::printable;

/// No game lasts a month.
const LAST_TICK: Ticks = Ticks::seconds(30 * 24 * 60 * 60);
/// No score or distance comes near this, and a party's can still be summed.
const MOST_POINTS: u64 = 1 << 52;
/// How far beyond the map something can be marked, in tiles.
const OUTSKIRTS: i32 = 64;
/// Several times the enemies that a level may have.
const MOST_REMEMBERED: usize = 1 << 19;

impl Welcome {
    pub fn makes_sense(&self) -> bool {
        let (scenario, Awareness { replica, memory, company, .. }) = (&*self.scenario, &self.knowledge.state);
        let are_creatures = |creatures: &[Creature]| {
            creatures.is_sorted_by(|one, next| one.id < next.id)
                && creatures.iter().all(|it| scenario.has_room_for(it.at, it.kind, it.model))
        };
        let mut places = (replica.others.iter().map(|&(_, at)| at))
            .chain(replica.me.snare.map(|snare| snare.anchor))
            .chain(memory.resting.iter().copied())
            .chain(memory.howls.iter().map(|&(_, at)| at))
            .chain(memory.squeak.map(|(at, _)| at));
        scenario.makes_sense()
            && places.all(|at| scenario.holds(at))
            && replica.me.ending.is_none_or(Ending::makes_sense)
            && replica.tick <= LAST_TICK
            && scenario.holds(replica.me.at)
            && replica.me.traits.are_possible()
            && are_creatures(&replica.creatures)
            && are_creatures(&memory.ghosts)
            && replica.others.is_sorted_by(|one, next| one.0 < next.0)
            && memory.howls.is_sorted_by(|one, next| one.0 < next.0)
            && memory.sign.as_ref().is_none_or(|(text, _)| is_text(text, usize::MAX))
            && company.makes_sense(scenario)
            && company.friends.iter().all(|friend| friend.id != self.knowledge.you)
    }
}

impl Awareness {
    /// Whether the lists that packets add to are no longer than a game could make them.
    pub fn is_bounded(&self) -> bool {
        let Self { replica: Replica { me, others, creatures, .. }, memory, .. } = self;
        let lengths = [creatures.len(), me.boons.len(), me.charms.len(), memory.resting.len(), memory.howls.len()];
        others.len() <= MOST_PLAYERS && lengths.iter().all(|&length| length <= MOST_REMEMBERED)
    }
}

impl Scenario {
    fn makes_sense(&self) -> bool {
        let Map { name, terrain, trail, regions } = &*self.map;
        let bounds = terrain.bounds();
        is_text(name, usize::MAX)
            && self.tuning.is_possible()
            && self.holds(self.start)
            && trail.nodes().iter().chain(self.items.iter().map(|(tile, _)| tile)).all(|&tile| bounds.contains(tile))
            && !regions.is_empty()
            && regions.iter().all(|it| it.bounds.area() > 0 && it.bounds.intersection(bounds) == it.bounds)
            && self.palette.iter().all(|&hue| hue < 360)
    }

    fn holds(&self, at: Point) -> bool {
        self.map.terrain.bounds().contains(at.tile())
    }

    fn borders_on(&self, at: Point) -> bool {
        Rect::around(at.tile(), OUTSKIRTS).intersection(self.map.terrain.bounds()).area() > 0
    }

    fn has_room_for(&self, at: Point, kind: EnemyKind, model: Model) -> bool {
        self.holds(at) && model.is_of(kind)
    }
}

impl Company {
    fn makes_sense(&self, scenario: &Scenario) -> bool {
        let names = self.friends.iter().map(|it| &it.name).chain(self.tales.iter().map(|it| &it.name));
        self.friends.is_sorted_by(|one, next| one.id < next.id)
            && self.friends.len().max(self.pointings.len()) <= MOST_PLAYERS
            && are_tales(&self.tales)
            && self.friends.iter().all(|it| scenario.borders_on(it.at))
            && self.friends.iter().all(|it| it.lens.is_none_or(|lens| lens == lens.tamed()))
            && self.pointings.iter().all(|it| scenario.borders_on(it.at))
            && names.chain([&self.name]).all(|name| is_text(name, LONGEST_NAME))
            && self.chat.len() <= LINES_KEPT
            && self.chat.iter().all(|line| is_text(&line.text, LONGEST_LINE))
    }
}

impl Packet {
    /// `last` is the tick that the client has come to.
    pub fn makes_sense(&self, scenario: &Scenario, last: Ticks) -> bool {
        let is_possible = |body: Body| scenario.holds(body.at) && body.breath.left == body.breath.left.clamped();
        (last..=LAST_TICK).contains(&self.tick)
            && self.applied.is_none_or(|applied| is_possible(applied.body))
            && self.events.iter().all(|event| event.makes_sense(scenario))
    }
}

impl SyncEvent {
    /// What is left out here is harmless: an id that names nothing, or a name or a line, which the client tidies.
    fn makes_sense(&self, scenario: &Scenario) -> bool {
        match *self {
            Self::EntitySpawned { entity: Entity::Creature { at, kind, model, .. }, .. } => {
                scenario.has_room_for(at, kind, model)
            }
            Self::EntityUpdate { at, .. }
            | Self::PlayerMoved { at, .. }
            | Self::FriendMoved { at, .. }
            | Self::Snared { anchor: at, .. }
            | Self::Squeak { at } => scenario.holds(at),
            Self::TraitsChanged(ref traits) => traits.are_possible(),
            Self::Sign { ref text } => is_text(text, usize::MAX),
            Self::ItemLies { tile, .. } => scenario.holds(tile.centre()),
            Self::Pointed { at, .. } => scenario.borders_on(at),
            Self::Tales { ref tales } => are_tales(tales),
            Self::Ended(ending) => ending.makes_sense(),
            _ => true,
        }
    }
}

impl Ending {
    fn makes_sense(self) -> bool {
        self.score < MOST_POINTS && u64::try_from(self.distance.0).is_ok_and(|distance| distance < MOST_POINTS)
    }
}

fn are_tales(tales: &[Deeds]) -> bool {
    tales.len() <= MOST_PLAYERS && tales.iter().all(|tale| tale.score < MOST_POINTS)
}

fn is_text(text: &str, longest: usize) -> bool {
    printable(text) == text && text.chars().count() <= longest
}
