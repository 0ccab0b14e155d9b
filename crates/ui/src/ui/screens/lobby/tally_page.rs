//! The tally of the party's games: each player's totals, and then each game.

use ratatui::layout::Rect;
use ratatui::text::Line;
use woodlands_game::protocol::Outcome;
use woodlands_output::render::canvas::Canvas;
use woodlands_party::party::Tally;

use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::screens::{Next, Screen};
use crate::ui::widgets::{Menu, Row, closes_page, member_name, page};

const MOST_PLAYERS_SHOWN: usize = 8;
const COLUMN_WIDTH: usize = 9;

pub struct TallyPage {
    tally: Tally,
    /// The newest first.
    games: Menu<()>,
}

impl TallyPage {
    pub fn new(context: &Context) -> Self {
        let tally = context.party.client.as_ref().map(|party| party.tally.clone()).unwrap_or_default();
        let mut rows = Vec::new();
        for (index, game) in tally.games.iter().enumerate().rev() {
            let fate = match game.outcome {
                Some(Outcome::Escaped) => "escaped",
                Some(_) => "lost",
                None => "saved",
            };
            let score = game.outcome.map(|_| game.score().to_string()).unwrap_or_default();
            let detail = columns(&[fate, &game.length.to_string(), &score]);
            rows.push(Row::new((), format!("{}. {}", index + 1, game.title)).detail(detail));
        }
        Self { tally, games: Menu::new(rows) }
    }
}

fn columns(cells: &[&str]) -> String {
    cells.iter().map(|cell| format!("{cell:>COLUMN_WIDTH$}")).collect::<Vec<_>>().concat()
}

impl Screen for TallyPage {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        self.games.input(input, &context.keys);
        if closes_page(input, &context.keys) { Next::BACK } else { Next::Stay }
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let Some(lobby) = context.party.lobby() else { return };
        let area = page(canvas, "Tonight's games");
        let palette = canvas.palette;
        let table = Rect { x: area.x + 2, width: area.width - 3, ..area };
        let summary = self.tally.summary().unwrap_or_else(|| "No game has ended yet.".to_owned());
        canvas.line(table, 0, canvas.bold(summary, palette.text));
        let mut row = 2;
        let standings = self.tally.standings();
        if !standings.is_empty() {
            let headings = columns(&["games", "escapes", "revives", "falls", "points"]);
            canvas.line(table, row, Line::from(canvas.span(headings, palette.quiet)).right_aligned());
            for player in standings.iter().take(MOST_PLAYERS_SHOWN) {
                row += 1;
                let numbers = [player.games, player.escapes, player.revives, player.falls, player.score];
                let numbers = columns(&numbers.map(|number| number.to_string()).each_ref().map(String::as_str));
                canvas.line(table, row, member_name(canvas, lobby, &player.name));
                canvas.line(table, row, Line::from(canvas.span(numbers, palette.text)).right_aligned());
            }
            row += 2;
        }
        self.games.draw(canvas, Rect { y: area.y + row, height: area.height.saturating_sub(row), ..area });
        canvas.footer(&[("↑↓", "scroll"), ("esc", "back")]);
    }
}
