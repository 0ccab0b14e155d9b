//! The stack of screens. It uses no terminal and no clock, so tests can drive it.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use woodlands_game::protocol::{Bye, PlayerId};
use woodlands_host::host::ResumedGame;
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::raster::RasterRenderer;
use woodlands_output::render::{FrameCost, ImageLayer, renderer_for};
use woodlands_party::party::{ToParty, personal_name};
use woodlands_party::profile::Picture;
use woodlands_session::session::Session;

use super::context::{Context, MIN_SCREEN_SIZE};
use super::input::{KeyPhase, UiEvent};
use super::local_game::LocalGame;
use super::party_client::PartyClient;
use super::party_host::PartyHost;
use super::screens::{
    Destination, EditorScreen, JoinScreen, LevelWatcher, NewGame, Next, ReplayViewer, Screen, TitleScreen,
    draw_too_small, open,
};
use super::text_prompt::{Prompt, PromptKind, PromptOutcome};
use super::widgets::toast;

/// How long a screen that interrupts play ignores keys, which were meant for the game.
const IGNORE_KEYS_FOR: Duration = Duration::from_millis(300);
/// The same input again within this time means that a key is held or the mouse is moving.
const REPEAT_WINDOW: Duration = Duration::from_millis(60);

/// What the program shows first.
pub enum StartScreen {
    Title,
    Play(NewGame),
    /// A game whose lantern or depth was given on the command line, and not chosen from those earned.
    Practice(NewGame),
    Race(NewGame),
    Watch(LevelWatcher),
    Edit(Box<EditorScreen>),
    Resume(Box<ResumedGame>),
    Host(Box<PartyHost>),
    Party(Box<PartyClient>),
    /// Asks for an invite, and joins under this name if one is given.
    Join {
        name: Option<String>,
        watches: bool,
    },
    /// Starts at the given tick, as seen by the given player (by default, the first).
    Replay(Session, u32, Option<PlayerId>),
}

/// What to print after the terminal has been restored.
pub struct ExitReport {
    /// A warning that the player had no time to read.
    pub warning: Option<String>,
    /// One line for each daily result, printed so that it can be copied.
    pub to_share: Vec<String>,
    /// Why the party ended, unless the player chose to leave.
    pub bye: Option<Bye>,
}

impl ExitReport {
    pub fn has_failed(&self) -> bool {
        self.bye.is_some_and(|why| !matches!(why, Bye::HostLeft | Bye::HostLeftUnsaved))
    }
}

pub struct App {
    context: Context,
    screens: Vec<Box<dyn Screen>>,
    prompt: Prompt,
    watched_level: Option<LevelWatcher>,
    pixel_renderer: RasterRenderer,
    ignore_keys_until: Duration,
    /// Whether a key was pressed since the top screen changed. Earlier repeats were meant for the previous screen.
    has_seen_press: bool,
    last_input: Option<(UiEvent, Duration)>,
    needs_redraw: bool,
    /// When a delayed redraw is due.
    redraw_at: Option<Duration>,
}

impl App {
    pub fn new(mut context: Context, start_screen: StartScreen) -> Self {
        let mut watched_level = None;
        context.has_title = !matches!(
            start_screen,
            StartScreen::Host(_) | StartScreen::Party(_) | StartScreen::Join { .. } | StartScreen::Edit(_)
        );
        let first: Box<dyn Screen> = match start_screen {
            StartScreen::Watch(watched) => watched_level
                .insert(watched)
                .poll(&mut context)
                .unwrap_or_else(|| Box::new(TitleScreen::new(&mut context))),
            StartScreen::Edit(editor) => editor,
            StartScreen::Title => Box::new(TitleScreen::new(&mut context)),
            StartScreen::Play(new_game) => open(Destination::Game(new_game), &mut context),
            StartScreen::Practice(new_game) => open(Destination::Practice(new_game), &mut context),
            StartScreen::Race(race) => open(Destination::Race(race), &mut context),
            StartScreen::Resume(resumed) => open(Destination::Continued(resumed), &mut context),
            StartScreen::Host(party_host) => open(Destination::OwnParty(party_host), &mut context),
            StartScreen::Party(party_client) => open(Destination::JoinedParty(party_client), &mut context),
            StartScreen::Join { name, watches } => Box::new(JoinScreen::new(name).watching(watches)),
            StartScreen::Replay(session, at, player) => ReplayViewer::open_as(player, &session, at, &mut context),
        };
        let screens = vec![first];
        let pixel_renderer = RasterRenderer::default();
        Self {
            context,
            screens,
            prompt: Prompt::default(),
            watched_level,
            pixel_renderer,
            ignore_keys_until: Duration::ZERO,
            has_seen_press: false,
            last_input: None,
            needs_redraw: true,
            redraw_at: None,
        }
    }

    /// Closes every screen, which saves any game.
    pub fn close(&mut self) -> ExitReport {
        self.navigate(Next::Quit);
        self.context.end_game();
        self.context.leave_party();
        if let Some(news) = self.context.clip_exporter.cancel() {
            self.context.warn(news);
        }
        let warning = self.context.outbox.warning.take().map(|(warning, _)| warning);
        ExitReport {
            warning,
            to_share: std::mem::take(&mut self.context.outbox.to_share),
            bye: self.context.outbox.bye,
        }
    }

    pub fn is_running(&self) -> bool {
        !self.screens.is_empty()
    }

    pub fn picture(&self) -> Picture {
        self.context.theme().picture
    }

    /// Says whether the terminal can show the image picture.
    pub fn set_has_images(&mut self, has_images: bool) {
        self.needs_redraw |= std::mem::replace(&mut self.context.display.has_images, has_images) != has_images;
    }

    pub fn aims_by_mouse(&self) -> bool {
        self.context.settings.mouse
    }

    pub fn is_spectator(&self) -> bool {
        self.context.party.client.as_ref().is_some_and(PartyClient::is_spectator)
    }

    pub fn take_copied(&mut self) -> Option<String> {
        self.context.outbox.to_copy.take()
    }

    /// A host may not be suspended, because that would stop everyone's game.
    pub fn may_be_suspended(&self) -> bool {
        self.context.party.host.is_none()
    }

    pub fn input(&mut self, input: UiEvent, now: Duration) {
        self.context.now = now;
        let phase = if let UiEvent::Key(stroke) = input { Some(stroke.phase) } else { None };
        self.context.reports_releases |=
            input == UiEvent::ReleasesReported || phase.is_some_and(|phase| phase != KeyPhase::Press);
        self.has_seen_press |= phase == Some(KeyPhase::Press);
        if !input.is_reply() {
            self.request_frame(input, now);
        }
        match input {
            UiEvent::Quit => self.navigate(Next::Quit),
            UiEvent::FocusLost | UiEvent::Suspend => {
                self.with_top_screen(|screen, context| screen.interrupt(context));
                if input == UiEvent::Suspend && self.may_be_suspended() {
                    self.context.speaker.release();
                }
            }
            UiEvent::Resize | UiEvent::ReleasesReported | UiEvent::DeviceAttributes | UiEvent::Image(_) => {}
            _ => match self.prompt.input(input, now) {
                PromptOutcome::Ignored => self.pass_to_top_screen(input),
                // The repeats of a key that closes the prompt are not meant for the screen.
                PromptOutcome::Used => self.has_seen_press = false,
                PromptOutcome::Entered(kind, text) => {
                    self.has_seen_press = false;
                    self.submit(kind, text);
                }
            },
        }
    }

    fn pass_to_top_screen(&mut self, input: UiEvent) {
        let is_stale_repeat = input.is_repeat() && !self.has_seen_press;
        if !is_stale_repeat && self.context.now >= self.ignore_keys_until && !self.is_window_too_small() {
            self.with_top_screen(|screen, context| screen.input(input, context));
        }
    }

    fn submit(&mut self, kind: PromptKind, text: String) {
        let context = &mut self.context;
        match kind {
            _ if text.is_empty() => {}
            PromptKind::Chat => {
                if !self.screens.iter_mut().rev().any(|screen| screen.say(&text, context)) {
                    context.warn("The party is over, so your line was not sent.".to_owned());
                }
            }
            PromptKind::Name => {
                // A name that only this party refuses is still kept for the next.
                if let Ok(name) = personal_name(&text) {
                    context.change_settings(|settings| settings.name.clone_from(&name));
                }
                context.party.send(ToParty::Rename(text));
            }
        }
    }

    /// Lets time pass. True if the picture may have changed.
    pub fn update(&mut self, now: Duration, screen: Rect) -> bool {
        self.context.now = now;
        self.context.screen = screen;
        if let Some(reloaded) =
            self.watched_level.as_mut().and_then(|watched_level| watched_level.poll(&mut self.context))
        {
            self.navigate(Next::Quit);
            self.navigate(Next::Push(reloaded));
        }
        self.context.drive_host();
        if self.context.clip_exporter.wake_at().is_some_and(|time| time <= now) {
            self.needs_redraw = true;
            if let Some(news) = self.context.clip_exporter.poll(now) {
                self.context.warn(news);
            }
        }
        if self.is_window_too_small() {
            self.with_top_screen(|screen, context| screen.interrupt(context));
        }
        for index in 0..self.screens.len() {
            if self.due_at(index).is_some_and(|time| time <= now) {
                self.wake(index);
            }
        }
        self.needs_redraw |= self.context.outbox.warning.take_if(|(_, until)| *until <= now).is_some();
        self.needs_redraw |= self.redraw_at.take_if(|at| self.needs_redraw || *at <= now).is_some();
        std::mem::take(&mut self.needs_redraw) && self.is_running()
    }

    /// When `update` next has something to do.
    pub fn wake_at(&self) -> Option<Duration> {
        (0..self.screens.len())
            .filter_map(|index| self.due_at(index))
            .chain(self.watched_level.as_ref().map(LevelWatcher::wake_at))
            .chain(self.context.local_game.as_ref().and_then(LocalGame::wake_at))
            .chain(self.context.outbox.warning.as_ref().map(|&(_, until)| until))
            .chain(self.context.clip_exporter.wake_at())
            .chain(self.redraw_at)
            .min()
    }

    pub fn draw(&mut self, frame: &mut Buffer) {
        self.draw_layers(frame, None);
    }

    /// Draws the pictures into `image`, if there is one, and all else into `frame`.
    pub fn draw_layers(&mut self, frame: &mut Buffer, image: Option<&mut ImageLayer>) {
        let theme = self.context.theme();
        let lowest = self.lowest_visible();
        let mut canvas = Canvas::new(frame, theme, &self.context.keys, &mut self.pixel_renderer);
        if let Some(image) = image {
            canvas = canvas.with_image(image);
        }
        if is_too_small(canvas.area()) {
            draw_too_small(&mut canvas);
        } else {
            for screen in &mut self.screens[lowest..] {
                screen.draw(&mut canvas, &self.context);
            }
            self.context.clip_exporter.draw(&mut canvas);
            self.prompt.draw(&mut canvas);
            if let Some((warning, _)) = &self.context.outbox.warning {
                toast(&mut canvas, warning);
            }
        }
        theme.finish(frame);
        if std::mem::take(&mut self.pixel_renderer.owes_frame) {
            self.redraw_at = Some(self.context.now);
        }
    }

    #[cfg(test)]
    pub(super) fn export_clips_as(&mut self, format: woodlands_output::export::Format) {
        self.context.clip_exporter.format = format;
    }

    /// Puts any screen on top.
    #[cfg(test)]
    pub(super) fn push_screen(&mut self, screen: impl Screen + 'static) {
        self.navigate(Next::push(screen));
    }

    fn lowest_visible(&self) -> usize {
        self.screens.iter().rposition(|screen| !screen.is_overlay()).unwrap_or(0)
    }

    fn due_at(&self, index: usize) -> Option<Duration> {
        let is_on_top = index + 1 == self.screens.len() && !self.is_window_too_small();
        self.screens.get(index).filter(|screen| is_on_top || screen.runs_when_covered())?.wake_at()
    }

    /// Updates a screen. If a covered screen navigates, the screens above it are closed first.
    fn wake(&mut self, index: usize) {
        let next = self.screens[index].update(&mut self.context);
        self.needs_redraw |= index >= self.lowest_visible() && self.screens[index].has_changed();
        while !matches!(next, Next::Stay) && self.screens.len() > index + 1 {
            self.pop();
        }
        self.navigate(next);
    }

    fn request_frame(&mut self, input: UiEvent, now: Duration) {
        let is_again = self.last_input.replace((input, now)).is_some_and(|(last, at)| {
            now < at + REPEAT_WINDOW
                && (last == input || matches!((last, input), (UiEvent::MouseMove(_), UiEvent::MouseMove(_))))
        });
        let features = renderer_for(self.context.theme()).features();
        if is_again && features.frame_cost == FrameCost::Expensive {
            // The next tick's frame will show the change.
            self.redraw_at.get_or_insert(now + features.frame_time);
        } else {
            self.needs_redraw = true;
        }
    }

    fn is_window_too_small(&self) -> bool {
        is_too_small(self.context.screen)
    }

    fn with_top_screen(&mut self, act: impl FnOnce(&mut dyn Screen, &mut Context) -> Next) {
        if let Some(screen) = self.screens.last_mut() {
            let next = act(screen.as_mut(), &mut self.context);
            self.navigate(next);
        }
    }

    fn navigate(&mut self, next: Next) {
        if !matches!(next, Next::Stay) {
            self.needs_redraw = true;
            self.has_seen_press = false;
        }
        match next {
            Next::Stay | Next::Uncover => {}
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
                self.navigate(Next::Replace(screen));
            }
            Next::Prompt(kind) => self.prompt.open(kind),
            Next::Back(reply) => {
                self.pop();
                if self.screens.is_empty() && self.context.has_title {
                    // Leaving a watched level for the menus ends the watch.
                    self.watched_level = None;
                    self.screens.push(Box::new(TitleScreen::new(&mut self.context)));
                }
                self.with_top_screen(|screen, context| screen.resume(reply, context));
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
            self.ignore_keys_until = self.context.now + IGNORE_KEYS_FOR;
        }
        self.screens.push(screen);
    }
}

fn is_too_small(screen: Rect) -> bool {
    screen.width < MIN_SCREEN_SIZE.0 || screen.height < MIN_SCREEN_SIZE.1
}
