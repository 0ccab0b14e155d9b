//! A party's state as it goes from the lobby to a game and back. It reads no clock: the caller passes the time.

use std::time::Duration;

use super::choice::{GameChoice, NextGame};
use super::game::{PartyGame, Turnout};
use super::member::{Arrival, Member, Wish};
use super::message::{Attendance, FromParty, Lobby, MOST_TALK, ToParty};
use super::names::tidy_line;
use super::roll::Roll;
use crate::host::{Continued, Host, not_saved};
use crate::protocol::{Bye, Outcome};
use crate::session::SessionFolder;

/// How long a new connection has to send its greeting.
const PATIENCE: Duration = Duration::from_secs(10);
/// The wait before a game starts by itself after another, so that players can read the ending.
const INTERVAL: Duration = Duration::from_secs(12);

/// What only the hosting player may ask for. It cannot be sent over the network.
pub enum Instruction {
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
pub enum Tidings {
    Event(String),
    Trouble(String),
}

/// Whether a game starts by itself, and with how many people.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Autostart {
    #[default]
    Never,
    Once(usize),
    Always(usize),
}

pub struct Gathering {
    roll: Roll,
    arrivals: Vec<(Arrival, Duration)>,
    next: Option<NextGame>,
    /// A saved game that waits for its players.
    resumed: Option<Host>,
    game: Option<PartyGame>,
    games: u32,
    autostart: Autostart,
    rests_until: Duration,
    asks_to_pause: bool,
    talk: Vec<(String, String)>,
    folder: SessionFolder,
    pub tidings: Vec<Tidings>,
}

impl Gathering {
    pub fn new(folder: SessionFolder, autostart: Autostart) -> Self {
        Self {
            roll: Roll::default(),
            arrivals: Vec::new(),
            next: None,
            resumed: None,
            game: None,
            games: 0,
            autostart,
            rests_until: Duration::ZERO,
            asks_to_pause: false,
            talk: Vec::new(),
            folder,
            tidings: Vec::new(),
        }
    }

    pub fn obey(&mut self, instruction: Instruction, now: Duration) {
        match instruction {
            Instruction::Admit(arrival) => self.arrivals.push((arrival, now + PATIENCE)),
            Instruction::Choose(choice) => self.choose(choice).unwrap_or_else(|why| self.trouble(why)),
            Instruction::Start => self.start(now),
            Instruction::Stop => self.stop(now),
            Instruction::Pause(asks) => self.asks_to_pause = asks,
            Instruction::AddBot => self.roll.add_bot(),
            Instruction::Remove(name) => self.remove(&name),
            Instruction::Disband => {
                self.stop(now);
                let lines = self.roll.members.drain(..).map(|member| member.arrival);
                let lines = lines.chain(self.arrivals.drain(..).map(|(arrival, _)| arrival));
                lines.for_each(|arrival| arrival.line.send(FromParty::Bye(Bye::HostLeft)));
            }
        }
    }

    /// Reads all connections, runs the ticks that are due, and sends the lobby to members if it has changed.
    pub fn drive(&mut self, now: Duration) {
        self.hear_members(now);
        self.hear_arrivals(now);
        if self.starts_with().is_some_and(|wanted| self.roll.members.len() >= wanted) && self.rests_until <= now {
            self.start(now);
        }
        self.play(now);
        let lobby = self.lobby();
        self.roll.members.iter_mut().for_each(|member| member.tell(&lobby));
    }

    /// When the next tick is due, while a game's time passes.
    pub fn wake_at(&self) -> Option<Duration> {
        self.game.as_ref()?.wake_at()
    }

    pub fn choose(&mut self, choice: GameChoice) -> Result<(), String> {
        if self.game.is_some() {
            return Ok(());
        }
        self.put_resumed_away();
        match choice {
            GameChoice::New(next) => self.next = Some(next),
            GameChoice::Saved(path) => {
                let Continued { host, note } = Host::resume(&path, &self.folder).map_err(|why| why.to_string())?;
                self.tidings.extend(note.map(Tidings::Trouble));
                self.roll.keep_seats(host.names());
                (self.next, self.resumed) = (Some(NextGame::like(&host)), Some(host));
            }
        }
        Ok(())
    }

    fn put_resumed_away(&mut self) {
        if let Some(host) = self.resumed.take() {
            self.save(host);
        }
    }

    fn start(&mut self, now: Duration) {
        let names: Vec<_> = self.roll.names().cloned().collect();
        let Some(next) = self.next.as_ref().filter(|_| self.game.is_none() && !names.is_empty()) else { return };
        if let Autostart::Once(_) = self.autostart {
            self.autostart = Autostart::Never;
        }
        match self.resumed.take().map_or_else(|| next.host(&names, &self.folder), Ok) {
            Ok(host) => {
                self.tidings.push(Tidings::Event(format!("{} begins", host.about.level)));
                self.games += 1;
                self.game = Some(PartyGame::new(host, self.games, now));
            }
            Err(why) => {
                self.rests_until = now + INTERVAL;
                self.trouble(why);
            }
        }
    }

    fn play(&mut self, now: Duration) {
        let turnout = self.turnout();
        let Some(game) = &mut self.game else { return };
        game.seat_bots(&self.roll.bots);
        game.drive(turnout, now);
        self.roll.seats = game.host.names();
        self.roll.members.retain(Member::pass_down);
        let (trouble, outcome) = (game.host.recording.trouble.take(), game.host.outcome());
        self.tidings.extend(trouble.map(|error| Tidings::Trouble(not_saved(&error))));
        if let Some(outcome) = outcome {
            let end = if outcome == Outcome::Escaped { "the party escaped" } else { "the party was lost" };
            self.tidings.push(Tidings::Event(end.to_owned()));
            self.stop(now);
        }
    }

    fn turnout(&self) -> Turnout {
        let seated = self.roll.members.iter().filter(|member| member.seat.is_some()).count();
        match seated {
            _ if seated == 0 || self.is_paused() => Turnout::Nobody,
            _ if self.roll.members.iter().any(|member| member.seat.is_none() && !member.must_choose) => Turnout::Some,
            _ => Turnout::Everyone,
        }
    }

    fn is_paused(&self) -> bool {
        let is_the_hosts = |attendance| attendance == Attendance::Hosting;
        self.asks_to_pause && self.roll.members.iter().all(|it| is_the_hosts(it.arrival.attendance))
    }

    fn stop(&mut self, now: Duration) {
        self.put_resumed_away();
        if let Some(game) = self.game.take() {
            (self.rests_until, self.asks_to_pause) = (now + INTERVAL, false);
            self.save(game.host);
        }
    }

    fn save(&mut self, mut host: Host) {
        self.tidings.extend(host.save().err().map(|error| Tidings::Trouble(not_saved(&error))));
        self.roll.forget_seats();
    }

    fn hear_arrivals(&mut self, now: Duration) {
        for (arrival, deadline) in std::mem::take(&mut self.arrivals) {
            match arrival.line.receive() {
                None if now < deadline => self.arrivals.push((arrival, deadline)),
                Some(ToParty::Greeting(greeting)) => {
                    let name = self.roll.admit(arrival, greeting);
                    self.tidings.extend(name.map(|name| Tidings::Event(format!("{name} has come"))));
                }
                _ => arrival.line.send(FromParty::Bye(Bye::OutOfTurn)),
            }
        }
    }

    fn hear_members(&mut self, now: Duration) {
        for index in (0..self.roll.members.len()).rev() {
            let member = &mut self.roll.members[index];
            match member.listen(self.game.as_mut().map(|game| &mut game.host), now) {
                Some(Wish::Rename(name)) => self.roll.rename(index, &name),
                Some(Wish::Say(line)) => {
                    let said = (member.name.clone(), tidy_line(&line));
                    self.talk.extend(Some(said).filter(|(_, line)| !line.is_empty()));
                    self.talk.drain(..self.talk.len().saturating_sub(MOST_TALK));
                }
                Some(Wish::Leave) => {
                    let name = self.roll.remove(index).name;
                    self.tidings.push(Tidings::Event(format!("{name} has left")));
                }
                None => {}
            }
        }
    }

    fn remove(&mut self, name: &str) {
        self.roll.bots.retain(|bot| bot != name);
        if let Some(index) = self.roll.members.iter().position(|member| member.name == name) {
            self.roll.remove(index).dismiss(Bye::Removed);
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
            (Some(game), _) => format!("{}, {}", game.host.about.level, game.host.about.difficulty.name()),
            (_, Some(host)) => format!("{}, on from {}", host.about.level, host.now()),
            _ => self.next.as_ref().map(NextGame::title).unwrap_or_default(),
        };
        Lobby {
            listings: self.roll.listings(),
            title,
            is_night: self.game.as_ref().is_some_and(|game| game.host.about.counts_as_a_night()),
            game: self.game.as_ref().map(|game| game.number),
            is_paused: self.is_paused(),
            starts_with: self.starts_with(),
            talk: self.talk.clone(),
            ..Lobby::default()
        }
    }

    fn trouble(&mut self, why: String) {
        self.tidings.push(Tidings::Trouble(why));
    }
}
