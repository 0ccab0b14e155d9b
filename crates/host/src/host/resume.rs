//! Runs a session's ticks again, to resume it, take it over or verify it.

use std::path::{Path, PathBuf};

use woodlands_core::common::Stats;
use woodlands_game::protocol::{MAX_PLAYERS, PlayerId, SyncEvent};

use super::game_host::Host;
use woodlands_session::session::{
    RULES, Recorder, Session, SessionError, SessionErrorKind, SessionFolder, SessionInfo, TickRecord,
};

/// A game that continues from a session.
pub struct ResumedGame {
    pub host: Host,
    /// A message for the player about the file.
    pub note: Option<String>,
}

/// The result of [`Host::verify`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerifyResult {
    Same,
    /// It was recorded under this other rules version and runs differently now, so only its blocks were checked.
    OtherRules(u32),
    DiffersAt(u32),
}

impl Host {
    /// Resumes a session. It appends to the same file if it can, and otherwise to a copy in `folder`.
    pub fn resume(path: &Path, folder: &SessionFolder) -> Result<ResumedGame, SessionError> {
        let (session, recorder) = Recorder::reopen(path)?;
        let Some(recorder) = recorder else { return Self::resume_copy(&session, folder) };
        let info = session.info().clone();
        let ticks = session.ticks();
        let mut host = Self::at_last_keyframe(&session, ticks, info)?;
        host.rerun(&session, ticks, |_, _| true)?;
        if session.outcome().is_none() {
            host.recording.begin(Ok(recorder));
            host.record_state(true);
        }
        host.recording.path = Some(path.to_owned());
        Ok(ResumedGame { host, note: None })
    }

    /// Resumes a session that cannot be appended to, in a new file in `folder`.
    pub fn resume_copy(session: &Session, folder: &SessionFolder) -> Result<ResumedGame, SessionError> {
        let note = Some(format!("Playing on in a copy of the session: {}.", session.why_cannot_append()));
        let info = SessionInfo { continues: Some(session.name()), ..session.info().clone() };
        Ok(ResumedGame { host: Self::branch(session, session.ticks(), info, folder)?, note })
    }

    /// Starts a practice game after a session's first `ticks`, in a new file. The old file is not changed.
    pub fn take_over(session: &Session, ticks: u32, folder: &SessionFolder) -> Result<ResumedGame, SessionError> {
        let info = SessionInfo {
            practice: true,
            scored: false,
            continues: None,
            player_name: String::new(),
            is_automatic: false,
            started: SessionInfo::now(),
            nonce: SessionInfo::new_nonce(),
            ..session.info().clone()
        };
        Ok(ResumedGame { host: Self::branch(session, ticks, info, folder)?, note: None })
    }

    /// The game at the session's last keyframe with no more than `ticks` run, or at its start if there is none.
    fn at_last_keyframe(session: &Session, ticks: u32, info: SessionInfo) -> Result<Self, SessionError> {
        let setup = session.setup()?;
        let Some(keyframe) = session.keyframe_at_or_before(ticks)? else { return Ok(Self::new(setup, info)) };
        Self::from_keyframe(setup, info, keyframe)
            .map_err(|why| SessionError::new(session.path(), SessionErrorKind::Keyframe(why)))
    }

    fn branch(session: &Session, ticks: u32, info: SessionInfo, folder: &SessionFolder) -> Result<Self, SessionError> {
        let mut host = Self::at_last_keyframe(session, ticks, info)?;
        let copied = host.now().0;
        host.info.all_seats_from = host.info.all_seats_from.min(copied);
        let copy = |(file, path): (_, PathBuf)| Recorder::branch(file, &path, host.info.clone(), session, copied);
        host.recording.begin(folder.create(&host.info).map(copy));
        host.record_end();
        host.rerun(session, ticks, |_, _| true).map(|_| host)
    }

    /// Checks that a session can be read and resumed, and runs it again. Other rules may well give other events.
    pub fn verify(session: &Session) -> Result<VerifyResult, SessionError> {
        let rules = session.info().rules;
        let result = match Self::compare_with_rerun(session)? {
            VerifyResult::DiffersAt(_) if rules != RULES => VerifyResult::OtherRules(rules),
            result => result,
        };
        Self::at_last_keyframe(session, session.ticks(), session.info().clone())?;
        Ok(result)
    }

    /// Runs a session's commands again from the start, whatever rules it has, and compares the events.
    pub fn compare_with_rerun(session: &Session) -> Result<VerifyResult, SessionError> {
        let info = session.info();
        let mut has_partial_stats = info.has_partial_stats();
        let is_same = |again: &TickRecord, recorded: &TickRecord| {
            // A newer game may have played on in an older session. What it recorded is compared in full.
            for event in recorded.events.iter().flat_map(|(_, events)| events) {
                if let SyncEvent::StatsChanged(stats) = event {
                    has_partial_stats = info.has_partial_stats() && stats.is_partial;
                }
            }
            let was_recorded = |(player, _): &&_| *player == PlayerId::FIRST || again.number >= info.all_seats_from;
            are_same_events(again.events.iter().filter(was_recorded), &recorded.events, has_partial_stats)
        };
        let mut host = Self::new(session.setup()?, info.clone());
        let runs_alike = host.rerun(session, session.ticks(), is_same)?;
        session.read_rest(host.now().0)?;
        if !runs_alike {
            return Ok(VerifyResult::DiffersAt(host.now().0 - 1));
        }
        let ending = host.view_of(PlayerId::FIRST).and_then(|view| view.me().ending);
        let ends_alike = host.now().0 == session.ticks()
            && session.outcome().is_none_or(|it| host.outcome() == Some(it))
            && session.ending().is_none_or(|it| ending == Some(it));
        Ok(if ends_alike { VerifyResult::Same } else { VerifyResult::DiffersAt(host.now().0) })
    }

    /// Applies the recorded commands until `ticks` have run or the game ends. `goes_on` gets each new tick and the
    /// recorded one, and returns false to stop.
    fn rerun(
        &mut self,
        session: &Session,
        ticks: u32,
        mut goes_on: impl FnMut(&TickRecord, &TickRecord) -> bool,
    ) -> Result<bool, SessionError> {
        for record in session.every_tick(self.now().0..ticks) {
            if self.outcome().is_some() {
                break;
            }
            let mut record = record?;
            if record.joined > 0 && self.server().players().len() + usize::from(record.joined) > MAX_PLAYERS {
                return Err(SessionError::new(session.path(), SessionErrorKind::TooManyPlayers));
            }
            let commands = std::mem::take(&mut record.commands);
            self.run(TickRecord { number: record.number, joined: record.joined, commands, events: Vec::new() });
            if !goes_on(self.last_tick(), &record) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Compares each player's events in one tick. Every recorded event must come again.
///
/// With `has_partial_stats`, only the stored half of the stats is compared, and a change of stats may be unrecorded.
fn are_same_events<'a>(
    again: impl Iterator<Item = &'a (PlayerId, Vec<SyncEvent>)>,
    recorded: &'a [(PlayerId, Vec<SyncEvent>)],
    has_partial_stats: bool,
) -> bool {
    let is_same = |again: &SyncEvent, recorded: &SyncEvent| match (again, recorded) {
        (SyncEvent::StatsChanged(again), SyncEvent::StatsChanged(recorded)) if has_partial_stats => {
            **again == Stats { is_partial: false, ..recorded.completed_from(again) }
        }
        _ => again == recorded,
    };
    let with_player = |(player, events): &'a (PlayerId, Vec<SyncEvent>)| events.iter().map(move |it| (*player, it));
    let mut recorded = recorded.iter().flat_map(with_player).peekable();
    let are_all_expected = again.flat_map(with_player).all(|(player, event)| {
        let was_recorded = recorded.next_if(|&(to, recorded)| to == player && is_same(event, recorded)).is_some();
        was_recorded || has_partial_stats && matches!(event, SyncEvent::StatsChanged(_))
    });
    are_all_expected && recorded.next().is_none()
}
