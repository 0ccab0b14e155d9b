//! The end screen: a picture of the escape or a replay of the death, above a summary of the game.

mod progress_gains;
mod summary;

use std::path::PathBuf;
use std::time::Duration;

pub use progress_gains::ProgressGains;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use summary::Summary;
use woodlands_core::grid::Ticks;
use woodlands_core::level::{Look, Origin};
use woodlands_game::client::{Animator, Client};
use woodlands_output::audio::Tune;
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::menu_pictures::{Escape, EscapeSky};
use woodlands_output::render::scene::CloseUp;
use woodlands_output::render::{GameFrame, Page, renderer_for};
use woodlands_party::profile::{Awards, Key};
use woodlands_session::session::InstantReplay;

use super::book::BookScreen;
use super::route_review::RouteReviewScreen;
use super::{Destination, NewGame, Next, Screen};
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::local_game::ClosedGame;
use crate::ui::widgets::{Reader, ReaderRequest, paragraphs};

/// How long the moment of death shows, after its close-up, before its last seconds play again.
const PAUSE_BEFORE_RERUN: Duration = Duration::from_millis(900);

pub struct EndScreen {
    /// `None` in a party, whose end screen leads back to the lobby.
    solo: Option<ClosedGame>,
    /// The game as it ended.
    client: Client,
    awards: Awards,
    pub gains: ProgressGains,
    /// The game's session, if it is on this player's computer. An `ssh` guest and a spectator have none.
    pub session: Option<PathBuf>,
    /// Whether the page of sums shows in place of the first.
    shows_sums: bool,
    last_seconds: InstantReplay,
    /// The last seconds while they play, and when their next tick is due.
    rerun: Option<InstantReplay>,
    next_tick: Option<Duration>,
    animator: Animator,
    /// A long outro, until it is closed.
    outro: Option<Reader>,
}

impl EndScreen {
    pub fn new(
        client: Client,
        last_seconds: InstantReplay,
        awards: Awards,
        solo: Option<ClosedGame>,
        now: Duration,
    ) -> Self {
        let mut animator = Animator::default();
        animator.reveal = true;
        animator.settle(&client);
        let mut screen = Self {
            session: solo.as_ref().and_then(|game| game.session.clone()),
            solo,
            client,
            awards,
            gains: ProgressGains::default(),
            shows_sums: false,
            last_seconds,
            rerun: None,
            next_tick: None,
            animator,
            outro: None,
        };
        screen.outro = screen.long_outro();
        screen.next_tick = (!screen.has_escaped()).then_some(now + CloseUp::LENGTH.duration() + PAUSE_BEFORE_RERUN);
        screen
    }

    pub fn tune(&self) -> Tune {
        if self.has_escaped() { Tune::Escape } else { Tune::Death }
    }

    pub fn line_to_share(&self) -> Option<String> {
        self.summary().line_to_share()
    }

    fn long_outro(&self) -> Option<Reader> {
        Page::outro(&self.client.view()).filter(|outro| !outro.is_short()).map(Reader::new)
    }

    fn summary(&self) -> Summary<'_> {
        let view = self.client.view();
        let solo = self.solo.as_ref().map(|game| &game.info).zip(view.me().ending.filter(|_| !view.options().is_party));
        Summary { view, awards: &self.awards, solo, seed: self.client.result().map(|result| result.seed) }
    }

    /// `None` in a party.
    fn origin(&self) -> Option<&Origin> {
        self.solo.as_ref()?.info.origin.as_ref()
    }

    fn has_map(&self) -> bool {
        self.client.view().options().has_legs
    }

    fn has_escaped(&self) -> bool {
        self.summary().has_escaped()
    }

    /// A guest is not told where a level came from, but a run leads through other woods to the dawn.
    fn is_run(&self) -> bool {
        let is_dawn = |region: Option<(_, Look)>| region.is_some_and(|(_, look)| look == Look::Dawn);
        let regions = || self.client.view().regions();
        if self.solo.is_some() {
            return self.origin().is_some_and(Origin::is_generated);
        }
        is_dawn(regions().last()) && !is_dawn(regions().next())
    }

    /// Whether a player who was alone played a night, whose seed they can play again.
    fn is_own_night(&self) -> bool {
        self.origin().is_some_and(Origin::is_night)
    }

    fn next_level(&self) -> Option<Origin> {
        self.solo.as_ref()?.next.clone().filter(|_| self.has_escaped())
    }

    /// Where a key leads a player who was alone.
    fn next_for_key(&self, key: Key) -> Option<Next> {
        let game = self.solo.as_ref()?;
        let new_game = NewGame::like(game);
        Some(match (key, self.next_level()) {
            (Key::Enter, Some(origin)) => {
                Next::Switch(Destination::Level { origin, difficulty: None, takes_turns: new_game.takes_turns })
            }
            (Key::Enter, ..) | (Key::Char('r'), Some(_)) => Next::Switch(new_game.again()),
            // Practice stays practice, because its secrets may have been revealed.
            (Key::Char('r'), ..) if self.is_own_night() && self.awards.is_practice => {
                Next::Switch(Destination::Practice(new_game))
            }
            (Key::Char('r'), ..) if self.is_own_night() => Next::Switch(Destination::Game(new_game)),
            _ => return None,
        })
    }

    fn open_session(&self, destination: impl FnOnce(PathBuf) -> Destination) -> Next {
        self.session.clone().map(destination).map_or(Next::Stay, Next::Open)
    }

    /// The open sky after an escape, and the place of a death.
    fn draw_picture(&self, canvas: &mut Canvas, area: Rect) {
        if self.has_escaped() {
            let sky = match self.client.view().me().ending {
                Some(ending) if ending.is_secret => EscapeSky::Kneeling,
                _ if self.is_run() => EscapeSky::Dawn,
                _ => EscapeSky::Moonlit,
            };
            let summary = self.summary();
            let escape = Escape { sky, saved: summary.saved(), party: &summary.survivors(canvas.palette) };
            return renderer_for(canvas.theme).draw_escaped(canvas, area, escape);
        }
        GameFrame::new(self.rerun.as_ref().map_or(&self.client, |rerun| &rerun.client), &self.animator)
            .draw_map(canvas, area);
        if self.rerun.is_some() {
            let caption =
                Span::styled(" Your last seconds, with nothing hidden ", canvas.theme.banner(canvas.palette.quiet));
            canvas.line(Rect { height: 1, ..area }, 0, Line::from(caption).centered());
        }
    }

    /// The one key that leads to another night.
    fn invitation(&self, canvas: &Canvas) -> Vec<Line<'static>> {
        if !self.is_own_night() {
            return Vec::new();
        }
        let palette = canvas.palette;
        let (what, why) = if self.has_escaped() {
            ("Go back in.", "Not everyone is out.")
        } else {
            ("Wake by the first fire.", "Your lantern lies where you fell.")
        };
        let key = vec![canvas.bold("enter  ", palette.key), canvas.bold(what, palette.lantern)];
        let line = key.into_iter().chain([canvas.span(format!(" {why}"), palette.quiet)]).collect();
        vec![Line::default(), line]
    }

    /// Draws the words above the footer, and gives the room that is left over them.
    fn draw_panel(&self, canvas: &mut Canvas) -> Rect {
        let screen = canvas.area();
        let inside = canvas.area().inner(Margin::new(2, 0));
        let summary = self.summary();
        let mut headline = summary.headline(canvas, inside.width);
        let details = if self.shows_sums {
            headline.truncate(1);
            summary.sums(canvas, inside.width.into())
        } else {
            let mut lines = summary.details(canvas, inside.width.into(), &self.gains);
            lines.extend(self.invitation(canvas));
            lines
        };
        let rows = |lines: &[Line]| {
            lines.iter().map(|line| line.width().div_ceil(inside.width.max(1).into()).clamp(1, 3) as u16).sum::<u16>()
        };
        let padding = u16::from(!summary.has_scorecard() || screen.height >= 30);
        let heights = [padding, rows(&headline), 1, rows(&details), padding + 1].map(Constraint::Length);
        let [above, _, top, _, bottom, _] =
            Layout::vertical([Constraint::Fill(1)].into_iter().chain(heights)).areas(inside);
        canvas.fill(Rect { y: above.bottom(), ..screen }, canvas.palette.panel);
        paragraphs(canvas, top, headline);
        paragraphs(canvas, bottom, details);
        Rect { height: above.height, ..screen }
    }
}

impl Screen for EndScreen {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        if let Some(outro) = &mut self.outro {
            if matches!(outro.input(input, &context.keys), ReaderRequest::Close) {
                self.outro = None;
            }
            return Next::Stay;
        }
        match input.pressed() {
            Some(Key::Char('o')) => {
                self.outro = self.long_outro();
                Next::Stay
            }
            Some(Key::Char(' ')) if !self.has_escaped() => {
                self.rerun = None;
                self.next_tick = Some(context.now);
                Next::Stay
            }
            Some(Key::Tab) => {
                self.shows_sums = !self.shows_sums;
                Next::Stay
            }
            Some(Key::Char('b')) if self.gains.has_pages() => Next::push(BookScreen::new(context)),
            Some(Key::Char('m')) if self.has_map() => Next::push(RouteReviewScreen::new(self.client.clone())),
            Some(Key::Char('c')) => self.open_session(|path| Destination::BestMoment(path, self.client.you())),
            Some(Key::Char('v')) => self.open_session(Destination::Replay),
            Some(Key::Esc) => Next::BACK,
            Some(Key::Enter) if self.solo.is_none() => Next::BACK,
            key => key.and_then(|key| self.next_for_key(key)).unwrap_or(Next::Stay),
        }
    }

    fn wake_at(&self) -> Option<Duration> {
        self.next_tick
    }

    fn update(&mut self, context: &mut Context) -> Next {
        let rerun = self.rerun.get_or_insert_with(|| {
            self.animator.settle(&self.last_seconds.client);
            self.last_seconds.clone()
        });
        // The last second goes at half speed: it is the one to learn from.
        let period = Ticks::ONE.duration() * if rerun.remaining() < Ticks::seconds(1) { 2 } else { 1 };
        if rerun.step() {
            self.animator.follow(&rerun.client);
            self.animator.frame(&rerun.client, Ticks::ONE.duration());
            self.next_tick = Some(context.now + period);
        } else {
            self.animator.settle(&self.client);
            self.rerun = None;
            self.next_tick = None;
        }
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        if self.outro.is_some() {
            self.draw_picture(canvas, canvas.area());
        }
        if let Some(outro) = &mut self.outro {
            return outro.draw_dialog(canvas, &[]);
        }
        let picture = self.draw_panel(canvas);
        self.draw_picture(canvas, picture);
        let again = match (&self.solo, self.is_run()) {
            (None, _) => "back to the lobby",
            (_, true) => "new night",
            (_, false) => "again",
        };
        // The smallest screen has no room for every key, so a night's are shared between its two pages.
        let is_invited = self.is_own_night() && !self.shows_sums;
        let onward = self.next_level().map_or(again, |next| if next.is_night() { "the night" } else { "next level" });
        let hints = [
            (!is_invited).then_some(("enter", onward)),
            Some(("tab", if self.shows_sums { "back" } else { "score" })),
            (self.gains.has_pages() && !self.shows_sums).then_some(("b", "book")),
            self.next_level().map(|_| ("r", "again")),
            (self.is_own_night() && self.shows_sums).then_some(("r", "same seed")),
            self.long_outro().map(|_| ("o", "last words")),
            self.has_map().then_some(("m", "map")),
            (!self.has_escaped() && !self.shows_sums).then_some(("space", "last seconds")),
            self.session.as_ref().map(|_| ("c", "best moment")),
            self.session.as_ref().map(|_| ("v", "replay")),
            self.solo.as_ref().map(|_| ("esc", "menu")),
        ];
        canvas.footer(&hints.into_iter().flatten().collect::<Vec<_>>());
    }

    fn interrupts_play(&self) -> bool {
        true
    }
}
