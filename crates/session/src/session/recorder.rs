//! Writes a session. A background thread encodes, writes and syncs, so a slow disk never delays a tick.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::thread::JoinHandle;

use woodlands_core::fs;
use woodlands_core::level::Level;
use woodlands_game::protocol::{Ending, Knowledge, Outcome, Scenario};

use super::block::{self, BlockHeader, flag, kind};
use super::block_index::MAX_TICKS_PER_BLOCK;
use super::block_types::{GameEnd, Keyframe, SessionInfo, TickRecord, TimelineMark};
use super::error::{SessionError, SessionErrorKind};
use super::file::Session;
use super::format::Payload;
use super::sink::SessionSink;

/// A block is written after this many ticks, so a crash loses less than a second.
const TICKS_PER_BLOCK: u32 = 24;
/// Or after this many commands and events, which keeps a block far below its limit.
const MESSAGES_PER_BLOCK: usize = 20_000;
/// How many blocks may wait for the disk. That is minutes of play, and keeps memory bounded.
const BACKLOG: usize = 256;
/// A large block takes one extra slot in the backlog for each this many commands and events.
const MESSAGES_PER_SLOT: usize = 4000;

type Job = Box<dyn FnOnce(&mut dyn SessionSink) -> io::Result<()> + Send>;

/// Appends to one session. After a failed write it writes nothing more, so the file stays valid up to that point.
#[derive(Debug)]
pub struct Recorder {
    path: PathBuf,
    jobs: Option<SyncSender<Job>>,
    writer: Option<JoinHandle<io::Result<()>>>,
    /// The block being filled.
    header: BlockHeader,
    ticks: Vec<TickRecord>,
    messages: usize,
    last_keyframe: Option<Keyframe>,
}

impl Recorder {
    /// Begins a session in `out`, which `path` names.
    pub fn begin(out: impl SessionSink, path: &Path, info: SessionInfo, level: &Level, scenario: &Scenario) -> Self {
        let mut recorder = Self::with_info(out, path, info, 0);
        let level = level.clone();
        recorder.run(move |out| out.write_all(&BlockHeader::new(kind::LEVEL, 0).encode(level.plan())?));
        recorder.write(BlockHeader::new(kind::WELCOME, 0), scenario.clone());
        recorder
    }

    /// Begins a guest's session. A guest is never sent the level.
    pub(super) fn without_level(out: File, path: &Path, info: SessionInfo, scenario: &Scenario) -> Self {
        let mut recorder = Self::with_info(out, path, info, 0);
        recorder.write(BlockHeader::new(kind::WELCOME, 0), scenario.clone());
        recorder
    }

    /// Begins a session as a copy of `original`, up to the keyframe at which `ticks` had run.
    pub fn branch(out: File, path: &Path, info: SessionInfo, original: &Session, ticks: u32) -> Self {
        let mut recorder = Self::with_info(out, path, info, ticks);
        let original = original.clone();
        recorder.run(move |out| original.copy_history(ticks, out));
        recorder
    }

    /// Opens and locks a session to resume it. There is no recorder if the file is damaged, has an older format or
    /// cannot be written. The caller must then copy it.
    pub fn reopen(path: &Path) -> Result<(Session, Option<Self>), SessionError> {
        let file = match fs::open_exclusive(path, File::options().read(true).append(true)) {
            Ok(file) => file,
            Err(error) if fs::is_in_use(&error) => return Err(SessionError::new(path, error)),
            Err(_) => return Ok((Session::open(path)?, None)),
        };
        let opened = file.try_clone().map_err(SessionErrorKind::from).and_then(|file| Session::read_from(path, file));
        let session = opened.map_err(|cause| SessionError::new(path, cause))?;
        let recorder = session.can_append().then(|| Self::new(file, path, session.ticks()));
        Ok((session, recorder))
    }

    fn with_info(out: impl SessionSink, path: &Path, info: SessionInfo, ticks: u32) -> Self {
        let mut recorder = Self::new(out, path, ticks);
        recorder.run(|out| out.write_all(&block::preamble()));
        recorder.write(BlockHeader::new(kind::ABOUT, 0), info);
        recorder
    }

    fn new(mut out: impl SessionSink, path: &Path, ticks: u32) -> Self {
        let (jobs, queue) = mpsc::sync_channel::<Job>(BACKLOG);
        let writer = std::thread::spawn(move || {
            queue.into_iter().try_for_each(|job| job(&mut out).and_then(|()| out.flush()))?;
            out.sync()
        });
        Self {
            path: path.to_owned(),
            jobs: Some(jobs),
            writer: Some(writer),
            header: BlockHeader::new(kind::TICKS, ticks),
            ticks: Vec::new(),
            messages: 0,
            last_keyframe: None,
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds the next tick. A tick without commands or events is only counted.
    pub fn tick(&mut self, tick: &TickRecord) {
        let events = || tick.events.iter().flat_map(|(to, events)| events.iter().map(move |event| (event, *to)));
        let messages = usize::from(tick.joined) + tick.commands.len() + events().count();
        if messages > 0 {
            self.ticks.push(tick.clone());
            self.messages += messages;
        }
        if tick.joined > 0 || events().any(|(event, to)| TimelineMark::of(event, to).is_some()) {
            self.header.flags |= flag::MARKED;
        }
        self.header.count += 1;
        if self.header.count >= TICKS_PER_BLOCK || self.messages >= MESSAGES_PER_BLOCK {
            self.flush();
        }
    }

    /// Notes that the game has been played at less than full speed.
    pub fn mark_slowed(&mut self) {
        self.header.flags |= flag::SLOWED;
    }

    /// Records the ticks before `tick` as empty, because the guest did not receive them.
    pub(super) fn skip_to(&mut self, tick: u32) {
        if self.header.end() < tick {
            self.flush();
            let first = std::mem::replace(&mut self.header.first, tick);
            let blocks = (first..tick).step_by(MAX_TICKS_PER_BLOCK as usize);
            let mut headers = blocks.map(move |first| BlockHeader {
                count: MAX_TICKS_PER_BLOCK.min(tick - first),
                ..BlockHeader::new(kind::TICKS, first)
            });
            self.run(move |out| {
                headers.try_for_each(|header| out.write_all(&header.encode(&Vec::<TickRecord>::new())?))
            });
        }
    }

    /// Whether any tick is waiting for its block to fill.
    pub fn has_unwritten_ticks(&self) -> bool {
        self.header.count > 0
    }

    /// Writes the ticks so far, without waiting for a full block.
    pub fn flush(&mut self) {
        if self.header.count > 0 {
            let next = BlockHeader::new(kind::TICKS, self.header.end());
            let header = std::mem::replace(&mut self.header, next);
            let ticks = std::mem::take(&mut self.ticks);
            self.write(header, ticks);
            for _ in 0..std::mem::take(&mut self.messages) / MESSAGES_PER_SLOT {
                self.run(|_| Ok(()));
            }
        }
    }

    pub fn keyframe(&mut self, keyframe: Keyframe, is_resumed: bool) {
        self.flush();
        let delta = self.last_keyframe.as_ref().map(|earlier| keyframe.delta_from(earlier));
        let flags = if is_resumed { flag::RESUMED } else { 0 } | if delta.is_some() { flag::DELTA } else { 0 };
        let Keyframe { server, clients } = delta.unwrap_or_else(|| keyframe.clone());
        self.last_keyframe = Some(keyframe);
        let header = |kind| BlockHeader { flags, ..BlockHeader::new(kind, self.header.first) };
        let server_header = header(kind::SERVER);
        let clients_header = header(kind::CLIENTS);
        self.write(server_header, server);
        self.write(clients_header, clients);
        self.run(sync);
    }

    /// Writes a guest's keyframe, with only the newly explored tiles. A replay must load it, because the guest may have
    /// missed packets.
    pub(super) fn guest_keyframe(&mut self, mut known: Knowledge) {
        // Only resuming needs the log, and a guest's session is never resumed.
        known.state.journal.log.clear();
        self.flush();
        let flags = flag::RESUMED | flag::DELTA;
        self.write(BlockHeader { flags, ..BlockHeader::new(kind::CLIENTS, self.header.first) }, vec![known]);
        self.run(sync);
    }

    pub fn end(&mut self, outcome: Outcome, ending: Option<Ending>) {
        self.flush();
        self.write(BlockHeader::new(kind::END, self.header.first), GameEnd { outcome, ending });
    }

    /// Whether a write has failed. [`Self::close`] then says why.
    pub fn has_failed(&self) -> bool {
        self.writer.as_ref().is_some_and(JoinHandle::is_finished)
    }

    /// Waits until all is written. A session without a tick is an error, as it could not be opened.
    pub fn close(&mut self) -> Result<(), SessionError> {
        self.flush();
        self.jobs = None;
        let written = self
            .writer
            .take()
            .map_or(Ok(()), |writer| writer.join().unwrap_or_else(|_| Err(io::Error::other("the writer stopped"))));
        written.map_err(|error| SessionError::new(&self.path, error))?;
        if self.header.first == 0 { Err(SessionError::new(&self.path, SessionErrorKind::Empty)) } else { Ok(()) }
    }

    fn write(&mut self, header: BlockHeader, value: impl Payload + Send + 'static) {
        self.run(move |out| out.write_all(&header.encode(&value)?));
    }

    fn run(&mut self, job: impl FnOnce(&mut dyn SessionSink) -> io::Result<()> + Send + 'static) {
        // Sending fails only after the writer has failed, which `close` reports.
        self.jobs.take_if(|jobs| jobs.send(Box::new(job)).is_err());
    }
}

fn sync(out: &mut dyn SessionSink) -> io::Result<()> {
    out.sync()
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.close().ok();
    }
}
