//! Shown to a player who is alone, before a level that needs more: it offers bots for the other seats.

use ratatui::layout::Rect;
use woodlands_core::parse::counted;
use woodlands_output::render::canvas::Canvas;
use woodlands_party::party::{GameChoice, NextGame};
use woodlands_party::profile::Key;

use super::{Destination, NewGame, Next, Screen};
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{Menu, Row, dialog, page, paragraphs};

const WIDTH: u16 = 44;
/// The rows above the menu.
const TEXT_ROWS: u16 = 3;

#[derive(Clone, Copy)]
enum OfferRow {
    Bots,
    Host,
    Back,
}

pub struct SeatOfferScreen {
    game: NewGame,
    is_practice: bool,
    menu: Menu<OfferRow>,
}

impl SeatOfferScreen {
    pub fn new(game: NewGame, is_practice: bool) -> Self {
        let missing = game.setup.missing_players();
        let bots = if missing == 1 { "a bot".to_owned() } else { counted(missing, "bot") };
        let menu = Menu::new(vec![
            Row::new(OfferRow::Bots, format!("Play with {bots}")),
            Row::new(OfferRow::Host, "Host it, and invite friends"),
            Row::new(OfferRow::Back, "Back"),
        ]);
        Self { game, is_practice, menu }
    }

    fn choose(&self, row: OfferRow) -> Next {
        let game = self.game.clone();
        let is_practice = self.is_practice;
        match (row, game.origin.clone()) {
            (OfferRow::Bots, _) if is_practice => Next::Switch(Destination::Practice(game.with_bots())),
            (OfferRow::Bots, _) => Next::Switch(Destination::Game(game.with_bots())),
            (OfferRow::Host, Some(origin)) => {
                let next = NextGame { setup: game.setup, origin, keeps_seed: false, is_practice };
                Next::Switch(Destination::HostParty(GameChoice::New(next)))
            }
            _ => Next::BACK,
        }
    }
}

impl Screen for SeatOfferScreen {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        match self.menu.input(input, &context.keys).copied() {
            Some(row) => self.choose(row),
            None if input.pressed() == Some(Key::Esc) => Next::BACK,
            None => Next::Stay,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let setup = &self.game.setup;
        let palette = canvas.palette;
        page(canvas, setup.level.name());
        let area = dialog(canvas, "Not alone", palette.lantern, (WIDTH, TEXT_ROWS + self.menu.height()));
        let text = format!("This level needs {} players. A bot can take any seat that is empty.", setup.min_players());
        paragraphs(canvas, area, canvas.span(text, palette.text));
        self.menu.draw(canvas, Rect { y: area.y + TEXT_ROWS, height: self.menu.height(), ..area }.intersection(area));
        canvas.footer(&[("↑↓", "choose"), ("enter", "select"), ("esc", "back")]);
    }
}
