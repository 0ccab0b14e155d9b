//! A party's state as it goes from the lobby to a game and back. It reads no clock: the caller passes the time.

use std::time::Duration;

use super::game::{PartyGame, Turnout};
use super::game_choice::{GameChoice, NextGame};
use super::member::{Arrival, MemberRequest, PartyMember};
use super::message::{Attendance, FromParty, Lobby, MAX_CHAT_LINES, ToParty};
use super::names::sanitize_line;
use super::roster::PartyRoster;
use crate::host::{Host, ResumedGame, not_saved_message, public_name};
use crate::protocol::{Bye, Outcome};
use crate::session::SessionFolder;

/// How long a new connection has to send its greeting.
const GREETING_TIMEOUT: Duration = Duration::from_secs(10);
/// The wait before a game starts by itself after another, so that players can read the ending.
const RESTART_DELAY: Duration = Duration::from_secs(12);

/// What only the hosting player may ask for. It cannot be sent over the network.
pub enum HostCommand {
    Admit(Arrival),
    Choose(GameChoice),
    Start,
    /// Saves the game, and brings everyone back to the lobby.
    Stop,
    /// Has effect only while no other person is in the party.
    Pause(bool),
    AddBot,
    Remove(String),
    Disband,
}

/// A message for the hosting player, or for the log of a headless host.
#[derive(Debug, PartialEq, Eq)]
pub enum HostNotice {
    Event(String),
    Warning(String),
}

/// Whether a game starts by itself, and with how many people.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Autostart {
    #[default]
    Never,
    Once(usize),
    Always(usize),
}

pub struct PartyState {
    roster: PartyRoster,
    arrivals: Vec<(Arrival, Duration)>,
    next: Option<NextGame>,
    /// A saved game that waits for its players.
    resumed: Option<Host>,
    game: Option<PartyGame>,
    games: u32,
    autostart: Autostart,
    autostart_after: Duration,
    asks_to_pause: bool,
    /// Whether the last game was left unfinished, and could not be saved.
    has_lost_a_game: bool,
    chat: Vec<(String, String)>,
    folder: SessionFolder,
    pub notices: Vec<HostNotice>,
}

impl PartyState {
    pub fn new(folder: SessionFolder, autostart: Autostart) -> Self {
        Self {
            roster: PartyRoster::default(),
            arrivals: Vec::new(),
            next: None,
            resumed: None,
            game: None,
            games: 0,
            autostart,
            autostart_after: Duration::ZERO,
            asks_to_pause: false,
            has_lost_a_game: false,
            chat: Vec::new(),
            folder,
            notices: Vec::new(),
        }
    }

    pub fn apply(&mut self, host_command: HostCommand, now: Duration) {
        match host_command {
            HostCommand::Admit(arrival) => self.arrivals.push((arrival, now + GREETING_TIMEOUT)),
            HostCommand::Choose(choice) => self.choose(choice).unwrap_or_else(|why| self.warn(why)),
            HostCommand::Start => self.start(now),
            HostCommand::Stop => self.stop(now),
            HostCommand::Pause(asks) => self.asks_to_pause = asks,
            HostCommand::AddBot => self.roster.add_bot(),
            HostCommand::Remove(name) => self.remove(&name),
            HostCommand::Disband => {
                self.stop(now);
                let lines = self.roster.members.drain(..).map(|member| member.arrival);
                let lines = lines.chain(self.arrivals.drain(..).map(|(arrival, _)| arrival));
                let why = if self.has_lost_a_game { Bye::HostLeftUnsaved } else { Bye::HostLeft };
                lines.for_each(|arrival| arrival.line.send(FromParty::Bye(why)));
            }
        }
    }

    /// Reads all connections, runs the ticks that are due, and sends the lobby to members if it has changed.
    pub fn update(&mut self, now: Duration) {
        self.poll_members(now);
        self.poll_arrivals(now);
        if self.starts_with().is_some_and(|wanted| self.roster.members.len() >= wanted) && self.autostart_after <= now {
            self.start(now);
        }
        self.play(now);
        let lobby = self.lobby();
        self.roster.members.iter_mut().for_each(|member| member.send_lobby(&lobby));
    }

    /// When the next tick is due, while a game's time passes.
    pub fn wake_at(&self) -> Option<Duration> {
        self.game.as_ref()?.wake_at()
    }

    pub fn choose(&mut self, choice: GameChoice) -> Result<(), String> {
        if self.game.is_some() {
            return Ok(());
        }
        self.close_resumed();
        match choice {
            GameChoice::New(next) => self.next = Some(next),
            GameChoice::Saved(path) => {
                let ResumedGame { host, note } = Host::resume(&path, &self.folder).map_err(|why| why.to_string())?;
                self.notices.extend(note.map(HostNotice::Warning));
                self.roster.keep_seats(host.names());
                self.next = Some(NextGame::after_resumed(&host));
                self.resumed = Some(host);
            }
        }
        Ok(())
    }

    fn close_resumed(&mut self) {
        if let Some(host) = self.resumed.take() {
            self.save(host);
        }
    }

    fn start(&mut self, now: Duration) {
        let names: Vec<_> = self.roster.names().cloned().collect();
        let Some(next) = self.next.as_ref().filter(|_| self.game.is_none() && !names.is_empty()) else { return };
        if let Autostart::Once(_) = self.autostart {
            self.autostart = Autostart::Never;
        }
        match self.resumed.take().map_or_else(|| next.host(&names, &self.folder), Ok) {
            Ok(host) => {
                self.notices.push(HostNotice::Event(format!("{} begins", host.info.level)));
                self.games += 1;
                self.game = Some(PartyGame::new(host, self.games, now));
            }
            Err(why) => {
                self.autostart_after = now + RESTART_DELAY;
                self.warn(why);
            }
        }
    }

    fn play(&mut self, now: Duration) {
        let turnout = self.turnout();
        let Some(game) = &mut self.game else { return };
        game.seat_bots(&self.roster.bots);
        game.drive(turnout, now);
        self.roster.seats = game.host.names();
        self.roster.members.retain(PartyMember::forward_from_game);
        let trouble = game.host.recording.error.take();
        let outcome = game.host.outcome();
        self.notices.extend(trouble.map(|error| HostNotice::Warning(not_saved_message(&error))));
        if let Some(outcome) = outcome {
            let end = if outcome == Outcome::Escaped { "the party escaped" } else { "the party was lost" };
            self.notices.push(HostNotice::Event(end.to_owned()));
            self.stop(now);
        }
    }

    fn turnout(&self) -> Turnout {
        let seated = self.roster.members.iter().filter(|member| member.seat.is_some()).count();
        match seated {
            _ if seated == 0 || self.is_paused() => Turnout::Nobody,
            _ if self.roster.members.iter().any(|member| member.seat.is_none() && !member.must_choose) => Turnout::Some,
            _ => Turnout::Everyone,
        }
    }

    fn is_paused(&self) -> bool {
        let is_the_hosts = |attendance| attendance == Attendance::Hosting;
        self.asks_to_pause && self.roster.members.iter().all(|it| is_the_hosts(it.arrival.attendance))
    }

    fn stop(&mut self, now: Duration) {
        self.close_resumed();
        if let Some(game) = self.game.take() {
            self.autostart_after = now + RESTART_DELAY;
            self.asks_to_pause = false;
            self.save(game.host);
        }
    }

    fn save(&mut self, mut host: Host) {
        self.notices.extend(host.save().err().map(|error| HostNotice::Warning(not_saved_message(&error))));
        self.has_lost_a_game = host.recording.has_failed && host.outcome().is_none();
        self.roster.forget_seats();
    }

    fn poll_arrivals(&mut self, now: Duration) {
        for (arrival, deadline) in std::mem::take(&mut self.arrivals) {
            match arrival.line.receive() {
                None if now < deadline => self.arrivals.push((arrival, deadline)),
                Some(ToParty::Greeting(greeting)) => {
                    let name = self.roster.admit(arrival, greeting);
                    self.notices.extend(name.map(|name| HostNotice::Event(format!("{name} has come"))));
                }
                _ => arrival.line.send(FromParty::Bye(Bye::OutOfTurn)),
            }
        }
    }

    fn poll_members(&mut self, now: Duration) {
        for index in (0..self.roster.members.len()).rev() {
            let member = &mut self.roster.members[index];
            match member.poll(self.game.as_mut().map(|game| &mut game.host), now) {
                Some(MemberRequest::Rename(name)) => self.roster.rename(index, &name),
                Some(MemberRequest::Say(line)) => {
                    let said = (member.name.clone(), sanitize_line(&line));
                    self.chat.extend(Some(said).filter(|(_, line)| !line.is_empty()));
                    self.chat.drain(..self.chat.len().saturating_sub(MAX_CHAT_LINES));
                }
                Some(MemberRequest::Leave) => {
                    let name = self.roster.remove(index).name;
                    self.notices.push(HostNotice::Event(format!("{name} has left")));
                }
                None => {}
            }
        }
    }

    fn remove(&mut self, name: &str) {
        self.roster.bots.retain(|bot| bot != name);
        if let Some(index) = self.roster.members.iter().position(|member| member.name == name) {
            self.roster.remove(index).dismiss(Bye::Removed);
        }
    }

    fn starts_with(&self) -> Option<usize> {
        match self.autostart {
            Autostart::Once(people) | Autostart::Always(people) if self.game.is_none() => Some(people),
            _ => None,
        }
    }

    fn lobby(&self) -> Lobby {
        let title = match (&self.game, &self.resumed) {
            (Some(game), _) => format!("{}, {}", public_name(&game.host.info), game.host.info.difficulty.name()),
            (_, Some(host)) => format!("{}, on from {}", public_name(&host.info), host.now()),
            _ => self.next.as_ref().map(NextGame::title).unwrap_or_default(),
        };
        Lobby {
            listings: self.roster.entries(),
            title,
            game_info: self.game.as_ref().map(|game| game.host.info.game_info()),
            game: self.game.as_ref().map(|game| game.number),
            is_paused: self.is_paused(),
            starts_with: self.starts_with(),
            talk: self.chat.clone(),
            ..Lobby::default()
        }
    }

    fn warn(&mut self, why: String) {
        self.notices.push(HostNotice::Warning(why));
    }
}
