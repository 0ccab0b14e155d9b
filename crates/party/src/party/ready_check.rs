//! Decides when a party's next game starts.

use std::time::Duration;

use super::member::PartyMember;
use super::roster::PartyRoster;

/// How long a headless host keeps those who are ready waiting. Nobody is there to start without the others.
const HEADLESS_WAIT: Duration = Duration::from_mins(2);
/// The wait after a game has failed to start.
const RETRY_DELAY: Duration = Duration::from_secs(12);

/// When a game starts without the host's word. A headless host also has nobody to hand out seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Autostart {
    #[default]
    Never,
    /// The first game starts when so many people are there, ready or not.
    Once(usize),
    /// A headless host. Each game starts when all are ready.
    WhenReady,
    /// A headless host. A party's first game starts as with `Once`, and later ones when so many are there and ready.
    Always(usize),
}

pub struct ReadyCheck {
    autostart: Autostart,
    /// Whether the next game is this party's first.
    is_first_game: bool,
    /// Since when enough have been ready for a game without the others.
    enough_since: Option<Duration>,
    retry_at: Duration,
}

impl ReadyCheck {
    pub fn new(autostart: Autostart) -> Self {
        Self { autostart, is_first_game: true, enough_since: None, retry_at: Duration::ZERO }
    }

    pub fn is_headless(&self) -> bool {
        matches!(self.autostart, Autostart::WhenReady | Autostart::Always(_))
    }

    /// With how many people the next game starts, if it waits for more people and not for their word.
    pub fn starts_with(&self, present: usize) -> Option<usize> {
        match self.autostart {
            Autostart::Once(people) => Some(people),
            Autostart::Always(people) if self.is_first_game || present < people => Some(people),
            _ => None,
        }
    }

    /// Call this between games. A headless host that has waited long makes spectators of those who are not ready.
    pub fn is_due(&mut self, roster: &mut PartyRoster, now: Duration) -> bool {
        self.is_first_game |= roster.members.is_empty();
        let present = roster.members.len();
        let ready = roster.members.iter().filter(|member| member.is_ready).count();
        let least = if let Autostart::Always(people) = self.autostart { people } else { 1 };
        self.enough_since = self.enough_since.or(Some(now)).filter(|_| self.is_headless() && ready >= least);
        if now < self.retry_at {
            return false;
        }
        if self.enough_since.is_some_and(|since| since + HEADLESS_WAIT <= now) {
            for index in (0..present).rev() {
                if !roster.members[index].is_ready {
                    roster.make_spectator(index);
                }
            }
            return true;
        }
        let has_a_leader = self.enough_since.is_some() || roster.members.iter().any(PartyMember::is_hosting);
        has_a_leader && roster.unready().is_empty() || self.starts_with(present).is_some_and(|people| present >= people)
    }

    pub fn on_start(&mut self) {
        if let Autostart::Once(_) = self.autostart {
            self.autostart = Autostart::Never;
        }
        self.is_first_game = false;
        self.enough_since = None;
    }

    pub fn on_failure(&mut self, now: Duration) {
        self.retry_at = now + RETRY_DELAY;
    }

    /// Treats those who are there as a party that has just gathered.
    pub fn begin_again(&mut self) {
        self.is_first_game = true;
    }
}
