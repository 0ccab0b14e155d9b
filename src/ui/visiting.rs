//! Runs the game on the terminal of a guest who has only `ssh`.
//!
//! If the connection is cut, nothing can be sent to restore that terminal. So no keyboard protocol is turned on,
//! since one would hide `~.` from `ssh` and garble the shell, and the mouse is on only when the guest wants it.
//! Colours, cursor and wrapping are restored after every frame.

use std::io::{self, ErrorKind};
use std::sync::mpsc::{Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::app::{App, Opening, Parting};
use super::context::Context;
use super::input::{Heard, KeyReader, UiEvent};
use super::membership::Membership;
use super::tty::{self, Hearing, Tty};
use crate::net::{Allowance, FarScreen, Typed, Visitor};
use crate::picture::theme::Display;

const TAKE: &str = "\x1b[?1049h\x1b7";
/// Some terminals restore the last frame's style with the main screen, so the style is reset afterwards.
const GIVE_BACK: &str = "\x1b[?1003l\x1b[?1006l\x1b[?1049l\x1b[m\x1b[?7h\x1b[?25h";
const QUESTION: &str = "\x1b[c";
/// Sent around each frame. They save and restore the cursor and style that the painter expects.
const BEFORE_FRAME: &str = "\x1b[?25l\x1b8\x1b[?7l";
const AFTER_FRAME: &str = "\x1b7\x1b[m\x1b[?7h\x1b[999H\x1b[?25h";
const MOUSE: [&str; 2] = ["\x1b[?1003l\x1b[?1006l", "\x1b[?1003h\x1b[?1006h"];

/// How long a frame waits for room on the connection before the guest counts as no longer reading.
const STALLED: Duration = Duration::from_secs(5);
/// The most time that one guest's screen may take, whatever they press.
const SHARE: u32 = 400_000;
const CUT_OFF: &str = "your connection fell silent or sent too much; come again, and your seat is still yours";

struct FarTerminal {
    screen: FarScreen,
    hearing: Hearing,
    size: Arc<Mutex<(u16, u16)>>,
    has_mouse: bool,
    work: Allowance,
    woke_at: Instant,
}

/// Runs until the guest leaves or the party ends.
pub fn serve(visitor: Visitor) {
    // Few clients send a locale, and nearly every terminal uses UTF-8.
    let variable = |name: &str| visitor.variable(name).or((name == "LANG").then(|| "C.UTF-8".to_owned()));
    let (display, (sender, listener), started) = (Display::detect(variable), KeyReader::new(), Instant::now());
    let (size, keyboard) = (Arc::new(Mutex::new(visitor.size)), visitor.keyboard);
    let mut terminal = FarTerminal {
        screen: visitor.screen,
        hearing: Hearing::new(listener),
        size: size.clone(),
        has_mouse: false,
        work: Allowance::new(SHARE, Duration::from_secs(1)),
        woke_at: started,
    };
    std::thread::Builder::new().spawn(move || pass_keys(&keyboard, &sender, &size)).ok();
    let mut app =
        App::new(Context::for_a_visitor(display), Opening::Party(Box::new(Membership::greeting(visitor.line, ""))));
    terminal
        .write(TAKE.as_bytes())
        .and_then(|()| terminal.ask())
        .and_then(|()| tty::play(&mut app, &mut terminal, started))
        .ok();
    terminal.give_back(&app.close());
}

fn pass_keys(keyboard: &Receiver<Typed>, listener: &SyncSender<Heard>, size: &Mutex<(u16, u16)>) -> Option<()> {
    loop {
        let heard = match keyboard.recv().ok()? {
            Typed::Bytes(bytes) => Heard::Bytes(bytes, Instant::now()),
            Typed::Resized(new) => {
                *size.lock().ok()? = new;
                Heard::Event(UiEvent::Resize)
            }
        };
        listener.send(heard).ok()?;
    }
}

impl FarTerminal {
    fn write(&self, bytes: &[u8]) -> io::Result<()> {
        if self.screen.show(bytes) { Ok(()) } else { Err(ErrorKind::BrokenPipe.into()) }
    }

    fn give_back(mut self, parting: &Parting) {
        let is_cut_off = !self.hearing.listener.is_open() || !self.screen.has_room();
        let is_given = !is_cut_off && self.write(GIVE_BACK.as_bytes()).is_ok();
        if is_given && self.ask().is_ok() {
            self.hearing.drain();
        }
        let why = parting.bye.map(|bye| bye.to_string()).or(is_cut_off.then(|| CUT_OFF.to_owned()));
        let why = why.map(|why| format!("Woodlands: {why}.\r\n")).unwrap_or_default();
        let last_words = [if is_given { "" } else { GIVE_BACK }, &why].concat();
        self.screen.close(last_words.into_bytes(), u32::from(is_cut_off || parting.has_failed()));
    }
}

impl Tty for FarTerminal {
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
        let had_mouse = std::mem::replace(&mut self.has_mouse, app.aims_by_mouse());
        let mouse = if had_mouse == self.has_mouse { "" } else { MOUSE[usize::from(self.has_mouse)] };
        if frame.is_empty() && mouse.is_empty() {
            return Ok(());
        }
        self.write(&[mouse.as_bytes(), BEFORE_FRAME.as_bytes(), frame, AFTER_FRAME.as_bytes()].concat())
    }

    fn ask(&mut self) -> io::Result<()> {
        self.hearing.asked += 1;
        self.write(QUESTION.as_bytes())
    }

    fn wait(&mut self, limit: Option<Duration>) -> Vec<UiEvent> {
        let rest = self.work.spend(self.woke_at.elapsed().as_micros() as usize, Instant::now());
        std::thread::sleep(rest);
        let events = self.hearing.wait(limit.map(|limit| limit.saturating_sub(rest)));
        self.woke_at = Instant::now();
        events
    }

    fn answered_at(&self) -> Instant {
        self.hearing.listener.answered_at
    }
}
