//! The keys and the dangers, on one screen.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;

use super::{Next, Screen};
use crate::level::KeyName;
use crate::ui::canvas::Canvas;
use crate::ui::input::Input;
use crate::ui::widgets::page;
use crate::ui::{Context, bestiary};

const KEYS: [[(KeyName, &str); 2]; 6] = [
    [(KeyName::Walk, "walk"), (KeyName::Look, "look (or the mouse)")],
    [(KeyName::Diagonals, "walk diagonally"), (KeyName::Release, "look where you walk")],
    [(KeyName::Sprint, "run"), (KeyName::Lock, "lock on a creature")],
    [(KeyName::Stop, "stop"), (KeyName::Interact, "hide, help, swap")],
    [(KeyName::Jump, "jump"), (KeyName::Items, "use an item")],
    [(KeyName::Struggle, "struggle, in turn"), (KeyName::Pause, "pause")],
];

pub struct Help;

impl Screen for Help {
    fn input(&mut self, input: Input, _: &mut Context) -> Next {
        if input.pressed().is_some() || matches!(input, Input::Click(_)) { Next::BACK } else { Next::Stay }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let (area, palette) = (page(canvas, "Help"), canvas.palette);
        let area = area.centered(Constraint::Max(76), Constraint::Max(20));
        for (pair, row) in KEYS.iter().zip(0..) {
            for (&(name, what), x) in pair.iter().zip([0, 38]) {
                let keys = canvas.keys.named(name);
                let line = Line::from(vec![
                    canvas.bold(format!("{keys:>11}  "), palette.key),
                    canvas.span(what, palette.text),
                ]);
                canvas.line(Rect { x: area.x + x, ..area }, row, line);
            }
        }
        let notes = [
            "A tap is one step. Look or jump while you hold a key, and the walk goes on",
            "by itself until {stop} or another walking key. Footprints lead to the goal.",
        ];
        for (note, row) in notes.into_iter().zip(7..) {
            canvas.line(area, row, canvas.with_keys(note, canvas.theme.ink(palette.quiet)));
        }
        for ((&kind, entry), row) in bestiary::ENTRIES.iter().zip(10..) {
            let mut line = canvas.with_keys(&entry.advice, canvas.theme.ink(palette.text));
            line.spans
                .insert(0, canvas.bold(format!("{} {:<14}", entry.glyph, entry.name), bestiary::colour(kind, palette)));
            canvas.line(area, row, line);
        }
        let legend = [
            ("(O", "log", palette.bark),
            ("%%", "bush", palette.good),
            ("▲▲", "campfire: safe", palette.fire),
            ("◆", "item", palette.good),
            ("(?)", "a sound", palette.warning),
            ("»»", "goal", palette.bone),
        ];
        let spans = legend.into_iter().flat_map(|(glyph, name, colour)| {
            [canvas.bold(glyph, colour), canvas.span(format!(" {name}   "), palette.quiet)]
        });
        canvas.line(area, 19, spans.collect::<Line>());
        canvas.footer(&[("any key", "back")]);
    }
}
