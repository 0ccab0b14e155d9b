//! The end of a game: an escape, or a death with its cause, its counter and its last seconds.

mod open_sky;
mod route;
mod tale;

use std::path::PathBuf;
use std::time::Duration;

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::{Destination, NewGame, Next, Screen};
use crate::client::{Animator, Client};
use crate::grid::Ticks;
use crate::level::Origin;
use crate::picture::canvas::Canvas;
use crate::picture::scene::Scene;
use crate::profile::Key;
use crate::session::LastSeconds;
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::paragraphs;
use open_sky::Sky;
use route::RouteMap;
pub use tale::Tale;

/// How long the moment of death shows before its last seconds play again.
const SHOCK: Duration = Duration::from_millis(900);

pub struct EndScreen {
    new_game: NewGame,
    /// The game as it ended.
    client: Client,
    session: Option<PathBuf>,
    tale: Tale,
    /// Only a run has one.
    route: Option<RouteMap>,
    last_seconds: LastSeconds,
    /// The last seconds while they play, and when their next tick is due.
    rerun: Option<LastSeconds>,
    next_tick: Option<Duration>,
    animator: Animator,
}

impl EndScreen {
    pub fn new(
        new_game: NewGame,
        client: Client,
        last_seconds: LastSeconds,
        session: Option<PathBuf>,
        tale: Tale,
        now: Duration,
    ) -> Self {
        let route = tale.is_run().then(|| RouteMap::new(&client.view(), tale.has_escaped()));
        let mut ending = Self {
            new_game,
            client,
            session,
            tale,
            route,
            last_seconds,
            rerun: None,
            next_tick: None,
            animator: Animator::default(),
        };
        ending.animator.reveal = true;
        ending.animator.settle(&ending.client);
        ending.next_tick = (!ending.has_escaped()).then_some(now + SHOCK);
        ending
    }

    fn has_escaped(&self) -> bool {
        self.tale.has_escaped()
    }

    fn next_level(&self) -> Option<Origin> {
        self.new_game.origin.as_ref()?.next().filter(|_| self.has_escaped())
    }

    /// The open sky after an escape, and the place of a death.
    fn draw_picture(&self, canvas: &mut Canvas, area: Rect) {
        if self.has_escaped() {
            let sky = if self.tale.is_run() { Sky::DAWN } else { Sky::MOONLIT };
            return sky.draw(canvas, area, self.tale.ending.saved);
        }
        Scene::new(self.rerun.as_ref().map_or(&self.client, |rerun| &rerun.client), &self.animator)
            .draw_map(canvas, area);
        if self.rerun.is_some() {
            let caption =
                Span::styled(" Your last seconds, with nothing hidden ", canvas.theme.banner(canvas.palette.quiet));
            canvas.line(Rect { height: 1, ..area }, 0, Line::from(caption).centered());
        }
    }

    /// Draws the words and the route above the footer, and gives the room that is left over them.
    fn draw_panel(&self, canvas: &mut Canvas) -> Rect {
        let (screen, fate, tally) = (canvas.area(), self.tale.fate(canvas), self.tale.tally(canvas));
        let inside = screen.inner(Margin::new(2, 0));
        let rows = |lines: &[Line]| {
            lines.iter().map(|line| line.width().div_ceil(inside.width.max(1).into()).clamp(1, 3) as u16).sum::<u16>()
        };
        let padding = u16::from(self.route.is_none() || screen.height >= 30);
        let route_rows = if self.route.is_some() { (screen.height / 6).min(9) + 2 * padding } else { 1 };
        let heights = [padding, rows(&fate), route_rows, rows(&tally), padding + 1].map(Constraint::Length);
        let [above, _, top, middle, bottom, _] =
            Layout::vertical([Constraint::Fill(1)].into_iter().chain(heights)).areas(inside);
        canvas.fill(Rect { y: above.bottom(), ..screen }, canvas.palette.panel);
        paragraphs(canvas, top, fate);
        if let Some(route) = &self.route {
            route.draw(canvas, middle.inner(Margin::new(0, padding)));
        }
        paragraphs(canvas, bottom, tally);
        Rect { height: above.height, ..screen }
    }
}

impl Screen for EndScreen {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        match (input.pressed(), self.next_level(), &self.session) {
            (Some(Key::Enter), Some(origin), _) => {
                Next::Switch(Destination::Level { origin, difficulty: None, takes_turns: self.new_game.takes_turns })
            }
            (Some(Key::Enter), ..) | (Some(Key::Char('r')), Some(_), _) => Next::Switch(self.new_game.again()),
            (Some(Key::Char('v')), _, Some(path)) => Next::Open(Destination::Replay(path.clone())),
            (Some(Key::Char(' ')), ..) if !self.has_escaped() => {
                (self.rerun, self.next_tick) = (None, Some(context.now));
                Next::Stay
            }
            (Some(Key::Esc), ..) => Next::BACK,
            _ => Next::Stay,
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
        let period = Ticks::ONE.duration() * if rerun.left() < Ticks::seconds(1) { 2 } else { 1 };
        if rerun.step() {
            self.animator.follow(&rerun.client);
            self.animator.frame(&rerun.client, Ticks::ONE.duration());
            self.next_tick = Some(context.now + period);
        } else {
            self.animator.settle(&self.client);
            (self.rerun, self.next_tick) = (None, None);
        }
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let picture = self.draw_panel(canvas);
        self.draw_picture(canvas, picture);
        let again = if self.tale.is_run() { "new run" } else { "again" };
        let hints = [
            Some(("enter", if self.next_level().is_some() { "next level" } else { again })),
            self.next_level().map(|_| ("r", "again")),
            (!self.has_escaped()).then_some(("space", "last seconds")),
            self.session.as_ref().map(|_| ("v", "replay")),
            Some(("esc", "menu")),
        ];
        canvas.footer(&hints.into_iter().flatten().collect::<Vec<_>>());
    }

    fn interrupts_play(&self) -> bool {
        true
    }
}
