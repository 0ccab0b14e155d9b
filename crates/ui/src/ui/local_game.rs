//! Runs the host of a single-player game in the UI thread. Screens talk to it only through a connection.

use std::path::PathBuf;
use std::time::Duration;

use woodlands_core::common::EnemyKind;
use woodlands_core::grid::Ticks;
use woodlands_core::level::Origin;
use woodlands_game::protocol::PlayerId;
use woodlands_game::server::Setup;
use woodlands_host::host::{Host, not_saved_message, take_due_tick};
use woodlands_party::party::BotSeat;
use woodlands_session::session::SessionInfo;

/// The longest that a tick waits to be written. Time can stop after any tick, as it does after a purchase at a fire.
const WRITE_WITHIN: Duration = Duration::from_millis(900);

pub struct LocalGame {
    pub host: Host,
    /// With its folder, which the session does not keep.
    pub origin: Option<Origin>,
    /// They play one tick for each of the player's, so time stops for them too.
    bots: Vec<BotSeat>,
    /// The tick at which the game was started or resumed, to tell whether it has been played since.
    first_tick: Ticks,
    /// `None` while the host waits for its one player.
    next_tick: Option<Duration>,
    /// `None` while every tick has been written.
    write_at: Option<Duration>,
}

/// What remains of a game after it has been closed.
pub struct ClosedGame {
    pub setup: Setup,
    pub info: SessionInfo,
    pub origin: Option<Origin>,
    /// The level that a win leads to.
    pub next: Option<Origin>,
    pub session: Option<PathBuf>,
}

impl LocalGame {
    /// Readies a game that has not begun for its one player, and for the bots in any other seats.
    pub fn prepare(host: &mut Host) {
        if host.info.has_bots {
            let own = Some(host.info.player_name.clone()).filter(|name| !name.is_empty());
            let own = own.unwrap_or_else(|| "Walker".to_owned());
            let bots = (1..).map(BotSeat::name).filter(|bot| *bot != own).take(host.info.players - 1);
            host.name_seats(&[vec![own.clone()], bots.collect()].concat());
        } else {
            // Run one tick, so that creatures in the light are visible before time starts.
            host.tick();
        }
    }

    pub fn new(mut host: Host, origin: Option<Origin>) -> Self {
        let other_seats = if host.info.has_bots { host.names() } else { Vec::new() };
        let bots = other_seats.iter().skip(1).map(|name| BotSeat::new(name, &mut host)).collect();
        Self { first_tick: host.now(), host, origin, bots, next_tick: None, write_at: None }
    }

    pub fn has_player(&self) -> bool {
        self.host.clients() > self.bots.len()
    }

    pub fn wake_at(&self) -> Option<Duration> {
        self.next_tick.into_iter().chain(self.write_at).min()
    }

    /// Runs the ticks that are due: one for each input while the host waits for its player, and otherwise by the
    /// clock. Returns a warning if recording failed.
    pub fn drive(&mut self, now: Duration) -> Option<String> {
        self.host.poll();
        let has_bots = !self.bots.is_empty();
        // With bots the first tick waits for the player, or it would find them away.
        if has_bots && self.host.now() == Ticks(0) && self.has_player() {
            self.host.tick();
        }
        while (has_bots || self.host.is_input_driven()) && self.host.has_input() {
            self.bots.iter_mut().for_each(BotSeat::play);
            self.host.tick();
        }
        let runs_by_itself = !has_bots && !self.host.is_input_driven() && self.has_player();
        self.next_tick = self.next_tick.or(Some(now)).filter(|_| runs_by_itself);
        while take_due_tick(&mut self.next_tick, Ticks::ONE.duration(), now) {
            self.host.tick();
        }
        if self.write_at.is_some_and(|at| at <= now) {
            self.host.flush();
        }
        self.write_at = self.host.recording.has_unwritten_ticks().then(|| self.write_at.unwrap_or(now + WRITE_WITHIN));
        self.host.recording.error.take().as_ref().map(not_saved_message)
    }

    /// The creatures that the player has met. Empty if the game was only opened, and not played.
    pub fn kinds_met(&self) -> Vec<EnemyKind> {
        let view = self.host.view_of(PlayerId::FIRST);
        let played = view.filter(|view| self.host.now() > self.first_tick || view.me().ending.is_some());
        played.map(|view| view.hud().kinds_met().to_vec()).unwrap_or_default()
    }

    /// Saves the game. Also returns a warning if that failed.
    pub fn close(self) -> (ClosedGame, Option<String>) {
        let mut host = self.host;
        let warning = host.save().err().as_ref().map(not_saved_message);
        let session = host.recording.path.clone();
        let next = self.origin.as_ref().and_then(Origin::next);
        (
            ClosedGame { setup: host.setup().clone(), info: host.info.clone(), origin: self.origin, next, session },
            warning,
        )
    }
}
