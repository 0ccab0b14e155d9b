//! Writes a session. A background thread encodes and writes, so a slow disk never delays a tick.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::thread::JoinHandle;

use super::block::{self, Head, flag, kind};
use super::content::{About, End, Keyframe, Mark, Tick};
use super::error::{Cause, SessionError};
use super::file::Session;
use super::index::MOST_TICKS_IN_A_BLOCK;
use super::record::Payload;
use crate::disk;
use crate::level::Level;
use crate::protocol::{Ending, Knowledge, Outcome, Scenario};

/// A block is written after this many ticks, so a crash loses less than a second.
const TICKS_IN_A_BLOCK: u32 = 24;
/// Or after this many commands and events, which keeps a block far below its limit.
const MESSAGES_IN_A_BLOCK: usize = 20_000;
/// How many blocks may wait for the disk. That is minutes of play, and keeps memory bounded.
const BACKLOG: usize = 256;
/// A large block takes one extra slot in the backlog for each this many commands and events.
const MESSAGES_IN_A_PLACE: usize = 4000;

type Job = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + Send>;

/// Appends to one session. After a failed write it writes nothing more, so the file stays valid up to that point.
#[derive(Debug)]
pub struct Recorder {
    path: PathBuf,
    jobs: Option<SyncSender<Job>>,
    writer: Option<JoinHandle<io::Result<()>>>,
    /// The block being filled.
    head: Head,
    ticks: Vec<Tick>,
    messages: usize,
    last_keyframe: Option<Keyframe>,
}

impl Recorder {
    /// Begins a session in `out`, which `path` names.
    pub fn begin(
        out: impl Write + Send + 'static,
        path: &Path,
        about: About,
        level: &Level,
        scenario: &Scenario,
    ) -> Self {
        let (mut recorder, level) = (Self::with_about(out, path, about, 0), level.clone());
        recorder.run(move |out| out.write_all(&Head::new(kind::LEVEL, 0).encode(level.plan())?));
        recorder.write(Head::new(kind::WELCOME, 0), scenario.clone());
        recorder
    }

    /// Begins a guest's session. A guest is never sent the level.
    pub(super) fn without_level(out: File, path: &Path, about: About, scenario: &Scenario) -> Self {
        let mut recorder = Self::with_about(out, path, about, 0);
        recorder.write(Head::new(kind::WELCOME, 0), scenario.clone());
        recorder
    }

    /// Begins a session as a copy of `original`, up to the keyframe at which `ticks` had run.
    pub fn branch(out: File, path: &Path, about: About, original: &Session, ticks: u32) -> Self {
        let (mut recorder, original) = (Self::with_about(out, path, about, ticks), original.clone());
        recorder.run(move |out| original.copy_history(ticks, out));
        recorder
    }

    /// Opens and locks a session to resume it. There is no recorder if the file is damaged, has an older format or
    /// cannot be written. The caller must then copy it.
    pub fn reopen(path: &Path) -> Result<(Session, Option<Self>), SessionError> {
        let file = match disk::open_alone(path, File::options().read(true).append(true)) {
            Ok(file) => file,
            Err(error) if disk::is_in_use(&error) => return Err(SessionError::new(path, error)),
            Err(_) => return Ok((Session::open(path)?, None)),
        };
        let opened = file.try_clone().map_err(Cause::from).and_then(|file| Session::read_from(path, file));
        let session = opened.map_err(|cause| SessionError::new(path, cause))?;
        let recorder = session.can_grow().then(|| Self::new(file, path, session.ticks()));
        Ok((session, recorder))
    }

    fn with_about(out: impl Write + Send + 'static, path: &Path, about: About, ticks: u32) -> Self {
        let mut recorder = Self::new(out, path, ticks);
        recorder.run(|out| out.write_all(&block::preamble()));
        recorder.write(Head::new(kind::ABOUT, 0), about);
        recorder
    }

    fn new(mut out: impl Write + Send + 'static, path: &Path, ticks: u32) -> Self {
        let (jobs, queue) = mpsc::sync_channel::<Job>(BACKLOG);
        let writer =
            std::thread::spawn(move || queue.into_iter().try_for_each(|job| job(&mut out).and_then(|()| out.flush())));
        Self {
            path: path.to_owned(),
            jobs: Some(jobs),
            writer: Some(writer),
            head: Head::new(kind::TICKS, ticks),
            ticks: Vec::new(),
            messages: 0,
            last_keyframe: None,
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds the next tick. A tick without commands or events is only counted.
    pub fn tick(&mut self, tick: &Tick) {
        let events = || tick.events.iter().flat_map(|(to, events)| events.iter().map(move |event| (event, *to)));
        let messages = usize::from(tick.joined) + tick.commands.len() + events().count();
        if messages > 0 {
            self.ticks.push(tick.clone());
            self.messages += messages;
        }
        if tick.joined > 0 || events().any(|(event, to)| Mark::of(event, to).is_some()) {
            self.head.flags |= flag::MARKED;
        }
        self.head.count += 1;
        if self.head.count >= TICKS_IN_A_BLOCK || self.messages >= MESSAGES_IN_A_BLOCK {
            self.flush();
        }
    }

    /// Records the ticks before `tick` as empty, because the guest did not receive them.
    pub(super) fn skip_to(&mut self, tick: u32) {
        if self.head.end() < tick {
            self.flush();
            let first = std::mem::replace(&mut self.head.first, tick);
            let blocks = (first..tick).step_by(MOST_TICKS_IN_A_BLOCK as usize);
            let mut heads = blocks.map(move |first| Head {
                count: MOST_TICKS_IN_A_BLOCK.min(tick - first),
                ..Head::new(kind::TICKS, first)
            });
            self.run(move |out| heads.try_for_each(|head| out.write_all(&head.encode(&Vec::<Tick>::new())?)));
        }
    }

    /// Writes the ticks so far, without waiting for a full block.
    pub fn flush(&mut self) {
        if self.head.count > 0 {
            let next = Head::new(kind::TICKS, self.head.end());
            let (head, ticks) = (std::mem::replace(&mut self.head, next), std::mem::take(&mut self.ticks));
            self.write(head, ticks);
            for _ in 0..std::mem::take(&mut self.messages) / MESSAGES_IN_A_PLACE {
                self.run(|_| Ok(()));
            }
        }
    }

    pub fn keyframe(&mut self, keyframe: Keyframe, is_resumed: bool) {
        self.flush();
        let abridged = self.last_keyframe.as_ref().map(|earlier| keyframe.since(earlier));
        let flags = if is_resumed { flag::RESUMED } else { 0 } | if abridged.is_some() { flag::ABRIDGED } else { 0 };
        let Keyframe { server, clients } = abridged.unwrap_or_else(|| keyframe.clone());
        self.last_keyframe = Some(keyframe);
        let head = |kind| Head { flags, ..Head::new(kind, self.head.first) };
        let (server_head, clients_head) = (head(kind::SERVER), head(kind::CLIENTS));
        self.write(server_head, server);
        self.write(clients_head, clients);
    }

    /// Writes a guest's keyframe, with only the newly explored tiles. A replay must load it, because the guest may have
    /// missed packets.
    pub(super) fn knowledge(&mut self, known: Knowledge) {
        self.flush();
        let flags = flag::RESUMED | flag::ABRIDGED;
        self.write(Head { flags, ..Head::new(kind::CLIENTS, self.head.first) }, vec![known]);
    }

    pub fn end(&mut self, outcome: Outcome, ending: Option<Ending>) {
        self.flush();
        self.write(Head::new(kind::END, self.head.first), End { outcome, ending });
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
        if self.head.first == 0 { Err(SessionError::new(&self.path, Cause::Empty)) } else { Ok(()) }
    }

    fn write(&mut self, head: Head, value: impl Payload + Send + 'static) {
        self.run(move |out| out.write_all(&head.encode(&value)?));
    }

    fn run(&mut self, job: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static) {
        // Sending fails only after the writer has failed, which `close` reports.
        self.jobs.take_if(|jobs| jobs.send(Box::new(job)).is_err());
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.close().ok();
    }
}
