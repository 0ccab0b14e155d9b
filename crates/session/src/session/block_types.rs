//! The live types of what a session's blocks hold. `format` has the stored types.

use std::time::SystemTime;

use woodlands_core::common::Difficulty;
use woodlands_core::grid::{BitGrid, Ticks};
use woodlands_core::level::Origin;
use woodlands_game::protocol::{
    Command, Ending, GameId, GameInfo, Journal, Knowledge, Outcome, PartyEvent, PlayerId, SyncEvent,
};
use woodlands_game::server::{self, Setup};

/// Raise this whenever the same commands could give different events than before. A session with another rules
/// version still replays and resumes, and a difference in running it again is no fault.
pub const RULES: u32 = 3;

const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// Often enough that a seek is instant, and seldom enough that keyframes are under half of a file.
pub const KEYFRAME_EVERY: Ticks = Ticks::seconds(8);

/// A session's first block: what was played, and how. Lists of sessions show it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[allow(clippy::struct_excessive_bools, reason = "the flags are independent")]
pub struct SessionInfo {
    pub rules: u32,
    pub level: String,
    /// A file's path is stored without its folder.
    pub origin: Option<Origin>,
    pub seed: u64,
    pub difficulty: Difficulty,
    /// The number of players at the start.
    pub players: usize,
    /// In seconds since 1970, UTC.
    pub started: i64,
    /// With `started`, this makes the [`GameId`].
    pub nonce: u32,
    pub takes_turns: bool,
    /// Whether it counts for the scores. Parties do not store this, so use [`Self::is_scored`].
    pub scored: bool,
    /// Whether it counts for nothing, such as a game that was taken over or has the user's own tuning.
    pub practice: bool,
    /// The name of the session that this one continues, because that file could not be appended to.
    pub continues: Option<String>,
    /// Before this tick only the first player's events are stored, as in format 1.
    pub all_seats_from: u32,
    pub together: bool,
    /// Whether one person plays it with no lobby, and bots have all the other seats.
    pub has_bots: bool,
    /// If a guest recorded it, that guest's id. The file then has only their events.
    pub guest: Option<PlayerId>,
    /// The version of the game that began it. It is empty in formats 1 and 2.
    pub release: String,
    /// The name that a player who was alone had chosen, if any. A party's names are in its events.
    pub player_name: String,
    /// Whether a bot or a script played it.
    pub is_automatic: bool,
    /// Whether any of it was played at less than full speed.
    pub is_slowed: bool,
}

impl SessionInfo {
    /// The start time as it appears at the beginning of a session's name.
    pub const TIME_IN_NAME: &str = "%Y-%m-%d-%H%M%S";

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
            nonce: Self::new_nonce(),
            practice: setup.is_tuned() || !setup.rivals.is_empty(),
            release: RELEASE.to_owned(),
            ..Self::default()
        }
    }

    /// Whether playing on means hosting a party again.
    pub fn needs_hosting(&self) -> bool {
        self.together && self.guest.is_none() && !self.has_bots
    }

    /// Whether it is a generated game that counts. A replay of one hides its secrets until it has ended.
    pub fn is_scored(&self) -> bool {
        self.scored || self.together && !self.practice && self.origin.as_ref().is_some_and(Origin::is_night)
    }

    /// Whether its seed gave the night, and its commands the events, that they give today.
    pub fn is_of_this_release(&self) -> bool {
        self.release == RELEASE && self.rules == RULES
    }

    /// Who played it and what made it easier, as words for a list.
    pub fn remarks(&self) -> impl Iterator<Item = &str> {
        let remarks = [
            (!self.player_name.is_empty(), self.player_name.as_str()),
            (self.is_automatic, "automatic"),
            (self.takes_turns, "in turns"),
            (self.is_slowed, "slowed"),
        ];
        remarks.into_iter().filter(|&(applies, _)| applies).map(|(_, remark)| remark)
    }

    /// Whether it was begun under rules that stored only half of a player's stats, and no event when the rest changed.
    pub fn has_partial_stats(&self) -> bool {
        self.rules == 1
    }

    pub fn game_info(&self) -> GameInfo {
        let has_daily_seed = match self.origin {
            Some(Origin::DailyNight) => true,
            Some(Origin::Night(_)) => self.seed == Origin::daily_seed(self.started),
            _ => false,
        };
        GameInfo {
            id: GameId { started: self.started, nonce: self.nonce },
            daily: has_daily_seed.then_some(self.seed),
            is_practice: self.practice,
            is_scored: self.is_scored(),
            is_night: self.origin.as_ref().is_some_and(Origin::is_night),
        }
    }

    /// Never 0, which marks a session from before games had a nonce.
    pub fn new_nonce() -> u32 {
        Origin::random_seed() as u32 + 1
    }

    pub fn now() -> i64 {
        SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs() as i64)
    }

    /// Formats the start in local time, with a `strftime` pattern.
    pub fn format_start_time(&self, pattern: &str) -> String {
        Self::format_time(self.started, pattern)
    }

    pub fn format_time(seconds: i64, pattern: &str) -> String {
        let time = jiff::Timestamp::from_second(seconds).unwrap_or_default();
        jiff::tz::TimeZone::system().to_datetime(time).strftime(pattern).to_string()
    }
}

/// The commands and events of one tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TickRecord {
    pub number: u32,
    /// How many players joined just before it.
    pub joined: u8,
    /// In the order in which the server applied them.
    pub commands: Vec<(PlayerId, Command)>,
    /// For each player who got any.
    pub events: Vec<(PlayerId, Vec<SyncEvent>)>,
}

impl TickRecord {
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
    /// Leaves out the enemies, explored tiles and logged messages that are the same in an earlier keyframe.
    pub(super) fn delta_from(&self, earlier: &Self) -> Self {
        Self {
            server: self.server.since(&earlier.server),
            clients: self.clients_against(earlier, Journal::remove_earlier),
        }
    }

    /// Undoes [`Self::delta_from`].
    pub(super) fn applied_to(self, earlier: Self) -> Self {
        let clients = self.clients_against(&earlier, Journal::restore_earlier);
        Self { clients, server: self.server.after(earlier.server) }
    }

    /// The clients, with only the explored tiles that differ from `other` on the same leg. Doing it twice undoes it.
    /// `merge` gets each player's journal, and the one that they have in `other`.
    fn clients_against(&self, other: &Self, merge: fn(&mut Journal, &Journal)) -> Vec<Knowledge> {
        let apart = |own: &Knowledge| {
            let is_the_same = |it: &&Knowledge| (it.you, it.state.road.leg()) == (own.you, own.state.road.leg());
            let theirs = other.clients.iter().find(is_the_same).map_or(&[][..], |it| &it.explored);
            let mut known = Knowledge { explored: BitGrid::differing_runs(&own.explored, theirs), ..own.clone() };
            if let Some(earlier) = other.clients.iter().find(|it| it.you == own.you) {
                merge(&mut known.state.journal, &earlier.state.journal);
            }
            known
        };
        self.clients.iter().map(apart).collect()
    }
}

/// The game's outcome, and the first player's ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameEnd {
    pub outcome: Outcome,
    pub ending: Option<Ending>,
}

/// A mark on a replay's timeline. If several share a place, the greatest is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TimelineMark {
    /// The end of a leg.
    Fork,
    Campfire,
    Hit,
    Rescue,
    Escape,
    Death,
}

impl TimelineMark {
    /// The mark for an event that was sent to `player`, if it has one.
    pub fn of(event: &SyncEvent, player: PlayerId) -> Option<Self> {
        match *event {
            SyncEvent::PartyEvent(PartyEvent::Fell(who) | PartyEvent::Lost(who)) if who == player => Some(Self::Death),
            SyncEvent::PartyEvent(PartyEvent::Escaped(who)) if who == player => Some(Self::Escape),
            SyncEvent::PartyEvent(PartyEvent::Raised { who, by }) if who == player || by == player => {
                Some(Self::Rescue)
            }
            // A flower's drag deals 1 damage at a time. Only the hit that began it is marked.
            SyncEvent::Hurt { damage: 2.., .. } => Some(Self::Hit),
            SyncEvent::Rested { .. } => Some(Self::Campfire),
            SyncEvent::Scored(ref card) if card.parts.is_empty() => Some(Self::Fork),
            SyncEvent::Rescued => Some(Self::Rescue),
            SyncEvent::Ended(Ending { outcome: Outcome::Escaped, .. }) => Some(Self::Escape),
            SyncEvent::Ended(_) | SyncEvent::WentBack { .. } => Some(Self::Death),
            _ => None,
        }
    }
}
