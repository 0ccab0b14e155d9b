//! The row on which a night's difficulty and turn mode are chosen.

use ratatui::layout::{Constraint, Layout, Position, Rect};
use woodlands_core::common::Difficulty;
use woodlands_output::render::canvas::Canvas;
use woodlands_party::profile::{Key, Settings};

use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::highlight;

const TIMES: [&str; 2] = ["runs", "in turns"];

/// Where each choice was last drawn.
#[derive(Default)]
pub struct DifficultyRow {
    difficulties: Vec<Rect>,
    times: Vec<Rect>,
}

impl DifficultyRow {
    pub fn input(&self, input: UiEvent, context: &mut Context) {
        let under = |choices: &[Rect], cell: Position| choices.iter().position(|choice| choice.contains(cell));
        context.change_settings(|settings| match (input, input.pressed()) {
            (UiEvent::Click(cell), _) => {
                settings.difficulty =
                    under(&self.difficulties, cell).map_or(settings.difficulty, |it| Difficulty::ALL[it]);
                settings.turns = under(&self.times, cell).map_or(settings.turns, |it| it == 1);
            }
            (_, Some(Key::Tab)) => {
                settings.difficulty = Difficulty::ALL[(settings.difficulty as usize + 1) % Difficulty::ALL.len()];
            }
            (_, Some(Key::Char('t'))) => settings.turns ^= true,
            _ => {}
        });
    }

    pub fn draw(&mut self, canvas: &mut Canvas, row: Rect, settings: &Settings) {
        let [left, right] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(23)]).areas(row);
        let difficulties = Difficulty::ALL.map(Difficulty::name);
        self.difficulties = draw_choices(canvas, left, "Difficulty", &difficulties, settings.difficulty as usize);
        self.times = draw_choices(canvas, right, "Time", &TIMES, settings.turns.into());
    }
}

/// Returns the area of each choice.
fn draw_choices(canvas: &mut Canvas, row: Rect, label: &str, choices: &[&str], chosen: usize) -> Vec<Rect> {
    let palette = canvas.palette;
    canvas.line(row, 0, canvas.bold(format!(" {label}"), palette.quiet));
    let mut x = row.x + label.len() as u16 + 2;
    let draw = |(index, choice): (usize, &&str)| {
        let area = Rect { x, width: choice.len() as u16 + 2, ..row };
        x = area.right();
        if index == chosen {
            highlight(canvas, area);
            canvas.line(area, 0, canvas.bold(format!("›{choice}"), palette.lantern));
        } else {
            canvas.line(area, 0, canvas.span(format!(" {choice}"), palette.quiet));
        }
        area
    };
    choices.iter().enumerate().map(draw).collect()
}
