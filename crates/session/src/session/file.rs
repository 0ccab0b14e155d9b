//! An open session file, whose blocks are read when they are needed.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use woodlands_core::level::{Level, Plan};
use woodlands_core::parse::{plural, printable};
use woodlands_game::protocol::{
    Ending, Knowledge, MAX_NAME_CHARS, MAX_PLAYERS, Outcome, PlayerId, Scenario, SyncEvent, sanitize_text,
};
use woodlands_game::server::{self, Setup};

use super::block::{self, HEADER_BYTES, PREAMBLE_BYTES, flag};
use super::block_index::{BlockIndex, BlockLocation};
use super::block_types::{GameEnd, Keyframe, SessionInfo, TickRecord, TimelineMark};
use super::error::{SessionError, SessionErrorKind};
use super::format::{FORMAT, Payload, could_hold};

/// A recorded game. Opening one never changes its file.
#[derive(Clone, Debug)]
#[warn(missing_docs)]
pub struct Session(Arc<Opened>);

#[derive(Debug)]
struct Opened {
    path: PathBuf,
    file: Mutex<File>,
    index: BlockIndex,
    info: SessionInfo,
    end: Option<GameEnd>,
    /// Kept once it is built, because building it checks the whole level.
    setup: OnceLock<Setup>,
}

#[warn(missing_docs, clippy::missing_errors_doc)]
impl Session {
    /// Opens a session file. One that is cut short or damaged opens up to its last good block.
    ///
    /// # Errors
    /// If the file cannot be read, is no session, has a newer format, or has not one good tick.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SessionError> {
        let path = path.as_ref();
        let open = || {
            let file = File::open(path)?;
            Self::read_from(path, if file.metadata()?.is_file() { file } else { spool(file)? })
        };
        open().map_err(|cause| SessionError::new(path, cause))
    }

    /// Reads a session from a pipe. Errors call it `name`.
    #[doc(hidden)]
    pub fn from_pipe(name: &Path, pipe: impl Read) -> Result<Self, SessionError> {
        spool(pipe).and_then(|file| Self::read_from(name, file)).map_err(|cause| SessionError::new(name, cause))
    }

    pub(super) fn read_from(path: &Path, file: File) -> Result<Self, SessionErrorKind> {
        let index = BlockIndex::scan(&file)?;
        let file = Mutex::new(file);
        let mut info: SessionInfo = read(&file, index.header[0], index.format)?;
        if !could_hold(index.format, &info) || info.guest.is_some() == index.level().is_some() {
            return Err(SessionErrorKind::NoBeginning);
        }
        info.level = printable(&info.level);
        info.players = info.players.max(1);
        info.player_name = sanitize_text(&info.player_name, MAX_NAME_CHARS);
        info.is_slowed = index.ticks.iter().any(|entry| entry.header.flags & flag::SLOWED != 0);
        let end = index.end.map(|entry| read(&file, entry, index.format)).transpose()?;
        Ok(Self(Arc::new(Opened { path: path.to_owned(), file, index, info, end, setup: OnceLock::new() })))
    }

    /// The name of the level that was played.
    #[must_use]
    pub fn level_name(&self) -> &str {
        &self.0.info.level
    }

    /// The game's seed.
    #[must_use]
    pub fn seed(&self) -> u64 {
        self.0.info.seed
    }

    /// How many ticks it holds: at least one.
    #[must_use]
    pub fn ticks(&self) -> u32 {
        self.0.index.length()
    }

    /// How the game ended, if it did.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.end.map(|end| end.outcome)
    }

    /// Whether the file goes on after its last good block.
    #[must_use]
    pub fn is_damaged(&self) -> bool {
        self.0.index.is_damaged
    }

    #[doc(hidden)]
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// Its name in lists and on the command line.
    #[doc(hidden)]
    pub fn name(&self) -> String {
        printable(&self.0.path.file_stem().unwrap_or_default().to_string_lossy())
    }

    #[doc(hidden)]
    pub fn info(&self) -> &SessionInfo {
        &self.0.info
    }

    #[doc(hidden)]
    pub fn ending(&self) -> Option<Ending> {
        self.0.end.and_then(|end| end.ending)
    }

    /// Whether a replay must hide what the player could not see, because they may still resume the game.
    #[doc(hidden)]
    pub fn hides_unseen(&self) -> bool {
        self.0.info.is_scored() && self.0.end.is_none()
    }

    /// The message for the user if the file is damaged.
    #[doc(hidden)]
    pub fn damage_message(&self) -> Option<String> {
        let bytes = self.0.index.good_bytes;
        let time = woodlands_core::grid::Ticks(self.ticks());
        self.is_damaged().then(|| {
            let ticks = plural("tick", time.0 == 1);
            format!("it is damaged or cut short after byte {bytes}; the first {time} ({} {ticks}) is whole", time.0)
        })
    }

    /// Whether new blocks can follow its last.
    pub(super) fn can_append(&self) -> bool {
        !self.is_damaged() && self.0.index.format == FORMAT
    }

    /// Why a game cannot be resumed in this file.
    #[doc(hidden)]
    pub fn why_cannot_append(&self) -> String {
        let why = if self.0.index.format == FORMAT { "it cannot be written" } else { "it has an older format" };
        self.damage_message().unwrap_or_else(|| why.to_owned())
    }

    #[doc(hidden)]
    pub fn scenario(&self) -> Result<Arc<Scenario>, SessionError> {
        let header = &self.0.index.header;
        self.block(header[header.len() - 1]).map(Arc::new)
    }

    /// All that it takes to run the game again.
    #[doc(hidden)]
    pub fn setup(&self) -> Result<Setup, SessionError> {
        if let Some(setup) = self.0.setup.get() {
            return Ok(setup.clone());
        }
        let setup = self.read_setup()?;
        Ok(self.0.setup.get_or_init(|| setup).clone())
    }

    fn read_setup(&self) -> Result<Setup, SessionError> {
        if self.0.info.players > MAX_PLAYERS {
            return Err(self.error(SessionErrorKind::TooManyPlayers));
        }
        let plan = self.block(self.0.index.level().ok_or_else(|| self.error(SessionErrorKind::GuestRecording))?)?;
        let level = Level::from_plan(plan).map_err(|why| self.error(SessionErrorKind::Level(why)))?;
        let SessionInfo { seed, difficulty, players, .. } = self.info();
        let scenario = self.scenario()?;
        let tuning = Arc::clone(&scenario.tuning);
        let together = scenario.together;
        let rivals = scenario.rivals.clone();
        Ok(Setup { level, seed: *seed, difficulty: *difficulty, tuning, players: *players, together, rivals })
    }

    /// The ticks that have any commands or events, from tick `from` on.
    #[doc(hidden)]
    pub fn ticks_from(&self, from: u32) -> impl Iterator<Item = Result<TickRecord, SessionError>> {
        let later = &self.0.index.ticks[self.0.index.ticks.partition_point(|entry| entry.header.end() <= from)..];
        let ticks = later.iter().flat_map(|&entry| match self.block::<Vec<TickRecord>>(entry) {
            Ok(ticks) => ticks.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        });
        ticks.filter(move |tick| !tick.as_ref().is_ok_and(|tick| tick.number < from))
    }

    /// Each of these ticks, including those in which nothing happened.
    #[doc(hidden)]
    pub fn every_tick(&self, ticks: Range<u32>) -> impl Iterator<Item = Result<TickRecord, SessionError>> {
        let mut records = self.ticks_from(ticks.start).peekable();
        ticks.map(move |number| {
            let is_due = |record: &Result<TickRecord, _>| !record.as_ref().is_ok_and(|tick| tick.number > number);
            Ok(TickRecord { number, ..records.next_if(is_due).transpose()?.unwrap_or_default() })
        })
    }

    /// The last keyframe with no more than `ticks` run.
    #[doc(hidden)]
    pub fn keyframe_at_or_before(&self, ticks: u32) -> Result<Option<Keyframe>, SessionError> {
        self.0.index.level().ok_or_else(|| self.error(SessionErrorKind::GuestRecording))?;
        let keyframes = self.0.index.keyframes_up_to(ticks);
        let last_whole = keyframes.iter().rposition(|[server, _]| server.header.flags & flag::DELTA == 0);
        let mut chain = keyframes[last_whole.unwrap_or(0)..].iter().map(|&entries| self.keyframe(entries));
        chain.next().map(|whole| chain.try_fold(whole?, |earlier, later| Ok(later?.applied_to(earlier)))).transpose()
    }

    fn keyframe(&self, [server, clients]: [BlockLocation; 2]) -> Result<Keyframe, SessionError> {
        Ok(Keyframe { server: self.block(server)?, clients: self.block(clients)? })
    }

    /// Checks that the keyframes can be read, and the ticks from `from` on.
    #[doc(hidden)]
    pub fn read_rest(&self, from: u32) -> Result<(), SessionError> {
        self.ticks_from(from).try_for_each(|tick| tick.map(drop))?;
        self.0.index.keyframes.iter().try_for_each(|&entries| self.keyframe(entries).map(drop))
    }

    /// The marks for a player's timeline, each with its tick.
    #[doc(hidden)]
    pub fn marks_of(&self, player: PlayerId) -> Result<Vec<(u32, TimelineMark)>, SessionError> {
        let mut marks = Vec::new();
        self.each_marked_tick(|tick| {
            marks.extend(self.marks_in(tick.events_of(player), player).map(|mark| (tick.number, mark)));
        })?;
        Ok(marks)
    }

    /// The marks among the events that a player was sent in one tick.
    pub(super) fn marks_in(&self, events: &[SyncEvent], player: PlayerId) -> impl Iterator<Item = TimelineMark> {
        // A party's game ends for everyone at once, so `Ended` does not say when this player escaped or died.
        let own = events.iter().filter(|it| !(self.0.info.together && matches!(it, SyncEvent::Ended(_))));
        own.filter_map(move |event| TimelineMark::of(event, player))
    }

    /// The player that a replay or an export shows by default.
    #[doc(hidden)]
    pub fn first_seat(&self) -> PlayerId {
        self.0.info.guest.unwrap_or(PlayerId::FIRST)
    }

    /// The players whose view can be replayed, sorted by id, each with their first tick.
    #[doc(hidden)]
    pub fn seats(&self) -> Result<Vec<(PlayerId, u32)>, SessionError> {
        let info = &self.0.info;
        let index = &self.0.index;
        if let Some(guest) = info.guest {
            let known_after = index.keyframes.first().map_or(0, |[_, clients]| clients.header.first);
            return Ok(vec![(guest, known_after.saturating_sub(1))]);
        }
        let from = |player| if player == 0 { 0 } else { info.all_seats_from };
        let at_start = (0..info.players.min(MAX_PLAYERS) as u32).map(|player| (PlayerId(player), from(player)));
        let mut seats: Vec<_> = at_start.filter(|&(_, from)| from < self.ticks()).collect();
        self.each_marked_tick(|tick| {
            // New players have the highest ids, and always get events in their first tick.
            let newcomers = &tick.events[tick.events.len().saturating_sub(tick.joined.into())..];
            seats.extend(newcomers.iter().map(|&(player, _)| (player, tick.number)).take(MAX_PLAYERS - seats.len()));
        })?;
        Ok(seats)
    }

    fn each_marked_tick(&self, mut visit: impl FnMut(&TickRecord)) -> Result<(), SessionError> {
        let mut marked = self.0.index.ticks.iter().filter(|entry| entry.header.flags & flag::MARKED != 0);
        marked
            .try_for_each(|&entry| self.block::<Vec<TickRecord>>(entry).map(|ticks| ticks.iter().for_each(&mut visit)))
    }

    /// Copies the file as it is.
    #[doc(hidden)]
    pub fn copy_file(&self, to: &mut dyn Write) -> io::Result<()> {
        let mut file = self.0.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.rewind()?;
        io::copy(&mut *file, to).map(drop)
    }

    /// Copies the blocks after the info block in the newest format, ending with the last keyframe at or before `ticks`.
    pub(super) fn copy_history(&self, ticks: u32, to: &mut dyn Write) -> io::Result<()> {
        let index = &self.0.index;
        let keyframes = self.0.index.keyframes_up_to(ticks);
        self.copy::<Plan>(index.level().ok_or_else(|| io::Error::other(SessionErrorKind::GuestRecording))?, to)?;
        self.copy::<Scenario>(index.header[2], to)?;
        let mut blocks = index.ticks.iter().peekable();
        for &[server, clients] in keyframes {
            while let Some(&entry) = blocks.next_if(|entry| entry.offset < server.offset) {
                self.copy::<Vec<TickRecord>>(entry, to)?;
            }
            self.copy::<server::WorldSnapshot>(server, to)?;
            self.copy::<Vec<Knowledge>>(clients, to)?;
        }
        Ok(())
    }

    fn copy<T: Payload>(&self, entry: BlockLocation, to: &mut dyn Write) -> io::Result<()> {
        to.write_all(&entry.header.encode(&self.block::<T>(entry).map_err(io::Error::other)?)?)
    }

    #[doc(hidden)]
    pub fn index(&self) -> &BlockIndex {
        &self.0.index
    }

    #[doc(hidden)]
    pub fn block<T: Payload>(&self, entry: BlockLocation) -> Result<T, SessionError> {
        read(&self.0.file, entry, self.0.index.format).map_err(|cause| self.error(cause))
    }

    fn error(&self, cause: SessionErrorKind) -> SessionError {
        SessionError::new(&self.0.path, cause)
    }
}

/// Copies a pipe to a temporary file, so that a replay can seek. It fails early if the data is not a session.
fn spool(mut pipe: impl Read) -> Result<File, SessionErrorKind> {
    let mut start = Vec::new();
    pipe.by_ref().take(PREAMBLE_BYTES as u64).read_to_end(&mut start)?;
    block::read_preamble(&mut &start[..])?;
    let mut file = tempfile::tempfile()?;
    io::copy(&mut start.as_slice().chain(pipe), &mut file)?;
    file.rewind()?;
    Ok(file)
}

fn read<T: Payload>(file: &Mutex<File>, entry: BlockLocation, format: u32) -> Result<T, SessionErrorKind> {
    let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
    let mut payload = vec![0; entry.header.stored_bytes as usize];
    file.seek(SeekFrom::Start(entry.offset + HEADER_BYTES as u64))?;
    file.read_exact(&mut payload)?;
    let plain = entry.header.inflate(&payload).map_err(|error| error.to_string());
    plain
        .and_then(|plain| T::from_cbor(&plain, format))
        .map_err(|why| SessionErrorKind::Unreadable { offset: entry.offset, why })
}
