//! The end of a game: an escape, or a death with its cause and its counter.

use ratatui::layout::{Constraint, Layout, Margin};
use ratatui::text::Line;

use super::{Next, Outing, Screen};
use crate::client::{Client, Eye};
use crate::profile::Key;
use crate::protocol::Outcome;
use crate::ui::app::Context;
use crate::ui::bestiary;
use crate::ui::canvas::Canvas;
use crate::ui::input::Input;
use crate::ui::scene::Scene;
use crate::ui::widgets::paragraphs;

pub struct Ending {
    outing: Outing,
    client: Client,
    eye: Eye,
}

impl Ending {
    pub fn new(outing: Outing, client: Client) -> Self {
        let mut eye = Eye::default();
        eye.reveal = true;
        eye.settle(&client);
        Self { outing, client, eye }
    }

    fn has_escaped(&self) -> bool {
        self.client.view().me().ending.is_some_and(|ending| ending.outcome == Outcome::Escaped)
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
        match (input.pressed(), self.outing.origin.next().filter(|_| self.has_escaped())) {
            (Some(Key::Enter), Some(next)) => Next::Replace(next.screen(context)),
            (Some(Key::Enter), _) | (Some(Key::Char('r')), Some(_)) => self.outing.again(context),
            (Some(Key::Esc), _) => Next::BACK,
            _ => Next::Stay,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let [map, text, _] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(7), Constraint::Length(1)]).areas(canvas.area());
        Scene::new(&self.client, &self.eye).draw_map(canvas, map);
        canvas.fill(text, canvas.palette.panel);
        paragraphs(canvas, text.inner(Margin::new(2, 1)), self.story(canvas));
        if self.has_escaped() && self.outing.origin.next().is_some() {
            canvas.footer(&[("enter", "next level"), ("r", "again"), ("esc", "menu")]);
        } else {
            canvas.footer(&[("enter", "again"), ("esc", "menu")]);
        }
    }

    fn interrupts_play(&self) -> bool {
        true
    }
}
