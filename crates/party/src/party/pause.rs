//! A party's pause. It begins when every player who is present wants it, and any of them can end it.

use std::time::Duration;

use super::member::PartyMember;
use super::message::Pause;

/// The time that players have to get their hands back on the keys.
const COUNTDOWN: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum PauseState {
    #[default]
    Running,
    Held,
    EndsAt(Duration),
}

/// Those whose consent counts. It leaves out bots, spectators and whoever is away or waits for a seat.
fn players(members: &[PartyMember]) -> impl Iterator<Item = &PartyMember> {
    members.iter().filter(|member| member.seat.is_some())
}

impl PauseState {
    /// One who arrives during a pause does not end it, since the others may have left their keyboards.
    pub fn update(&mut self, members: &mut [PartyMember], now: Duration) {
        let present = players(members).count();
        let agreed = players(members).filter(|member| member.wants_pause).count();
        match *self {
            _ if present == 0 => {}
            _ if agreed == present => *self = Self::Held,
            Self::Held if agreed == 0 => self.end(members, now),
            Self::EndsAt(end) if end <= now => *self = Self::Running,
            _ => {}
        }
    }

    /// Starts the countdown, if the game is paused. Another pause needs everyone's consent again.
    pub fn end(&mut self, members: &mut [PartyMember], now: Duration) {
        if *self == Self::Held {
            *self = Self::EndsAt(now + COUNTDOWN);
            for member in members {
                member.wants_pause = false;
            }
        }
    }

    pub fn shown(self, members: &[PartyMember], now: Duration) -> Pause {
        let names = |wants| players(members).filter(|it| it.wants_pause == wants).map(|it| it.name.clone()).collect();
        match self {
            Self::Held => Pause::Held,
            Self::EndsAt(end) => Pause::EndsIn(end.saturating_sub(now).as_millis().div_ceil(1000).max(1) as u8),
            Self::Running if players(members).any(|member| member.wants_pause) => {
                Pause::Asked { by: names(true), waits_for: names(false) }
            }
            Self::Running => Pause::Unasked,
        }
    }
}
