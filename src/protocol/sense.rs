//! Validates what a host sends. A client must check it, because the host may be anyone.

use super::event::{Ending, Entity, SyncEvent};
use super::knowledge::{Awareness, Creature, Replica};
use super::light::{LampNews, Lights, MOST_LAMPS, MOST_WARES};
use super::message::{MOST_PLAYERS, Packet, Scenario, Welcome};
use super::party::{Company, Deeds, LINES_KEPT, LONGEST_LINE, LONGEST_NAME};
use super::road::{Chart, Road};
use crate::grid::{Point, Rect, Segment, Studs, Ticks};
use crate::level::{MOST_WAYS, Map};
use crate::rules::{Body, EnemyKind, Model};
use crate::text::printable;

/// No game lasts a month.
const LAST_TICK: Ticks = Ticks::seconds(30 * 24 * 60 * 60);
/// Far above any real score or distance, and low enough that a party's sum cannot overflow.
const MOST_POINTS: u64 = 1 << 52;
/// How far beyond the map something can be marked, in tiles.
const OUTSKIRTS: i32 = 64;
/// Several times the longest thread that a level may have.
const LONGEST_THREAD: Studs = Studs::whole(128);
/// Several times the enemies that a level may have.
const MOST_REMEMBERED: usize = 1 << 19;

/// More than the modifiers with rules in any tuning, and more than the shrines in any level.
const MOST_TOKENS: usize = 1 << 14;

impl Welcome {
    pub fn makes_sense(&self) -> bool {
        let Awareness { replica, memory, company, road, lights, .. } = &self.knowledge.state;
        if !self.scenario.makes_sense() || !road.makes_sense(&self.scenario) {
            return false;
        }
        let chart = self.scenario.chart(road);
        let are_creatures = |creatures: &[Creature]| {
            creatures.is_sorted_by(|one, next| one.id < next.id)
                && creatures.iter().all(|it| chart.has_room_for(it.at, it.kind, it.model))
        };
        let mut places = (replica.others.iter().map(|&(_, at)| at))
            .chain(replica.me.snare.map(|snare| snare.anchor))
            .chain(memory.resting.iter().copied())
            .chain(memory.howls.iter().map(|&(_, at)| at))
            .chain(self.knowledge.state.tokens.throw.iter().flat_map(|throw| [throw.from, throw.to]))
            .chain(memory.squeak.map(|(at, _)| at));
        places.all(|at| chart.holds(at))
            && replica.me.ending.is_none_or(Ending::makes_sense)
            && self.knowledge.state.scorecard.makes_sense()
            && replica.tick <= LAST_TICK
            && chart.holds(replica.me.at)
            && replica.me.traits.are_possible()
            && are_creatures(&replica.creatures)
            && are_creatures(&memory.ghosts)
            && self.knowledge.state.threads.by_maker.values().all(|&thread| chart.can_string(thread))
            && replica.others.is_sorted_by(|one, next| one.0 < next.0)
            && memory.howls.is_sorted_by(|one, next| one.0 < next.0)
            && memory.sign.as_ref().is_none_or(|(text, _)| is_text(text, usize::MAX))
            && company.makes_sense(chart)
            && lights.makes_sense(chart)
            && company.friends.iter().all(|friend| friend.id != self.knowledge.you)
    }
}

impl Awareness {
    /// Whether the lists that packets append to are no longer than a real game could make them.
    pub fn is_bounded(&self) -> bool {
        let Self { replica: Replica { me, others, creatures, .. }, memory, .. } = self;
        let lengths = [creatures.len(), me.boons.len(), me.charms.len(), memory.resting.len(), memory.howls.len()];
        others.len() <= MOST_PLAYERS
            && self.tokens.signs.len().max(self.tokens.spent.len()) <= MOST_TOKENS
            && lengths.iter().all(|&length| length <= MOST_REMEMBERED)
    }
}

impl Scenario {
    pub fn makes_sense(&self) -> bool {
        self.has_a_road()
            && self.legs.iter().all(Chart::makes_sense)
            && self.tuning.is_possible()
            && self.palette.iter().all(|&hue| hue < 360)
    }

    /// Whether the legs form a graph without cycles in which all are reached from the first.
    pub fn has_a_road(&self) -> bool {
        let mut ways_in = vec![0_usize; self.legs.len()];
        for &way in self.legs.iter().flat_map(|leg| &leg.ways) {
            let Some(count) = ways_in.get_mut(way) else { return false };
            *count += 1;
        }
        let mut walked = if ways_in.first() == Some(&0) { vec![0] } else { return false };
        for nth in 0..self.legs.len() {
            let Some(&leg) = walked.get(nth) else { return false };
            for &way in &self.legs[leg].ways {
                ways_in[way] -= 1;
                walked.extend((ways_in[way] == 0).then_some(way));
            }
        }
        true
    }
}

impl Road {
    /// Whether each leg taken is one that the leg before it leads to.
    fn makes_sense(&self, scenario: &Scenario) -> bool {
        self.legs().zip(&self.taken).all(|(from, to)| scenario.legs[from].ways.contains(to))
            && self.votes.len().max(self.waiting.len()) <= MOST_PLAYERS
            && self.votes.iter().all(|&(_, way)| way < scenario.chart(self).ways.len())
    }
}

impl Chart {
    fn makes_sense(&self) -> bool {
        let Map { name, terrain, trail, regions } = &*self.map;
        let bounds = terrain.bounds();
        let mut texts = [name, &self.name, &self.about].into_iter().chain(self.locales.iter().map(|it| &it.name));
        texts.all(|text| is_text(text, usize::MAX))
            && self.ways.len() <= MOST_WAYS
            && self.holds(self.start)
            && trail.nodes().iter().chain(self.items.iter().map(|(tile, _)| tile)).all(|&tile| bounds.contains(tile))
            && self.shrines.len() <= MOST_TOKENS
            && self.shrines.iter().all(|&(tile, _)| bounds.contains(tile))
            && !regions.is_empty()
            && regions.iter().all(|it| it.bounds.area() > 0 && it.bounds.intersection(bounds) == it.bounds)
    }

    fn holds(&self, at: Point) -> bool {
        self.map.terrain.bounds().contains(at.tile())
    }

    fn can_string(&self, thread: Segment) -> bool {
        self.holds(thread.0) && self.holds(thread.1) && thread.length() <= LONGEST_THREAD
    }

    fn borders_on(&self, at: Point) -> bool {
        Rect::around(at.tile(), OUTSKIRTS).intersection(self.map.terrain.bounds()).area() > 0
    }

    fn has_room_for(&self, at: Point, kind: EnemyKind, model: Model) -> bool {
        self.holds(at) && model.is_of(kind)
    }
}

impl Company {
    fn makes_sense(&self, chart: &Chart) -> bool {
        let names = self.friends.iter().map(|it| &it.name).chain(self.tales.iter().map(|it| &it.name));
        self.friends.is_sorted_by(|one, next| one.id < next.id)
            && self.friends.len().max(self.pointings.len()) <= MOST_PLAYERS
            && are_tales(&self.tales)
            && self.friends.iter().all(|it| chart.borders_on(it.at))
            && self.friends.iter().all(|it| it.lens.is_none_or(|lens| lens == lens.tamed()))
            && self.pointings.iter().all(|it| chart.borders_on(it.at))
            && names.chain([&self.name]).all(|name| is_text(name, LONGEST_NAME))
            && self.chat.len() <= LINES_KEPT
            && self.chat.iter().all(|line| is_text(&line.text, LONGEST_LINE))
    }
}

impl Lights {
    fn makes_sense(&self, chart: &Chart) -> bool {
        self.flame.lens.is_none_or(|lens| lens == lens.tamed())
            && are_lamps(&self.lamps, chart)
            && self.wares.len() <= MOST_WARES
    }
}

fn are_lamps(lamps: &[LampNews], chart: &Chart) -> bool {
    lamps.len() <= MOST_LAMPS && lamps.iter().all(|it| chart.holds(it.at) && it.lens == it.lens.tamed())
}

impl Packet {
    /// `road` and `last` are the client's progress and tick before this packet.
    pub fn makes_sense(&self, scenario: &Scenario, road: &Road, last: Ticks) -> bool {
        if self.road().is_some_and(|road| !road.makes_sense(scenario)) {
            return false;
        }
        let chart = scenario.chart(self.road().unwrap_or(road));
        let is_possible = |body: Body| chart.holds(body.at) && body.breath.left == body.breath.left.clamped();
        (last..=LAST_TICK).contains(&self.tick)
            && self.applied.is_none_or(|applied| is_possible(applied.body))
            && self.events.iter().all(|event| event.makes_sense(chart))
    }
}

impl SyncEvent {
    /// Unchecked fields are harmless: unknown ids are ignored, and the client sanitizes names and chat.
    fn makes_sense(&self, chart: &Chart) -> bool {
        match *self {
            Self::EntitySpawned { entity: Entity::Creature { at, kind, model, .. }, .. } => {
                chart.has_room_for(at, kind, model)
            }
            Self::EntityUpdate { at, .. }
            | Self::PlayerMoved { at, .. }
            | Self::FriendMoved { at, .. }
            | Self::Snared { anchor: at, .. }
            | Self::Squeak { at } => chart.holds(at),
            Self::Thrown { from, at } => chart.holds(from) && chart.holds(at),
            Self::TraitsChanged(ref traits) => traits.are_possible(),
            Self::Sign { ref text } => is_text(text, usize::MAX),
            Self::ItemLies { tile, .. } => chart.holds(tile.centre()),
            Self::Strung { thread, .. } => chart.can_string(thread),
            Self::Pointed { at, .. } => chart.borders_on(at),
            Self::Tales { ref tales } => are_tales(tales),
            Self::LampsChanged { ref lamps } => are_lamps(lamps, chart),
            Self::WaresChanged { ref wares } => wares.len() <= MOST_WARES,
            Self::Scored(ref card) => card.makes_sense(),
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
