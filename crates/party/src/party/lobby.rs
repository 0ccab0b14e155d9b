//! A party's state as it goes from the lobby to a game and back. It reads no clock: the caller passes the time.

mod requests;

use std::path::PathBuf;
use std::time::Duration;

use woodlands_core::common::EnemyKind;
use woodlands_core::level::Origin;
use woodlands_game::protocol::{Bye, Outcome, PlayerId};
use woodlands_host::host::{Host, ResumedGame, not_saved_message, public_name};
use woodlands_session::session::SessionFolder;

use super::chat;
use super::game::{PartyGame, Turnout};
use super::game_choice::{GameChoice, NextGame};
use super::identity::Identity;
use super::kept_results::KeptResults;
use super::member::{Arrival, PartyMember};
use super::message::{FromParty, Lobby};
use super::newcomer::Newcomer;
use super::pause::PauseState;
use super::ready_check::{Autostart, ReadyCheck};
use super::roster::PartyRoster;
use super::seat_owners::{Owner, SeatOwners};
use super::tally::Tally;

/// How long a party must have been empty before its tally is forgotten.
const EVENING_ENDS_AFTER: Duration = Duration::from_mins(30);
/// How long a headless host keeps a game paused for a player who is away. Nobody is there to free their seat.
const HEADLESS_WAIT: Duration = Duration::from_mins(2);
const MAX_SET_ASIDE: usize = 256;

/// What only the hosting player may ask for. It cannot be sent over the network.
pub enum HostCommand {
    Admit(Arrival),
    Choose(GameChoice),
    /// The creatures that the hosting player has met, so that a new night brings few others.
    HasMet(Vec<EnemyKind>),
    /// Starts the game without waiting for anyone to be ready.
    Start,
    /// Saves the game, and brings everyone back to the lobby.
    Stop,
    AddBot,
    /// Takes a bot or a person out of the party, and frees their seat.
    Remove(String),
    /// Gives a seat that is empty, or is a bot's, to the member with the name `to`.
    GiveSeat {
        seat: String,
        to: String,
    },
    GiveSeatToBot(String),
    /// Lets the next newcomer have a seat that is kept.
    FreeSeat(String),
    Disband,
}

/// A message for the hosting player, or for the log of a headless host.
#[derive(Debug)]
pub enum HostNotice {
    Event(String),
    Warning(String),
    /// A guest was removed, so the invite must stop working for all but these people.
    ChangeInvite(Vec<Identity>),
    /// The party has escaped this level of a pack, so the next can be chosen.
    Won(Origin),
    /// A saved game has begun again, so this one is next.
    Resumed(Box<NextGame>),
    /// The session of the game that is on. A new game has none until it is played.
    Recording(Option<PathBuf>),
}

pub struct PartyState {
    roster: PartyRoster,
    newcomers: Vec<Newcomer>,
    next: Option<NextGame>,
    met_by_host: Option<Vec<EnemyKind>>,
    /// A saved game that waits for its players.
    resumed: Option<Host>,
    game: Option<PartyGame>,
    games: u32,
    ready_check: ReadyCheck,
    pause: PauseState,
    tally: Tally,
    /// Since when nobody has been here.
    empty_since: Option<Duration>,
    last_lobby: Lobby,
    /// How often the lobby has changed.
    revision: u64,
    /// Whether the last game was left unfinished, and could not be saved.
    has_lost_a_game: bool,
    kept_results: KeptResults,
    /// Since when the game has been paused for players who are away.
    awaiting_since: Option<Duration>,
    /// The unfinished games that a headless host has closed, each with the people who get it back.
    set_aside: Vec<(PathBuf, Vec<Identity>)>,
    folder: SessionFolder,
    seat_owners: SeatOwners,
    /// What the current game's file of owners holds.
    saved_owners: Vec<Owner>,
    /// The session that the hosting player was last told of.
    recording: Option<PathBuf>,
    pub notices: Vec<HostNotice>,
}

impl PartyState {
    pub fn new(folder: SessionFolder, seat_owners: SeatOwners, autostart: Autostart) -> Self {
        Self {
            roster: PartyRoster::default(),
            newcomers: Vec::new(),
            next: None,
            met_by_host: None,
            resumed: None,
            game: None,
            games: 0,
            ready_check: ReadyCheck::new(autostart),
            pause: PauseState::default(),
            tally: Tally::default(),
            empty_since: None,
            last_lobby: Lobby::default(),
            revision: 0,
            has_lost_a_game: false,
            kept_results: KeptResults::default(),
            awaiting_since: None,
            set_aside: Vec::new(),
            folder,
            seat_owners,
            saved_owners: Vec::new(),
            recording: None,
            notices: Vec::new(),
        }
    }

    pub fn apply(&mut self, host_command: HostCommand, now: Duration) {
        match host_command {
            HostCommand::Admit(arrival) => self.newcomers.push(Newcomer::new(arrival, now)),
            HostCommand::Choose(choice) => self.choose(choice).unwrap_or_else(|why| self.warn(why)),
            HostCommand::HasMet(kinds) => self.met_by_host = Some(kinds),
            HostCommand::Start => self.start(now),
            HostCommand::Stop => self.stop(),
            HostCommand::AddBot => self.roster.add_bot(),
            HostCommand::Remove(name) => self.remove(&name),
            HostCommand::GiveSeat { seat, to } => self.roster.give_seat(&seat, &to),
            HostCommand::GiveSeatToBot(seat) => self.roster.give_seat_to_bot(&seat),
            HostCommand::FreeSeat(seat) => self.roster.free_seat(&seat),
            HostCommand::Disband => {
                self.stop();
                let lines =
                    self.roster.members.drain(..).chain(self.roster.spectators.drain(..)).map(|member| member.arrival);
                let lines = lines.chain(self.newcomers.drain(..).map(|newcomer| newcomer.arrival));
                let why = if self.has_lost_a_game { Bye::HostLeftUnsaved } else { Bye::HostLeft };
                lines.for_each(|arrival| arrival.line.send(FromParty::Bye(why)));
            }
        }
    }

    /// Reads all connections, runs the ticks that are due, and sends the lobby to members if it has changed.
    pub fn update(&mut self, now: Duration) {
        self.poll_members(now);
        self.poll_spectators(now);
        self.poll_newcomers(now);
        self.roster.place_waiting();
        if self.ready_check.is_headless() {
            self.end_long_waits(now);
            self.end_the_evening(now);
        }
        if self.game.is_none() && self.ready_check.is_due(&mut self.roster, now) {
            self.start(now);
        }
        self.publish_seats();
        self.play(now);
        self.publish_lobby(now);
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
                self.saved_owners = self.seat_owners.load(host.info.game_info().id).unwrap_or_else(|why| {
                    self.notices.push(HostNotice::Warning(why));
                    Vec::new()
                });
                self.roster.keep_seats(host.names(), self.saved_owners.clone());
                if self.ready_check.is_headless() {
                    self.roster.free_unknown_seats();
                }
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

    /// How many more players the next game needs than the party has.
    fn missing_players(&self) -> usize {
        let next = self.next.as_ref().filter(|_| self.game.is_none() && self.resumed.is_none());
        let present = self.roster.names().count().max(1);
        next.map_or(0, |next| next.setup.min_players().saturating_sub(present))
    }

    fn start(&mut self, now: Duration) {
        for _ in 0..self.missing_players() {
            self.roster.add_bot();
        }
        let names: Vec<_> = self.roster.names().cloned().collect();
        let Some(next) = self.next.as_ref().filter(|_| self.game.is_none() && !names.is_empty()) else { return };
        self.ready_check.on_start();
        self.roster.everyone_mut().for_each(|member| member.is_ready = false);
        if self.resumed.is_some() {
            self.notices.push(HostNotice::Resumed(Box::new(next.clone())));
        }
        match self.resumed.take().map_or_else(|| next.host(&names, self.met_by_host.as_deref(), &self.folder), Ok) {
            Ok(host) => {
                self.notices.push(HostNotice::Event(format!("{} begins", host.info.level)));
                self.roster.add_seats(host.names());
                self.games += 1;
                self.game = Some(PartyGame::new(host, self.games, now));
            }
            Err(why) => {
                self.ready_check.on_failure(now);
                self.warn(why);
            }
        }
    }

    /// Tells the game the name of each seat, and saves the owners once the game has a session.
    fn publish_seats(&mut self) {
        let Some(host) = self.game.as_mut().map(|game| &mut game.host).or(self.resumed.as_mut()) else { return };
        host.name_seats(&self.roster.seat_names());
        let owners = self.roster.owners();
        if host.recording.path.is_some() && owners != self.saved_owners {
            let saved = self.seat_owners.save(host.info.game_info().id, &owners);
            self.notices.extend(saved.err().map(HostNotice::Warning));
            self.saved_owners = owners;
        }
    }

    fn play(&mut self, now: Duration) {
        self.pause.update(&mut self.roster.members, now);
        let turnout = self.turnout();
        let Some(game) = &mut self.game else { return };
        game.seat_bots(&self.roster.bots);
        game.drive(turnout, now, &|host| {
            chat::pass_on_game_chat(&self.roster, host);
            for spectator in &self.roster.spectators {
                spectator.feed.send_tick(host, &spectator.arrival.line);
            }
        });
        self.roster.add_seats(game.host.names());
        self.roster.members.retain(PartyMember::forward_from_game);
        if self.recording != game.host.recording.path {
            self.recording.clone_from(&game.host.recording.path);
            self.notices.push(HostNotice::Recording(self.recording.clone()));
        }
        let trouble = game.host.recording.error.take();
        let outcome = game.host.outcome();
        let won = game.host.info.origin.as_ref().filter(|_| outcome == Some(Outcome::Escaped));
        self.notices.extend(won.filter(|origin| origin.first_of_pack().is_some()).cloned().map(HostNotice::Won));
        self.notices.extend(trouble.map(|error| HostNotice::Warning(not_saved_message(&error))));
        if let Some(outcome) = outcome {
            let end = if outcome == Outcome::Escaped { "the party escaped" } else { "the party was lost" };
            self.notices.push(HostNotice::Event(end.to_owned()));
            self.stop();
        }
    }

    fn turnout(&self) -> Turnout {
        let seated = self.roster.members.iter().filter(|member| member.seat.is_some()).count();
        match seated {
            _ if seated == 0 || !self.awaited().is_empty() => Turnout::Nobody,
            _ if self.pause != PauseState::Running => Turnout::Paused,
            _ if self.roster.members.iter().any(|member| member.seat.is_none() && !member.is_waiting) => Turnout::Some,
            _ => Turnout::Everyone,
        }
    }

    /// The absent players without whom the game would be lost, because nobody else stands.
    fn awaited(&self) -> Vec<String> {
        let last_standing = self.game.iter().flat_map(|game| game.host.last_standing_if_absent());
        last_standing.filter(|name| self.roster.is_kept(name)).collect()
    }

    /// Whether an unfinished game that nobody plays keeps newcomers from playing.
    fn is_deserted(&self) -> bool {
        let is_in_the_way = self.game.is_some() && !self.roster.has_free_seat() || !self.roster.has_seat_for_newcomer();
        is_in_the_way && self.roster.members.iter().all(|member| member.is_waiting)
    }

    /// Gives those who are at a headless host a new game, if they cannot play this one.
    fn end_long_waits(&mut self, now: Duration) {
        let has_members = !self.roster.members.is_empty();
        let is_awaiting = has_members && !self.awaited().is_empty();
        self.awaiting_since = self.awaiting_since.or(Some(now)).filter(|_| is_awaiting);
        if has_members && self.is_deserted() || self.awaiting_since.is_some_and(|since| since + HEADLESS_WAIT <= now) {
            self.set_game_aside();
        }
    }

    /// Gives the first person at an empty headless host the game in which they have a seat, or else a new one.
    fn choose_game_for(&mut self, person: &Identity) {
        if !self.ready_check.is_headless()
            || !self.roster.members.is_empty()
            || self.roster.absent_people().contains(person)
        {
            return;
        }
        let theirs = self.set_aside.iter().rposition(|(_, people)| people.contains(person));
        let theirs = theirs.map(|index| self.set_aside.remove(index).0);
        if theirs.is_some() || self.is_deserted() {
            self.set_game_aside();
        }
        if let Some(path) = theirs {
            let next = self.next.take();
            self.choose(GameChoice::Saved(path)).unwrap_or_else(|why| self.warn(why));
            self.next = next;
        }
    }

    /// Saves and closes any unfinished game, to make way for a new one.
    fn set_game_aside(&mut self) {
        let host = self.game.as_ref().map(|game| &game.host).or(self.resumed.as_ref());
        if let Some(path) = host.and_then(|host| host.recording.path.clone()) {
            self.notices.push(HostNotice::Event(format!("the game is set aside in {}", path.display())));
            self.set_aside.push((path, self.roster.absent_people()));
            self.set_aside.drain(..self.set_aside.len().saturating_sub(MAX_SET_ASIDE));
        }
        self.stop();
        self.ready_check.begin_again();
    }

    fn stop(&mut self) {
        self.publish_seats();
        self.close_resumed();
        if let Some(game) = self.game.take() {
            self.pause = PauseState::Running;
            if game.host.recording.path.is_some() || game.host.outcome().is_some() {
                self.tally.add(&game.host);
                self.send_tally();
            }
            self.save(game.host);
        }
    }

    fn save(&mut self, mut host: Host) {
        self.notices.extend(host.save().err().map(|error| HostNotice::Warning(not_saved_message(&error))));
        self.has_lost_a_game = host.recording.has_failed && host.outcome().is_none();
        if host.outcome().is_some() {
            self.seat_owners.delete(host.info.game_info().id);
            self.kept_results.keep(&host, &self.roster);
        }
        self.saved_owners.clear();
        self.roster.forget_seats();
    }

    /// A headless host outlives its parties. One that has stood empty for a while starts a new tally.
    fn end_the_evening(&mut self, now: Duration) {
        let is_empty = self.roster.everyone().next().is_none();
        self.empty_since = self.empty_since.or(Some(now)).filter(|_| is_empty);
        if self.empty_since.is_some_and(|since| since + EVENING_ENDS_AFTER <= now) {
            self.tally = Tally::default();
        }
    }

    /// Sends everyone the lobby if it has changed, and then gives spectators the eyes that they have asked for.
    fn publish_lobby(&mut self, now: Duration) {
        let lobby = self.lobby(now);
        self.revision += u64::from(lobby != self.last_lobby);
        for member in &mut self.roster.members {
            member.send_lobby(&lobby, self.revision, lobby.has_seat_for_newcomer);
        }
        for index in 0..self.roster.spectators.len() {
            let has_seat = self.roster.has_seat_for(&self.roster.spectators[index].arrival.identity);
            let spectator = &mut self.roster.spectators[index];
            spectator.send_lobby(&lobby, self.revision, has_seat);
            if let Some(game) = &self.game {
                spectator.feed.change_eyes(&game.host, &spectator.arrival.line, now);
            }
        }
        self.last_lobby = lobby;
    }

    fn choosing(&self) -> Vec<PlayerId> {
        let views = self.game.iter().flat_map(|game| game.host.views());
        views.filter(|view| view.me().stance.safe && !view.me().offer.is_empty()).map(|view| view.you()).collect()
    }

    fn lobby(&self, now: Duration) -> Lobby {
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
            pause: self.pause.shown(&self.roster.members, now),
            unready: self.roster.unready(),
            choosing: self.choosing(),
            spectators: self.roster.spectators.iter().map(|spectator| spectator.name.clone()).collect(),
            missing_players: self.missing_players(),
            starts_with: self.ready_check.starts_with(self.roster.members.len()).filter(|_| self.game.is_none()),
            waiting: self.roster.waiting(),
            has_seat_for_newcomer: self.roster.has_seat_for_newcomer(),
            awaits_return_code: self.roster.awaits_return_code(),
            awaited: self.awaited(),
            ..Lobby::default()
        }
    }

    fn warn(&mut self, why: String) {
        self.notices.push(HostNotice::Warning(why));
    }
}
