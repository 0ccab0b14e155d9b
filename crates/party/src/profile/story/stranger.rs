//! The stranger at the fire: where they sit, and which of their lines they say.

use std::sync::LazyLock;

use serde::Deserialize;
use woodlands_core::common::embedded_files;
use woodlands_core::grid::{Dice, Tile};
use woodlands_game::client::View;
use woodlands_game::protocol::GameId;

use super::last_night::Fate;
use super::story_progress::StoryProgress;

/// The chance that they sit at a fire which is neither a night's first nor its last.
const PERCENT_OF_OTHER_FIRES: u32 = 35;
/// Where they may sit, in tiles from the fire. They would rather be beyond it, facing the trees.
const SEATS: [(i32, i32); 6] = [(1, -2), (-1, -2), (1, 2), (-1, 2), (1, -1), (-1, 1)];

pub(super) static LINES: LazyLock<Vec<StrangerLine>> = LazyLock::new(|| embedded_files::STRANGER.parse());

/// The cues that must all hold, and the rows that are then said.
pub(super) type StrangerLine = (Vec<Cue>, Vec<String>);

/// Something that the stranger knows about the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(super) enum Cue {
    NeverMet,
    /// Before and after the other ending.
    BackTurned,
    Turned,
    /// These four are about the last night, and hold only at a night's first meeting.
    Last(Fate),
    Died,
    SameDeath,
    SavedLastNight,
    /// From and to so many pages have been read.
    Pages(usize, usize),
    /// From and to so many Quirkymals have been saved tonight.
    Saved(u32, u32),
    SavedInAll(u32),
    /// They have met already tonight.
    Later,
    LastFire,
    Together,
    Hurt,
    LowOnOil,
    PassedLostLantern,
}

/// The player as they come to the stranger's fire.
#[derive(Clone, Copy, Debug, Default)]
#[allow(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct Meeting {
    pub game: GameId,
    /// How many legs lie behind this one.
    pub leg: usize,
    pub saved: u32,
    pub saved_in_all: u32,
    pub is_last_fire: bool,
    pub is_together: bool,
    pub is_hurt: bool,
    pub is_low_on_oil: bool,
}

impl Meeting {
    pub fn of(view: &View, game: GameId, saved_before: u32) -> Self {
        let me = view.me();
        Self {
            game,
            leg: view.road().taken.len(),
            saved: me.saved,
            saved_in_all: saved_before.saturating_add(me.saved),
            is_last_fire: is_before_last_leg(view),
            is_together: view.party().friends().next().is_some(),
            is_hurt: me.vitals.health < me.stats.health,
            is_low_on_oil: view.is_guttering(),
        }
    }
}

fn is_before_last_leg(view: &View) -> bool {
    let next = view.current_leg().ways.first().and_then(|&leg| view.legs().get(leg));
    next.is_some_and(|leg| leg.ways.is_empty())
}

/// The fire of this leg at which the stranger sits, if any, and their seat. All who play a game see the same.
pub fn stranger_seat(view: &View, game: GameId) -> Option<(Tile, Tile)> {
    let leg = view.road().taken.len();
    let mut dice = Dice::new(game.nonce.into(), "stranger", leg as u64);
    if leg > 0 && !is_before_last_leg(view) && !dice.chance(PERCENT_OF_OTHER_FIRES) {
        return None;
    }
    let map = view.map();
    let fire = map.terrain.campfires().iter().copied().max_by_key(|&fire| map.trail.nearest(fire))?;
    let seats = SEATS.into_iter().map(|(cols, rows)| fire.offset(cols, rows));
    let mut seats = seats.filter(|&seat| map.terrain.is_walkable(seat) && !map.terrain.ground(seat).hides());
    Some((fire, seats.find(|seat| !map.trail.nodes().contains(seat)).unwrap_or(fire.offset(0, -1))))
}

/// Identifies a line in the progress file. One that is reworded counts as new.
fn checksum(rows: &[String]) -> u32 {
    crc32fast::hash(rows.concat().as_bytes())
}

impl StoryProgress {
    /// What the stranger says. At the same fire of the same game, they say the same again.
    pub fn meet_stranger(&mut self, meeting: &Meeting) -> &'static [String] {
        let place = Some((meeting.game, meeting.leg));
        let when_heard = |rows: &[String]| self.heard.iter().position(|&heard| heard == checksum(rows));
        let latest = LINES.iter().find(|(_, rows)| self.heard.last() == Some(&checksum(rows)));
        let line = latest.filter(|_| self.last_met == place).or_else(|| {
            let fitting = LINES.iter().filter(|(cues, _)| cues.iter().all(|&cue| self.holds(cue, meeting)));
            fitting.min_by_key(|(_, rows)| when_heard(rows))
        });
        let Some((_, rows)) = line else { return &[] };
        self.heard.retain(|&heard| heard != checksum(rows));
        self.heard.push(checksum(rows));
        self.last_met = place;
        rows
    }

    fn holds(&self, cue: Cue, meeting: &Meeting) -> bool {
        let is_later = self.last_met.is_some_and(|(game, _)| game == meeting.game);
        let last_night = self.last_night.filter(|_| !is_later);
        let last_fall = self.last_fall().filter(|_| !is_later);
        match cue {
            Cue::NeverMet => self.heard.is_empty(),
            Cue::BackTurned => !self.has_seen_kneeling,
            Cue::Turned => self.has_seen_kneeling,
            Cue::Last(fate) => last_night.is_some_and(|night| night.fate == fate),
            Cue::Died => last_fall.is_some(),
            Cue::SameDeath => last_fall.is_some_and(|night| night.is_repeat && matches!(night.fate, Fate::Killed(_))),
            Cue::SavedLastNight => last_night.is_some_and(|night| night.saved > 0),
            Cue::Pages(from, to) => (from..=to).contains(&self.pages_read()),
            Cue::Saved(from, to) => (from..=to).contains(&meeting.saved),
            Cue::SavedInAll(least) => meeting.saved_in_all >= least,
            Cue::Later => is_later,
            Cue::LastFire => meeting.is_last_fire,
            Cue::Together => meeting.is_together,
            Cue::Hurt => meeting.is_hurt,
            Cue::LowOnOil => meeting.is_low_on_oil,
            Cue::PassedLostLantern => self.last_fall().is_some_and(|fall| fall.at.leg == meeting.leg),
        }
    }
}
