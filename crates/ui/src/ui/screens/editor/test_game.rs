//! A game that is played from the editor. It is not recorded, counts for nothing, and always leads back.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use woodlands_core::level::Origin;
use woodlands_game::server::Setup;
use woodlands_host::host::{Host, ResumedGame};
use woodlands_output::render::canvas::Canvas;
use woodlands_party::profile::Key;
use woodlands_session::session::SessionInfo;

use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::local_game::LocalGame;
use crate::ui::screens::play::PlayScreen;
use crate::ui::screens::{Next, Reply, Screen};

/// It stands in front of the play screen, and then of the end screen.
pub struct TestGame {
    setup: Setup,
    screen: Box<dyn Screen>,
    /// When the end screen begins to take keys. Earlier ones were meant for the game.
    ended_at: Option<Duration>,
}

const IGNORE_KEYS_FOR: Duration = Duration::from_millis(300);

impl TestGame {
    pub fn start(setup: Setup, context: &mut Context) -> Self {
        let players = setup.players + setup.missing_players();
        let setup = Setup { seed: Origin::random_seed(), players, together: players > 1, ..setup };
        let mut info = SessionInfo::new(&setup, None);
        info.practice = true;
        info.has_bots = setup.together;
        let mut host = Host::new(setup.clone(), info);
        LocalGame::prepare(&mut host);
        Self { setup, screen: PlayScreen::continuing(ResumedGame { host, note: None }, context), ended_at: None }
    }

    fn pass_on(&mut self, next: Next, context: &mut Context) -> Next {
        match next {
            Next::Replace(end_screen) => {
                self.screen = end_screen;
                self.ended_at = Some(context.now);
                Next::Stay
            }
            Next::Switch(_) => Next::replace(Self::start(self.setup.clone(), context)),
            other => other,
        }
    }
}

impl Screen for TestGame {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        let is_on_footer = matches!(input, UiEvent::Click(at) if at.y + 1 == context.screen.bottom());
        match (input.pressed(), self.ended_at) {
            (_, Some(ended_at)) if context.now < ended_at + IGNORE_KEYS_FOR => Next::Stay,
            (Some(Key::Esc), _) => Next::BACK,
            _ if is_on_footer => Next::BACK,
            _ => {
                let next = self.screen.input(input, context);
                self.pass_on(next, context)
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        self.screen.draw(canvas, context);
        let screen = canvas.area();
        let way_back = Span::styled(" esc back to the editor ", canvas.theme.banner(canvas.palette.lantern));
        if self.ended_at.is_some() {
            canvas.footer(&[("enter", "again")]);
        }
        canvas.line(Rect { y: screen.bottom().saturating_sub(1), ..screen }, 0, Line::from(way_back).right_aligned());
    }

    fn wake_at(&self) -> Option<Duration> {
        self.screen.wake_at()
    }

    fn update(&mut self, context: &mut Context) -> Next {
        let next = self.screen.update(context);
        self.pass_on(next, context)
    }

    fn has_changed(&self) -> bool {
        self.screen.has_changed()
    }

    fn interrupt(&mut self, context: &mut Context) -> Next {
        self.screen.interrupt(context)
    }

    fn resume(&mut self, reply: Option<Reply>, context: &mut Context) -> Next {
        let next = self.screen.resume(reply, context);
        self.pass_on(next, context)
    }
}
