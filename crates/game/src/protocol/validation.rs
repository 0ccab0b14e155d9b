//! Validates what a host sends. A client must check it, because the host may be anyone.

use woodlands_core::common::{Body, EnemyKind, Model};
use woodlands_core::grid::{Point, Rect, Segment, Studs, Ticks};
use woodlands_core::level::{MAX_WAYS, Map};
use woodlands_core::parse::{printable, printable_lines};

use super::event::{Ending, Entity, SyncEvent};
use super::journal::Journal;
use super::lantern_state::{LampState, Lights, MAX_LAMPS, MAX_WARES};
use super::legs::{LegInfo, LegProgress};
use super::message::{MAX_PLAYERS, Packet, Scenario, Welcome};
use super::party_state::{CHAT_HISTORY, MAX_CHAT_CHARS, MAX_NAME_CHARS, PartyState, PlayerSummary};
use super::player_knowledge::{Creature, KnownState, Replica};
use super::prop_state::{Question, RECENT_SOUNDS, Story};
use super::rival::{MAX_RIVALS, Rival};

/// A level has 100 variants at most, and each is known in a few ways.
const MAX_KNOWN_VARIANTS: usize = 1000;
/// No game lasts a month.
const MAX_TICK: Ticks = Ticks::seconds(30 * 24 * 60 * 60);
/// Far above any real score or distance, and low enough that a party's sum cannot overflow.
const MAX_POINTS: u64 = 1 << 52;
/// How far beyond the map something can be marked, in tiles.
const MAP_MARGIN: i32 = 64;
/// Several times the longest thread that a level may have.
const MAX_THREAD_LENGTH: Studs = Studs::whole(128);
/// Several times the enemies that a level may have.
const MAX_REMEMBERED: usize = 1 << 19;

/// More than the modifiers with rules in any tuning, and more than the shrines in any level.
const MAX_MODIFIER_ENTRIES: usize = 1 << 14;

impl Welcome {
    pub fn is_valid(&self) -> bool {
        let KnownState { replica, memory, party, road, lights, .. } = &self.knowledge.state;
        if !self.scenario.is_valid() || !road.is_valid(&self.scenario) {
            return false;
        }
        let leg_info = self.scenario.current_leg(road);
        let are_creatures = |creatures: &[Creature]| {
            creatures.is_sorted_by(|one, next| one.id < next.id)
                && creatures.iter().all(|it| leg_info.is_valid_creature(it.at, it.kind, it.model))
        };
        let mut places = (replica.others.iter().map(|&(_, at)| at))
            .chain(replica.me.snare.map(|snare| snare.anchor))
            .chain(memory.resting.iter().copied())
            .chain(memory.howls.iter().map(|&(_, at)| at))
            .chain(self.knowledge.state.tokens.throw.iter().flat_map(|throw| [throw.from, throw.to]))
            .chain(memory.squeak.map(|(at, _)| at));
        places.all(|at| leg_info.contains(at))
            && replica.me.ending.is_none_or(Ending::is_valid)
            && self.knowledge.state.scorecard.is_valid()
            && replica.tick <= MAX_TICK
            && leg_info.contains(replica.me.at)
            && replica.me.stats.is_valid()
            && are_creatures(&replica.creatures)
            && are_creatures(&memory.ghosts)
            && self.knowledge.state.threads.by_maker.values().all(|&thread| leg_info.is_valid_thread(thread))
            && replica.others.is_sorted_by(|one, next| one.0 < next.0)
            && memory.howls.is_sorted_by(|one, next| one.0 < next.0)
            && memory.sign.as_ref().is_none_or(|(text, _)| is_valid_text(text, usize::MAX))
            && self.knowledge.state.journal.is_valid()
            && party.is_valid(leg_info)
            && lights.is_valid(leg_info)
            && self.knowledge.state.story.is_valid(leg_info)
            && party.friends.iter().all(|friend| friend.id != self.knowledge.you)
    }
}

impl KnownState {
    /// Whether the lists that packets append to are no longer than a real game could make them.
    pub fn is_bounded(&self) -> bool {
        let Self { replica: Replica { me, others, creatures, .. }, memory, .. } = self;
        let lengths =
            [creatures.len(), me.boons.len(), me.active_items.len(), memory.resting.len(), memory.howls.len()];
        others.len() <= MAX_PLAYERS
            && self.tokens.signs.len().max(self.tokens.spent.len()) <= MAX_MODIFIER_ENTRIES
            && lengths.iter().all(|&length| length <= MAX_REMEMBERED)
    }
}

impl Scenario {
    pub fn is_valid(&self) -> bool {
        self.has_valid_leg_graph()
            && self.legs.iter().all(LegInfo::is_valid)
            && self.tuning.is_valid()
            && self.variants.len() <= MAX_KNOWN_VARIANTS
            && self.are_valid_rivals(&self.rivals)
            && is_valid_page(&self.intro)
            && is_valid_page(&self.outro)
            && self.palette.iter().all(|&hue| hue < 360)
    }

    /// Whether there are not too many, and they stay on the map.
    pub fn are_valid_rivals(&self, rivals: &[Rival]) -> bool {
        let is_on_map = |leg: usize, at: Point| self.legs.get(leg).is_some_and(|leg| leg.contains(at));
        let is_valid = |rival: &Rival| {
            rival.track.iter().all(|&(leg, at)| is_on_map(leg, at))
                && rival.fires.iter().all(|fire| is_on_map(fire.leg, fire.at))
                && is_valid_text(&rival.name, 2 * MAX_NAME_CHARS)
        };
        rivals.len() <= MAX_RIVALS && rivals.iter().all(is_valid)
    }

    /// Whether the legs form a graph without cycles in which all are reached from the first.
    pub fn has_valid_leg_graph(&self) -> bool {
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

impl LegProgress {
    /// Whether each leg taken is one that the leg before it leads to.
    fn is_valid(&self, scenario: &Scenario) -> bool {
        self.legs().zip(&self.taken).all(|(from, to)| scenario.legs[from].ways.contains(to))
            && self.votes.len().max(self.waiting.len()) <= MAX_PLAYERS
            && self.votes.iter().all(|&(_, way)| way < scenario.current_leg(self).ways.len())
    }
}

impl LegInfo {
    fn is_valid(&self) -> bool {
        let Map { name, terrain, trail, regions } = &*self.map;
        let bounds = terrain.bounds();
        let mut texts = [name, &self.name, &self.about].into_iter().chain(self.locales.iter().map(|it| &it.name));
        texts.all(|text| is_valid_text(text, usize::MAX))
            && self.ways.len() <= MAX_WAYS
            && self.contains(self.start)
            && trail.nodes().iter().chain(self.items.iter().map(|(tile, _)| tile)).all(|&tile| bounds.contains(tile))
            && self.shrines.len() <= MAX_MODIFIER_ENTRIES
            && self.shrines.iter().all(|&(tile, _)| bounds.contains(tile))
            && self.props.iter().all(|it| it.bounds.intersection(bounds) == it.bounds && is_valid_page(&it.art))
            && !regions.is_empty()
            && regions.iter().all(|it| it.bounds.area() > 0 && it.bounds.intersection(bounds) == it.bounds)
    }

    fn contains(&self, at: Point) -> bool {
        self.map.terrain.bounds().contains(at.tile())
    }

    fn is_valid_thread(&self, thread: Segment) -> bool {
        self.contains(thread.0) && self.contains(thread.1) && thread.length() <= MAX_THREAD_LENGTH
    }

    fn is_near_map(&self, at: Point) -> bool {
        Rect::around(at.tile(), MAP_MARGIN).intersection(self.map.terrain.bounds()).area() > 0
    }

    fn is_valid_creature(&self, at: Point, kind: EnemyKind, model: Model) -> bool {
        self.contains(at) && model.is_of(kind)
    }
}

impl PartyState {
    fn is_valid(&self, leg_info: &LegInfo) -> bool {
        let names = self.friends.iter().map(|it| &it.name).chain(self.summaries.iter().map(|it| &it.name));
        self.friends.is_sorted_by(|one, next| one.id < next.id)
            && self.friends.len().max(self.markers.len()) <= MAX_PLAYERS
            && are_valid_summaries(&self.summaries)
            && self.friends.iter().all(|it| leg_info.is_near_map(it.at))
            && self.friends.iter().all(|it| it.lens.is_none_or(|lens| lens == lens.clamped()))
            && self.markers.iter().all(|it| leg_info.is_near_map(it.at))
            && names.chain([&self.name]).all(|name| is_valid_text(name, MAX_NAME_CHARS))
            && self.chat.len() <= CHAT_HISTORY
            && self.chat.iter().all(|line| is_valid_text(&line.text, MAX_CHAT_CHARS))
    }
}

impl Journal {
    /// The log's texts are made printable as they are drawn.
    fn is_valid(&self) -> bool {
        self.is_log_bounded()
            && self.queue.len() <= Self::MAX_QUEUED
            && self.queue.iter().all(|(text, _)| is_valid_text(text, usize::MAX))
    }
}

impl Story {
    fn is_valid(&self, leg_info: &LegInfo) -> bool {
        self.props.is_sorted_by(|one, next| one.0 < next.0)
            && self.props.iter().all(|(id, seen)| *id < leg_info.props.len() && leg_info.contains(seen.at.centre()))
            && self.question.as_ref().is_none_or(Question::is_valid)
            && self.sounds.len() <= RECENT_SOUNDS
            && self.sounds.iter().all(|it| leg_info.contains(it.at) && is_valid_text(&it.recipe, usize::MAX))
            && self.outro.as_deref().is_none_or(is_valid_page)
    }
}

impl Question {
    fn is_valid(&self) -> bool {
        !self.answers.is_empty() && self.answers.iter().chain([&self.text]).all(|it| is_valid_text(it, usize::MAX))
    }
}

impl Lights {
    fn is_valid(&self, leg_info: &LegInfo) -> bool {
        self.flame.lens.is_none_or(|lens| lens == lens.clamped())
            && are_valid_lamps(&self.lamps, leg_info)
            && self.wares.len() <= MAX_WARES
    }
}

fn are_valid_lamps(lamps: &[LampState], leg_info: &LegInfo) -> bool {
    lamps.len() <= MAX_LAMPS && lamps.iter().all(|it| leg_info.contains(it.at) && it.lens == it.lens.clamped())
}

impl Packet {
    /// `road` and `last` are the client's progress and tick before this packet.
    pub fn is_valid(&self, scenario: &Scenario, road: &LegProgress, last: Ticks) -> bool {
        if self.road().is_some_and(|road| !road.is_valid(scenario)) {
            return false;
        }
        let leg_info = scenario.current_leg(self.road().unwrap_or(road));
        let is_possible = |body: Body| leg_info.contains(body.at) && body.breath.left == body.breath.left.clamped();
        (last..=MAX_TICK).contains(&self.tick)
            && self.applied.is_none_or(|applied| is_possible(applied.body))
            && self.events.iter().all(|event| event.is_valid(leg_info))
    }
}

impl SyncEvent {
    /// Unchecked fields are harmless: unknown ids are ignored, and the client sanitizes names and chat.
    fn is_valid(&self, leg_info: &LegInfo) -> bool {
        match *self {
            Self::EntitySpawned { entity: Entity::Creature { at, kind, model, .. }, .. } => {
                leg_info.is_valid_creature(at, kind, model)
            }
            Self::EntityUpdate { at, .. }
            | Self::PlayerMoved { at, .. }
            | Self::FriendMoved { at, .. }
            | Self::Snared { anchor: at, .. }
            | Self::Squeak { at } => leg_info.contains(at),
            Self::Thrown { from, at } => leg_info.contains(from) && leg_info.contains(at),
            Self::StatsChanged(ref stats) => stats.is_valid(),
            Self::Sign { ref text } | Self::Narrated { ref text } => is_valid_text(text, usize::MAX),
            Self::ItemLies { tile, .. } => leg_info.contains(tile.centre()),
            Self::Strung { thread, .. } => leg_info.is_valid_thread(thread),
            Self::Pointed { at, .. } => leg_info.is_near_map(at),
            Self::Summaries { ref tales } => are_valid_summaries(tales),
            Self::LampsChanged { ref lamps } => are_valid_lamps(lamps, leg_info),
            Self::WaresChanged { ref wares } => wares.len() <= MAX_WARES,
            Self::Scored(ref card) => card.is_valid(),
            Self::PropSeen { prop, at, .. } => prop < leg_info.props.len() && leg_info.contains(at.centre()),
            Self::NoteRead { ref text } | Self::Outro { ref text } => is_valid_page(text),
            Self::Asked(ref question) => question.is_valid(),
            Self::Sounded { ref recipe, at } => leg_info.contains(at) && is_valid_text(recipe, usize::MAX),
            Self::Ended(ending) => ending.is_valid(),
            _ => true,
        }
    }
}

impl Ending {
    fn is_valid(self) -> bool {
        self.score < MAX_POINTS && u64::try_from(self.distance.0).is_ok_and(|distance| distance < MAX_POINTS)
    }
}

fn are_valid_summaries(summaries: &[PlayerSummary]) -> bool {
    summaries.len() <= MAX_PLAYERS && summaries.iter().all(|summary| summary.score < MAX_POINTS)
}

fn is_valid_text(text: &str, longest: usize) -> bool {
    printable(text) == text && text.chars().count() <= longest
}

fn is_valid_page(text: &str) -> bool {
    printable_lines(text) == text
}
