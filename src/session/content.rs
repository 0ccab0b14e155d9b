//! What the blocks hold, as the game works with it. `record` has the forms in which it is stored.

use std::time::SystemTime;

use crate::grid::{BitGrid, Ticks};
use crate::level::Origin;
use crate::protocol::{Command, Ending, Knowledge, Outcome, PlayerId, SyncEvent, Tiding};
use crate::rules::Difficulty;
use crate::server::{self, Setup};

/// Goes up whenever the same commands could give other events than before. A session of other
/// rules still replays and resumes, but cannot be verified by running it again.
pub const RULES: u32 = 1;

/// Often enough that a seek is instant, and seldom enough that keyframes are under half of a file.
pub const KEYFRAME_EVERY: Ticks = Ticks::seconds(8);

/// What a list of sessions shows of each, and what says how it was played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[allow(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct About {
    pub rules: u32,
    pub level: String,
    /// Never with a folder.
    pub origin: Option<Origin>,
    pub seed: u64,
    pub difficulty: Difficulty,
    /// How many it began with.
    pub players: usize,
    /// In seconds since 1970, UTC.
    pub started: i64,
    pub takes_turns: bool,
    /// Whether it is a run that counts for the scores. Its secrets are kept until it has ended.
    pub scored: bool,
    /// Whether it was taken over from a replay, or played with numbers of the user's own.
    pub practice: bool,
    /// The name of the session that this one carries on, as that could not be added to.
    pub continues: Option<String>,
    /// Before this tick it has only the first player's events, as format 1 did.
    pub all_seats_from: u32,
    pub together: bool,
    /// The one player whose news it holds, if it was recorded by a guest and not by the host.
    pub guest: Option<PlayerId>,
}

impl About {
    pub fn new(setup: &Setup, origin: Option<Origin>) -> Self {
        Self {
            rules: RULES,
            level: setup.level.name().to_owned(),
            origin: origin.map(Origin::without_folder),
            seed: setup.seed,
            difficulty: setup.difficulty,
            players: setup.players,
            together: setup.together,
            started: Self::now(),
            practice: setup.is_tuned(),
            ..Self::default()
        }
    }

    pub fn counts_as_a_night(&self) -> bool {
        !self.practice && self.origin.as_ref().is_some_and(Origin::is_night)
    }

    pub fn now() -> i64 {
        SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs() as i64)
    }

    /// When it began, by the local clock, in a `strftime` pattern.
    pub fn started_as(&self, pattern: &str) -> String {
        let time = jiff::Timestamp::from_second(self.started).unwrap_or_default();
        jiff::tz::TimeZone::system().to_datetime(time).strftime(pattern).to_string()
    }
}

/// All that was said in one tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tick {
    pub number: u32,
    /// How many players joined just before it.
    pub joined: u8,
    /// As the server took them.
    pub commands: Vec<(PlayerId, Command)>,
    /// For each player who got any.
    pub events: Vec<(PlayerId, Vec<SyncEvent>)>,
}

impl Tick {
    pub fn events_of(&self, player: PlayerId) -> &[SyncEvent] {
        self.events.iter().find(|(to, _)| *to == player).map_or(&[], |(_, events)| events)
    }
}

/// The whole game between two ticks.
#[derive(Clone, Debug, PartialEq)]
pub struct Keyframe {
    pub server: server::WorldSnapshot,
    pub clients: Vec<Knowledge>,
}

impl Keyframe {
    /// Without the enemies and the ground that an earlier keyframe has the same.
    pub(super) fn since(&self, earlier: &Self) -> Self {
        Self { server: self.server.since(&earlier.server), clients: self.clients_apart_from(earlier) }
    }

    /// Undoes [`Self::since`].
    pub(super) fn after(self, earlier: Self) -> Self {
        Self { clients: self.clients_apart_from(&earlier), server: self.server.after(earlier.server) }
    }

    /// With only the ground that differs from another keyframe's of the same leg. Doing it twice undoes it.
    fn clients_apart_from(&self, other: &Self) -> Vec<Knowledge> {
        let apart = |own: &Knowledge| {
            let is_the_same = |it: &&Knowledge| (it.you, it.state.road.leg()) == (own.you, own.state.road.leg());
            let theirs = other.clients.iter().find(is_the_same).map_or(&[][..], |it| &it.explored);
            Knowledge { explored: BitGrid::differing_runs(&own.explored, theirs), ..own.clone() }
        };
        self.clients.iter().map(apart).collect()
    }
}

/// How the game ended, and how it did for the first player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct End {
    pub outcome: Outcome,
    pub ending: Option<Ending>,
}

/// A moment that a timeline shows. Of several in one place, the greatest is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// The end of a leg.
    Fork,
    Campfire,
    Hit,
    Rescue,
    Escape,
    Death,
}

impl Mark {
    /// Of an event that `player` was told.
    pub fn of(event: &SyncEvent, player: PlayerId) -> Option<Self> {
        match *event {
            SyncEvent::Befell(Tiding::Fell(who) | Tiding::Lost(who)) if who == player => Some(Self::Death),
            SyncEvent::Befell(Tiding::Escaped(who)) if who == player => Some(Self::Escape),
            SyncEvent::Befell(Tiding::Raised { who, by }) if who == player || by == player => Some(Self::Rescue),
            // A flower's steady pull is part of the blow that began it.
            SyncEvent::Hurt { damage: 2.., .. } => Some(Self::Hit),
            SyncEvent::Rested { .. } => Some(Self::Campfire),
            SyncEvent::Scored(ref card) if card.parts.is_empty() => Some(Self::Fork),
            SyncEvent::Rescued => Some(Self::Rescue),
            SyncEvent::Ended(Ending { outcome: Outcome::Escaped, .. }) => Some(Self::Escape),
            SyncEvent::Ended(_) => Some(Self::Death),
            _ => None,
        }
    }
}
