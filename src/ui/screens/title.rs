//! The first screen.

mod picture;

use std::path::PathBuf;

use ratatui::layout::Rect;

use super::help::Help;
use super::levels::Levels;
use super::replays::Replays;
use super::{Game, Next, Reply, Screen};
use crate::grid::Ticks;
use crate::profile::Key;
use crate::ui::app::Context;
use crate::ui::canvas::Canvas;
use crate::ui::input::Input;
use crate::ui::widgets::{Menu, Row};

const MENU_WIDTH: u16 = 34;

/// How many of the newest sessions are looked at for one to continue, as the first frame waits for it.
const RECENT: usize = 8;

#[derive(Clone)]
enum Choice {
    Continue(PathBuf),
    Levels,
    Replays,
    Help,
    Quit,
}

pub struct Title(Menu<Choice>);

impl Title {
    pub fn new(context: &mut Context) -> Self {
        let unfinished = context.folders.sessions().newest_unfinished(RECENT).map(|session| {
            let level: String = session.level_name().chars().take(14).collect();
            Row::new(Choice::Continue(session.path().to_owned()), "Continue")
                .detail(format!("{level} {}", Ticks(session.ticks())))
        });
        let always =
            [(Choice::Levels, "Levels"), (Choice::Replays, "Replays"), (Choice::Help, "Help"), (Choice::Quit, "Quit")];
        Self(Menu::new(unfinished.into_iter().chain(always.map(|(choice, label)| Row::new(choice, label))).collect()))
    }
}

impl Screen for Title {
    fn input(&mut self, input: Input, context: &mut Context) -> Next {
        match (self.0.input(input, &context.keys), input.pressed()) {
            (Some(Choice::Continue(path)), _) => Next::Push(Game::resuming(path, context)),
            (Some(Choice::Levels), _) => Next::push(Levels::new(context)),
            (Some(Choice::Replays), _) => Next::push(Replays::new(context)),
            (Some(Choice::Help), _) | (_, Some(Key::Char('?'))) => Next::push(Help),
            (Some(Choice::Quit), _) | (_, Some(Key::Char('q'))) => Next::Quit,
            _ => Next::Stay,
        }
    }

    fn resume(&mut self, _: Option<Reply>, context: &mut Context) -> Next {
        *self = Self::new(context);
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let (screen, top) = (canvas.area(), picture::draw(canvas));
        let height = self.0.height().min(screen.height.saturating_sub(top + 1));
        self.0.draw(canvas, Rect::new(screen.width.saturating_sub(MENU_WIDTH) / 2, top, MENU_WIDTH, height));
        canvas.footer(&[("↑↓", "choose"), ("enter", "select"), ("?", "help"), ("q", "quit")]);
    }
}
