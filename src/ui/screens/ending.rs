//! The end of a game: an escape, or a death with its cause, its counter and its last seconds.

use std::path::PathBuf;
use std::time::Duration;

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::game::Honour;
use super::{Next, Outing, Screen, replays};
use crate::client::{Client, Eye};
use crate::grid::Ticks;
use crate::level::Origin;
use crate::profile::Key;
use crate::protocol::Outcome;
use crate::session::Hindsight;
use crate::ui::app::Context;
use crate::ui::bestiary;
use crate::ui::canvas::Canvas;
use crate::ui::input::Input;
use crate::ui::scene::Scene;
use crate::ui::widgets::paragraphs;

/// How long the moment of death shows before its last seconds play again.
const SHOCK: Duration = Duration::from_millis(900);

pub struct Ending {
    outing: Outing,
    /// The game as it ended.
    client: Client,
    session: Option<PathBuf>,
    honour: Option<Honour>,
    hindsight: Hindsight,
    /// The last seconds while they play, and when their next tick is due.
    rerun: Option<Hindsight>,
    next_tick: Option<Duration>,
    eye: Eye,
}

impl Ending {
    pub fn new(
        outing: Outing,
        client: Client,
        hindsight: Hindsight,
        session: Option<PathBuf>,
        honour: Option<Honour>,
        now: Duration,
    ) -> Self {
        let mut ending =
            Self { outing, client, session, honour, hindsight, rerun: None, next_tick: None, eye: Eye::default() };
        ending.eye.reveal = true;
        ending.eye.settle(&ending.client);
        ending.next_tick = (!ending.has_escaped()).then_some(now + SHOCK);
        ending
    }

    fn has_escaped(&self) -> bool {
        self.client.view().me().ending.is_some_and(|ending| ending.outcome == Outcome::Escaped)
    }

    fn next_level(&self) -> Option<Origin> {
        self.outing.origin.as_ref()?.next().filter(|_| self.has_escaped())
    }

    fn story(&self, canvas: &Canvas) -> Vec<Line<'static>> {
        let (view, palette) = (self.client.view(), canvas.palette);
        let Some(ending) = view.me().ending else { return Vec::new() };
        let (headline, advice) = match ending.killer.map(bestiary::entry) {
            Some(killer) => {
                (canvas.bold(format!("You died. {}", killer.death), palette.danger), killer.counter.as_str())
            }
            None => (canvas.bold("Escaped. The trees let you go.", palette.lantern), ""),
        };
        let tally = format!(
            "{}   {}   saved {}   score {}   seed {}",
            view.level_name(),
            view.now(),
            ending.saved,
            ending.score,
            self.outing.setup.seed
        );
        vec![
            headline.into(),
            canvas.span(tally, palette.quiet).into(),
            Line::default(),
            canvas.with_keys(advice, canvas.theme.ink(palette.text)),
        ]
    }
}

impl Screen for Ending {
    fn input(&mut self, input: Input, context: &mut Context) -> Next {
        match (input.pressed(), self.next_level(), &self.session) {
            (Some(Key::Enter), Some(next), _) => {
                Next::Replace(Outing::screen(next, None, self.outing.takes_turns, context))
            }
            (Some(Key::Enter), ..) | (Some(Key::Char('r')), Some(_), _) => self.outing.again(context),
            (Some(Key::Char('v')), _, Some(path)) => replays::watch(path, context),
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
            self.eye.settle(&self.hindsight.client);
            self.hindsight.clone()
        });
        // The last second goes at half speed: it is the one to learn from.
        let period = Ticks::ONE.duration() * if rerun.packets.len() < Ticks::PER_SECOND as usize { 2 } else { 1 };
        if rerun.step() {
            self.eye.follow(&rerun.client);
            self.eye.frame(&rerun.client, Ticks::ONE.duration());
            self.next_tick = Some(context.now + period);
        } else {
            self.eye.settle(&self.client);
            (self.rerun, self.next_tick) = (None, None);
        }
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let [map, text, _] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(7), Constraint::Length(1)]).areas(canvas.area());
        Scene::new(self.rerun.as_ref().map_or(&self.client, |rerun| &rerun.client), &self.eye).draw_map(canvas, map);
        if self.rerun.is_some() {
            let caption =
                Span::styled(" Your last seconds, with nothing hidden ", canvas.theme.banner(canvas.palette.quiet));
            canvas.line(Rect { height: 1, ..map }, 0, Line::from(caption).centered());
        }
        canvas.fill(text, canvas.palette.panel);
        paragraphs(canvas, text.inner(Margin::new(2, 1)), self.story(canvas));
        let hints = [
            Some(("enter", if self.next_level().is_some() { "next level" } else { "again" })),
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
