//! Runs the game on the terminal of a guest who has only `ssh`.
//!
//! If the connection is cut, nothing can be sent to restore that terminal. So no keyboard protocol is turned on,
//! since one would hide `~.` from `ssh` and garble the shell, and the mouse is on only when the guest wants it.
//! Colours, cursor and wrapping are restored after every frame. Bracketed paste stays on, as it is in most shells.

use std::io::{self, ErrorKind};
use std::sync::mpsc::{Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use woodlands_output::render::theme::Display;
use woodlands_party::net::{RateLimit, RemoteScreen, SshTerminal, TerminalEvent};

use super::app::{App, ExitReport, StartScreen};
use super::context::Context;
use super::event_loop::{self, TerminalInput, Tty};
use super::input::{InputReader, RawInput, UiEvent};
use super::party_client::PartyClient;

const ENTER: &str = "\x1b[?1049h\x1b[?2004h\x1b7";
/// Some terminals restore the last frame's style with the main screen, so the style is reset afterwards.
const RESTORE: &str = "\x1b[?1003l\x1b[?1006l\x1b[?2004l\x1b[?1049l\x1b[m\x1b[?7h\x1b[?25h";
const QUERY: &str = "\x1b[c";
/// Sent around each frame. They save and restore the cursor and style that the painter expects.
const BEFORE_FRAME: &str = "\x1b[?25l\x1b8\x1b[?7l";
const AFTER_FRAME: &str = "\x1b7\x1b[m\x1b[?7h\x1b[999H\x1b[?25h";
const MOUSE: [&str; 2] = ["\x1b[?1003l\x1b[?1006l", "\x1b[?1003h\x1b[?1006h"];

/// How long a frame waits for room on the connection before the guest counts as no longer reading.
const STALLED: Duration = Duration::from_secs(5);
/// The most time that one guest's screen may take, whatever they press.
const CPU_MICROS_PER_SECOND: u32 = 400_000;
/// A spectator's time counts this many times over, so that eight of them leave the host enough for its game.
const SPECTATOR_CPU_WEIGHT: usize = 4;
const CUT_OFF: &str = "your connection fell silent or sent too much; come again, and your seat is still yours";

struct RemoteTty {
    screen: RemoteScreen,
    input: TerminalInput,
    size: Arc<Mutex<(u16, u16)>>,
    has_mouse: bool,
    cpu_limit: RateLimit,
    cpu_weight: usize,
    woke_at: Instant,
}

/// Runs until the guest leaves or the party ends.
pub fn serve(guest: SshTerminal) {
    // Few clients send a locale, and nearly every terminal uses UTF-8.
    let variable = |name: &str| guest.variable(name).or((name == "LANG").then(|| "C.UTF-8".to_owned()));
    let display = Display::detect(variable);
    let (sender, reader) = InputReader::from_channel();
    let started = Instant::now();
    let size = Arc::new(Mutex::new(guest.size));
    let keyboard = guest.keyboard;
    let mut terminal = RemoteTty {
        screen: guest.screen,
        input: TerminalInput::new(reader),
        size: size.clone(),
        has_mouse: false,
        cpu_limit: RateLimit::new(CPU_MICROS_PER_SECOND, Duration::from_secs(1)),
        cpu_weight: 1,
        woke_at: started,
    };
    std::thread::Builder::new().spawn(move || pass_keys(&keyboard, &sender, &size)).ok();
    let party_client = PartyClient::greeting(guest.line, "", guest.watches);
    let mut app = App::new(Context::for_ssh_guest(display), StartScreen::Party(Box::new(party_client)));
    // It goes on the main screen, so that it is still there after the connection has been cut.
    let way_back =
        guest.return_code.map(|code| format!("Woodlands: to get your seat back, put +{code} before the @.\r\n"));
    terminal
        .write((way_back.unwrap_or_default() + ENTER).as_bytes())
        .and_then(|()| terminal.query())
        .and_then(|()| event_loop::run(&mut app, &mut terminal, started))
        .ok();
    terminal.restore(&app.close());
}

fn pass_keys(
    keyboard: &Receiver<TerminalEvent>,
    sender: &SyncSender<RawInput>,
    size: &Mutex<(u16, u16)>,
) -> Option<()> {
    loop {
        let input = match keyboard.recv().ok()? {
            TerminalEvent::Bytes(bytes) => RawInput::Bytes(bytes, Instant::now()),
            TerminalEvent::Resized(new) => {
                *size.lock().ok()? = new;
                RawInput::Event(UiEvent::Resize)
            }
        };
        sender.send(input).ok()?;
    }
}

impl RemoteTty {
    fn write(&self, bytes: &[u8]) -> io::Result<()> {
        if self.screen.show(bytes) { Ok(()) } else { Err(ErrorKind::BrokenPipe.into()) }
    }

    fn restore(mut self, report: &ExitReport) {
        let is_cut_off = !self.input.reader.is_open() || !self.screen.has_room();
        let is_given = !is_cut_off && self.write(RESTORE.as_bytes()).is_ok();
        if is_given && self.query().is_ok() {
            self.input.drain();
        }
        let why = report.bye.map(|bye| bye.to_string()).or(is_cut_off.then(|| CUT_OFF.to_owned()));
        let why = why.map(|why| format!("Woodlands: {why}.\r\n")).unwrap_or_default();
        let last_words = [if is_given { "" } else { RESTORE }, &why].concat();
        self.screen.close(last_words.into_bytes(), u32::from(is_cut_off || report.has_failed()));
    }
}

impl Tty for RemoteTty {
    fn size(&self) -> (u16, u16) {
        self.size.lock().map_or((0, 0), |size| *size)
    }

    /// While it waits no frame is drawn, so those that a slow guest misses cost nothing.
    fn show(&mut self, frame: &[u8], app: &mut App) -> io::Result<()> {
        let began = Instant::now();
        while !self.screen.has_room() {
            if began.elapsed() > STALLED {
                return Err(ErrorKind::TimedOut.into());
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        self.woke_at += began.elapsed();
        self.cpu_weight = if app.is_spectator() { SPECTATOR_CPU_WEIGHT } else { 1 };
        let had_mouse = std::mem::replace(&mut self.has_mouse, app.aims_by_mouse());
        let mouse = if had_mouse == self.has_mouse { "" } else { MOUSE[usize::from(self.has_mouse)] };
        if frame.is_empty() && mouse.is_empty() {
            return Ok(());
        }
        self.write(&[mouse.as_bytes(), BEFORE_FRAME.as_bytes(), frame, AFTER_FRAME.as_bytes()].concat())
    }

    fn query(&mut self) -> io::Result<()> {
        self.input.queries += 1;
        self.write(QUERY.as_bytes())
    }

    fn wait(&mut self, limit: Option<Duration>) -> Vec<UiEvent> {
        let rest = self.cpu_limit.spend(self.woke_at.elapsed().as_micros() as usize * self.cpu_weight, Instant::now());
        std::thread::sleep(rest);
        let events = self.input.wait(limit.map(|limit| limit.saturating_sub(rest)));
        self.woke_at = Instant::now();
        events
    }

    fn answered_at(&self) -> Instant {
        self.input.reader.answered_at
    }
}
