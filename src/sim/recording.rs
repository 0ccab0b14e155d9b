//! A simulation with its session: recording it, going on from it, and checking it.

use std::io::Write;
use std::path::Path;

use super::Simulation;
use crate::client::Client;
use crate::grid::Ticks;
use crate::protocol::Command;
use crate::server::Server;
use crate::session::{About, Keyframe, RULES, Recorder, Session, SessionError, SessionFolder, Tick};

/// Often enough that a seek is instant, and seldom enough that keyframes are under half of a file.
const KEYFRAME_EVERY: Ticks = Ticks::seconds(8);

/// A game that goes on from a session. Without a recorder it can still be played.
pub struct Continued {
    pub game: Simulation,
    pub about: About,
    pub recorder: Result<Recorder, SessionError>,
    /// What to tell the player of the file.
    pub note: Option<String>,
}

/// What running a session again showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Same,
    /// It was recorded under these other rules, so only its blocks were checked.
    OtherRules(u32),
    DiffersAt(u32),
}

impl Simulation {
    /// Begins the session of a game that has run at most one tick.
    pub(crate) fn begin_recording(&self, out: impl Write + Send + 'static, path: &Path, about: About) -> Recorder {
        let mut recorder = Recorder::begin(out, path, about, &self.setup().level, self.clients()[0].welcome());
        if self.ticks() > 0 {
            self.record(&mut recorder);
        }
        recorder
    }

    /// Records the tick that has just run.
    pub(crate) fn record(&self, recorder: &mut Recorder) {
        recorder.tick(self.last_commands(), self.last_packet());
        if self.outcome().is_some() || self.now().is_every(KEYFRAME_EVERY) {
            self.record_state(recorder, false);
        }
    }

    /// Records the game as it stands, and its end if it has one.
    pub(crate) fn record_state(&self, recorder: &mut Recorder, is_resumed: bool) {
        let clients = self.clients().iter().map(Client::snapshot).collect();
        recorder.keyframe(Keyframe { server: self.server().snapshot(), clients }, is_resumed);
        if let Some(outcome) = self.outcome() {
            recorder.end(outcome, self.view().me().ending);
        }
    }

    /// Goes on with a session: in its own file if that is whole, and else in a copy on the shelf.
    pub(crate) fn resume(path: &Path, folder: &SessionFolder) -> Result<Continued, SessionError> {
        let (session, recorder) = Recorder::reopen(path)?;
        let (about, ticks) = (session.about().clone(), session.ticks());
        let Some(mut recorder) = recorder else {
            let why = session.damage().unwrap_or_else(|| "it cannot be written".to_owned());
            let copy = Self::branch(&session, ticks, About { continues: Some(session.name()), ..about }, folder)?;
            return Ok(Continued { note: Some(format!("Playing on in a copy of the session: {why}.")), ..copy });
        };
        let mut game = Self::at_keyframe(&session, ticks)?;
        game.run_again(&session, ticks, |_, _| true)?;
        if session.outcome().is_none() {
            game.record_state(&mut recorder, true);
        }
        Ok(Continued { game, about, recorder: Ok(recorder), note: None })
    }

    /// Plays on from a session's first `ticks` as practice, in a new file. The old one is only read.
    pub(crate) fn take_over(session: &Session, ticks: u32, folder: &SessionFolder) -> Result<Continued, SessionError> {
        let about =
            About { practice: true, scored: false, continues: None, started: About::now(), ..session.about().clone() };
        Self::branch(session, ticks, about, folder)
    }

    fn branch(session: &Session, ticks: u32, about: About, folder: &SessionFolder) -> Result<Continued, SessionError> {
        let mut game = Self::at_keyframe(session, ticks)?;
        let branch =
            |(file, path): (_, std::path::PathBuf)| Recorder::branch(file, &path, about.clone(), session, game.ticks());
        let mut recorder = folder.create(&about).map(branch);
        if let (Ok(recorder), Some(outcome)) = (&mut recorder, game.outcome()) {
            recorder.end(outcome, game.view().me().ending);
        }
        game.run_again(session, ticks, |game, _| {
            if let Ok(recorder) = &mut recorder {
                game.record(recorder);
            }
            true
        })?;
        Ok(Continued { game, about, recorder, note: None })
    }

    /// Runs a session's commands again from the start, and compares all that was said.
    pub(crate) fn verify(session: &Session) -> Result<Verdict, SessionError> {
        session.read_all()?;
        if session.about().rules != RULES {
            return Ok(Verdict::OtherRules(session.about().rules));
        }
        let mut game = Self::start(session.setup()?);
        let is_same = |game: &Self, Tick(_, commands, events): &Tick| {
            game.last_commands() == commands && game.last_packet().events == *events
        };
        Ok(match game.run_again(session, session.ticks(), is_same)? {
            false => Verdict::DiffersAt(game.ticks() - 1),
            true if game.ticks() < session.ticks()
                || session.outcome().is_some_and(|said| game.outcome() != Some(said)) =>
            {
                Verdict::DiffersAt(game.ticks())
            }
            true => Verdict::Same,
        })
    }

    /// The game at a session's last keyframe with no more than `ticks` run, or else at its start.
    fn at_keyframe(session: &Session, ticks: u32) -> Result<Self, SessionError> {
        let setup = session.setup()?;
        let Some(Keyframe { server, clients }) = session.keyframe_by(ticks)? else { return Ok(Self::start(setup)) };
        let (server, mut snapshots) = (Server::restore(&setup, server), clients.into_iter());
        let clients =
            Self::welcomes(&server).map(|it| Client::restore(it, snapshots.next().unwrap_or_default())).collect();
        Ok(Self::join(setup, server, clients))
    }

    /// Does what the session's players did until `ticks` have run or the game ends. `goes_on` sees
    /// each tick beside its record, and can stop it. The clients make their own reports again.
    fn run_again(
        &mut self,
        session: &Session,
        ticks: u32,
        mut goes_on: impl FnMut(&Self, &Tick) -> bool,
    ) -> Result<bool, SessionError> {
        let mut records = session.ticks_from(self.ticks()).peekable();
        while self.ticks() < ticks && self.outcome().is_none() {
            let is_due = |record: &Result<Tick, _>| !record.as_ref().is_ok_and(|tick| tick.0 > self.ticks());
            let record = records.next_if(is_due).transpose()?.unwrap_or_default();
            for (player, command) in &record.1 {
                if let (Command::Act(action), true) = (command, *player < self.clients().len()) {
                    self.act(*player, *action);
                }
            }
            self.advance();
            if !goes_on(self, &record) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
