//! Runs a program in a pseudo-terminal and times its output. CPU and memory are read from Linux's `/proc`.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::Outcome;
use crate::kitty::Kitty;

/// A terminal's size and, for a slow one, how many bytes it reads per second.
#[derive(Clone, Copy)]
pub struct Window {
    pub cols: u16,
    pub rows: u16,
    pub rate: Option<u32>,
    /// Whether it can load the game's images.
    pub has_images: bool,
}

pub const USUAL: Window = Window { cols: 120, rows: 40, rate: None, has_images: false };

type Keyboard = Arc<Mutex<Box<dyn Write + Send>>>;

fn type_in(keyboard: &Keyboard, text: &str) -> std::io::Result<()> {
    keyboard.lock().unwrap_or_else(PoisonError::into_inner).write_all(text.as_bytes())
}

pub struct PtyProcess {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Keyboard,
    output: Receiver<(Instant, Vec<u8>)>,
    kitty: Arc<Mutex<Kitty>>,
    pub started: Instant,
    _kept: (Box<dyn MasterPty + Send>, tempfile::TempDir),
}

impl PtyProcess {
    pub fn start(program: &str, args: &[&str]) -> Outcome<Self> {
        Self::start_in(USUAL, program, args)
    }

    pub fn start_in(Window { cols, rows, rate, has_images }: Window, program: &str, args: &[&str]) -> Outcome<Self> {
        let pty =
            native_pty_system().openpty(PtySize { rows, cols, pixel_width: 10 * cols, pixel_height: 20 * rows })?;
        let home = tempfile::tempdir()?;
        let mut command = CommandBuilder::new(program);
        command.args(args);
        for name in ["HOME", "XDG_CONFIG_HOME", "WOODLANDS_HOME"] {
            command.env(name, home.path());
        }
        for (name, value) in [("TERM", "xterm-256color"), ("COLORTERM", "truecolor"), ("LC_ALL", "C.UTF-8")] {
            command.env(name, value);
        }
        for name in ["NO_COLOR", "STY", "TERM_PROGRAM", "TMUX"] {
            command.env_remove(name);
        }
        let mut reader = pty.master.try_clone_reader()?;
        let (sender, output) = mpsc::channel();
        let keyboard = Arc::new(Mutex::new(pty.master.take_writer()?));
        let replies = Arc::clone(&keyboard);
        let mut kitty = Kitty::default();
        kitty.is_remote = !has_images;
        let kitty = Arc::new(Mutex::new(kitty));
        let answerer = Arc::clone(&kitty);
        std::thread::spawn(move || {
            let mut buffer = vec![0; if rate.is_some() { 256 } else { 1 << 16 }];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                if let Some(rate) = rate {
                    std::thread::sleep(Duration::from_secs(count as u64) / rate);
                }
                sender.send((Instant::now(), buffer[..count].to_vec())).ok();
                // Answer queries as a real terminal would, once they have been read.
                let answers = answerer.lock().unwrap_or_else(PoisonError::into_inner).feed(&buffer[..count]);
                type_in(&replies, &answers).ok();
            }
        });
        let started = Instant::now();
        Ok(Self {
            child: pty.slave.spawn_command(command)?,
            keyboard,
            output,
            kitty,
            started,
            _kept: (pty.master, home),
        })
    }

    pub fn press(&self, key: &str) -> Outcome<Instant> {
        let pressed = Instant::now();
        type_in(&self.keyboard, key)?;
        Ok(pressed)
    }

    /// Waits for output that contains `text`, and returns how long after `since` it arrived.
    pub fn answer(&self, since: Instant, text: &str) -> Outcome<Duration> {
        let mut all = Vec::new();
        loop {
            let (arrived, bytes) = self.output.recv_timeout(Duration::from_secs(5))?;
            all.extend(bytes);
            if arrived > since && String::from_utf8_lossy(&all).contains(text) {
                return Ok(arrived - since);
            }
        }
    }

    pub fn drain(&self, time: Duration) -> Vec<u8> {
        let end = Instant::now() + time;
        std::iter::from_fn(|| self.output.recv_timeout(end.checked_duration_since(Instant::now())?).ok())
            .flat_map(|(_, bytes)| bytes)
            .collect()
    }

    /// Reports CPU, output and memory over a time in which no key is pressed.
    pub fn idle(&self, time: Duration) -> String {
        let before = self.cpu();
        let bytes = self.drain(time).len();
        let cpu = self.cpu().saturating_sub(before).div_duration_f64(time) * 100.0;
        format!("CPU {cpu:.2} %, {:.0} B/s, {:.1} MiB", bytes as f64 / time.as_secs_f64(), self.memory())
    }

    /// For each image that it has shown: its width and height, then its columns and rows.
    pub fn frames(&self) -> Vec<[u32; 4]> {
        self.kitty.lock().unwrap_or_else(PoisonError::into_inner).frames.clone()
    }

    /// The resident memory, in MiB.
    pub fn memory(&self) -> f64 {
        let status = std::fs::read_to_string(self.folder() + "/status").unwrap_or_default();
        let resident = |line: &str| line.strip_prefix("VmRSS:")?.trim_end_matches("kB").trim().parse::<f64>().ok();
        status.lines().find_map(resident).unwrap_or(f64::NAN) / 1024.0
    }

    pub fn signal(&self, name: &str) -> Outcome {
        let kill = format!("kill -{name} {}", self.child.process_id().ok_or("it has ended")?);
        Ok(std::process::Command::new("sh").args(["-c", &kill]).status().map(drop)?)
    }

    pub fn cpu(&self) -> Duration {
        let threads = std::fs::read_dir(self.folder() + "/task").into_iter().flatten().flatten();
        let running = |thread: std::fs::DirEntry| {
            std::fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').next()?.parse::<u64>().ok()
        };
        Duration::from_nanos(threads.filter_map(running).sum())
    }

    fn folder(&self) -> String {
        format!("/proc/{}", self.child.process_id().unwrap_or_default())
    }
}

impl Drop for PtyProcess {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
