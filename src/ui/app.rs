//! The stack of screens. It uses no terminal and no clock, so tests can drive it.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::context::{Context, LEAST};
use super::hosting::Hosting;
use super::input::{KeyPhase, UiEvent};
use super::leadership::Leadership;
use super::membership::Membership;
use super::screens::{
    Destination, NewGame, Next, PIXEL_FRAME, Screen, Title, Viewer, WatchedLevel, draw_too_small, open,
};
use super::widgets::toast;
use crate::host::Continued;
use crate::picture::canvas::Canvas;
use crate::picture::pixels::Easel;
use crate::protocol::{Bye, PlayerId};
use crate::session::Session;

/// How long a screen that interrupts play ignores keys, which were meant for the game.
const DEAF_FOR: Duration = Duration::from_millis(300);
/// The same input again within this time means that a key is held or the mouse is moving.
const AGAIN_WITHIN: Duration = Duration::from_millis(60);

/// What the program shows first.
pub enum Opening {
    Title,
    Play(NewGame),
    /// A game whose lantern or depth was given on the command line, and not chosen from those earned.
    Practice(NewGame),
    Watch(WatchedLevel),
    Resume(Box<Continued>),
    Host(Box<Leadership>),
    Party(Box<Membership>),
    /// Starts at the given tick, as seen by the given player (by default, the first).
    Replay(Session, u32, Option<PlayerId>),
}

/// What to print after the terminal has been restored.
pub struct Parting {
    /// A warning that the player had no time to read.
    pub warning: Option<String>,
    /// One line for each daily result, printed so that it can be copied.
    pub to_share: Vec<String>,
    /// Why the party ended, unless the player chose to leave.
    pub bye: Option<Bye>,
}

impl Parting {
    pub fn has_failed(&self) -> bool {
        self.bye.is_some_and(|why| why != Bye::HostLeft)
    }
}

pub struct App {
    context: Context,
    screens: Vec<Box<dyn Screen>>,
    watched_level: Option<WatchedLevel>,
    easel: Easel,
    deaf_until: Duration,
    /// Whether a key was pressed since the top screen changed. Earlier repeats were meant for the previous screen.
    has_heard_a_press: bool,
    last_input: Option<(UiEvent, Duration)>,
    is_stale: bool,
    /// When a delayed redraw is due.
    stale_at: Option<Duration>,
}

impl App {
    pub fn new(mut context: Context, opening: Opening) -> Self {
        let mut watched_level = None;
        context.has_title = !matches!(opening, Opening::Host(_) | Opening::Party(_));
        let first: Box<dyn Screen> = match opening {
            Opening::Watch(watched) => {
                watched_level.insert(watched).look(&mut context).unwrap_or_else(|| Box::new(Title::new(&mut context)))
            }
            Opening::Title => Box::new(Title::new(&mut context)),
            Opening::Play(new_game) => open(Destination::Game(new_game), &mut context),
            Opening::Practice(new_game) => open(Destination::Practice(new_game), &mut context),
            Opening::Resume(continued) => open(Destination::Hosted(continued), &mut context),
            Opening::Host(leadership) => open(Destination::Leading(leadership), &mut context),
            Opening::Party(membership) => open(Destination::Party(membership), &mut context),
            Opening::Replay(session, at, player) => Viewer::open_as(player, &session, at, &mut context),
        };
        let screens = vec![first];
        let (easel, deaf_until) = (Easel::default(), Duration::ZERO);
        Self {
            context,
            screens,
            watched_level,
            easel,
            deaf_until,
            has_heard_a_press: false,
            last_input: None,
            is_stale: true,
            stale_at: None,
        }
    }

    /// Closes every screen, which saves any game.
    pub fn close(&mut self) -> Parting {
        self.follow(Next::Quit);
        self.context.end_game();
        self.context.leave_party();
        let warning = self.context.warning.take().map(|(warning, _)| warning);
        Parting { warning, to_share: std::mem::take(&mut self.context.to_share), bye: self.context.bye }
    }

    pub fn is_running(&self) -> bool {
        !self.screens.is_empty()
    }

    pub fn has_pixels(&self) -> bool {
        self.context.theme().has_pixels
    }

    pub fn aims_by_mouse(&self) -> bool {
        self.context.settings.mouse
    }

    pub fn take_copied(&mut self) -> Option<String> {
        self.context.to_copy.take()
    }

    /// A host may not be suspended, because that would stop everyone's game.
    pub fn may_be_suspended(&self) -> bool {
        self.context.leadership.is_none()
    }

    pub fn input(&mut self, input: UiEvent, now: Duration) {
        self.context.now = now;
        let phase = if let UiEvent::Key(stroke) = input { Some(stroke.phase) } else { None };
        self.context.has_key_state |= input == UiEvent::KeyState || phase.is_some_and(|phase| phase != KeyPhase::Press);
        self.has_heard_a_press |= phase == Some(KeyPhase::Press);
        if !matches!(input, UiEvent::KeyState | UiEvent::Answer) {
            self.ask_for_a_frame(input, now);
        }
        match input {
            UiEvent::Quit => self.follow(Next::Quit),
            UiEvent::FocusLost | UiEvent::Suspend => self.on_top(|screen, context| screen.interrupt(context)),
            UiEvent::Resize | UiEvent::KeyState | UiEvent::Answer => {}
            _ if input.is_repeat() && !self.has_heard_a_press => {}
            _ if now < self.deaf_until || self.is_cramped() => {}
            _ => self.on_top(|screen, context| screen.input(input, context)),
        }
    }

    /// Lets time pass. True if the picture may have changed.
    pub fn update(&mut self, now: Duration, screen: Rect) -> bool {
        (self.context.now, self.context.screen) = (now, screen);
        if let Some(reloaded) =
            self.watched_level.as_mut().and_then(|watched_level| watched_level.look(&mut self.context))
        {
            self.follow(Next::Quit);
            self.follow(Next::Push(reloaded));
        }
        self.context.drive_host();
        if self.is_cramped() {
            self.on_top(|screen, context| screen.interrupt(context));
        }
        for index in 0..self.screens.len() {
            if self.due_at(index).is_some_and(|time| time <= now) {
                self.wake(index);
            }
        }
        self.is_stale |= self.context.warning.take_if(|(_, until)| *until <= now).is_some();
        self.is_stale |= self.stale_at.take_if(|at| self.is_stale || *at <= now).is_some();
        std::mem::take(&mut self.is_stale) && self.is_running()
    }

    /// When `update` next has something to do.
    pub fn wake_at(&self) -> Option<Duration> {
        (0..self.screens.len())
            .filter_map(|index| self.due_at(index))
            .chain(self.watched_level.as_ref().map(WatchedLevel::wake_at))
            .chain(self.context.hosting.as_ref().and_then(Hosting::wake_at))
            .chain(self.context.warning.as_ref().map(|&(_, until)| until))
            .chain(self.stale_at)
            .min()
    }

    pub fn draw(&mut self, frame: &mut Buffer) {
        let (theme, lowest) = (self.context.theme(), self.lowest_shown());
        let mut canvas = Canvas::new(frame, theme, &self.context.keys, &mut self.easel);
        if is_too_small(canvas.area()) {
            draw_too_small(&mut canvas);
        } else {
            for screen in &mut self.screens[lowest..] {
                screen.draw(&mut canvas, &self.context);
            }
            if let Some((warning, _)) = &self.context.warning {
                toast(&mut canvas, warning);
            }
        }
        theme.finish(frame);
    }

    /// Puts any screen on top.
    #[cfg(test)]
    pub(super) fn cover(&mut self, screen: impl Screen + 'static) {
        self.follow(Next::push(screen));
    }

    fn lowest_shown(&self) -> usize {
        self.screens.iter().rposition(|screen| !screen.is_overlay()).unwrap_or(0)
    }

    fn due_at(&self, index: usize) -> Option<Duration> {
        let is_on_top = index + 1 == self.screens.len() && !self.is_cramped();
        self.screens.get(index).filter(|screen| is_on_top || screen.runs_when_covered())?.wake_at()
    }

    /// Updates a screen. If a covered screen navigates, the screens above it are closed first.
    fn wake(&mut self, index: usize) {
        let next = self.screens[index].update(&mut self.context);
        self.is_stale |= index >= self.lowest_shown() && self.screens[index].has_changed();
        while !matches!(next, Next::Stay) && self.screens.len() > index + 1 {
            self.pop();
        }
        self.follow(next);
    }

    fn ask_for_a_frame(&mut self, input: UiEvent, now: Duration) {
        let is_again = self.last_input.replace((input, now)).is_some_and(|(last, at)| {
            now < at + AGAIN_WITHIN
                && (last == input || matches!((last, input), (UiEvent::Point(_), UiEvent::Point(_))))
        });
        if is_again && self.has_pixels() {
            // An extra pixel frame is expensive, and the next tick's frame will show the change.
            self.stale_at.get_or_insert(now + PIXEL_FRAME);
        } else {
            self.is_stale = true;
        }
    }

    fn is_cramped(&self) -> bool {
        is_too_small(self.context.screen)
    }

    fn on_top(&mut self, act: impl FnOnce(&mut dyn Screen, &mut Context) -> Next) {
        if let Some(screen) = self.screens.last_mut() {
            let next = act(screen.as_mut(), &mut self.context);
            self.follow(next);
        }
    }

    fn follow(&mut self, next: Next) {
        if !matches!(next, Next::Stay) {
            (self.is_stale, self.has_heard_a_press) = (true, false);
        }
        match next {
            Next::Stay => {}
            Next::Push(screen) => self.push(screen),
            Next::Replace(screen) => {
                self.pop();
                self.push(screen);
            }
            Next::Open(destination) => {
                let screen = open(destination, &mut self.context);
                self.push(screen);
            }
            Next::Switch(destination) => {
                let screen = open(destination, &mut self.context);
                self.follow(Next::Replace(screen));
            }
            Next::Back(reply) => {
                self.pop();
                if self.screens.is_empty() && self.context.has_title {
                    // Leaving a watched level for the menus ends the watch.
                    self.watched_level = None;
                    self.screens.push(Box::new(Title::new(&mut self.context)));
                }
                self.on_top(|screen, context| screen.resume(reply, context));
            }
            Next::Quit => {
                while !self.screens.is_empty() {
                    self.pop();
                }
            }
        }
    }

    /// Closing a game's screen drops its connection. The host is then driven, so that it saves if nobody is left.
    fn pop(&mut self) {
        self.screens.pop();
        self.context.drive_host();
    }

    fn push(&mut self, screen: Box<dyn Screen>) {
        if screen.interrupts_play() {
            self.deaf_until = self.context.now + DEAF_FOR;
        }
        self.screens.push(screen);
    }
}

fn is_too_small(screen: Rect) -> bool {
    screen.width < LEAST.0 || screen.height < LEAST.1
}
