//! The keys and the dangers, on one screen.

use ratatui::layout::Constraint;
use ratatui::text::Line;

use super::{Next, Screen};
use crate::level::KeyName;
use crate::picture::bestiary;
use crate::picture::canvas::Canvas;
use crate::ui::Context;
use crate::ui::input::Input;
use crate::ui::widgets::page;

const KEYS: [[(KeyName, &str); 2]; 6] = [
    [(KeyName::Walk, "walk"), (KeyName::Look, "look (or the mouse)")],
    [(KeyName::Diagonals, "walk diagonally"), (KeyName::Release, "look where you walk")],
    [(KeyName::Sprint, "run"), (KeyName::Lock, "lock on a creature")],
    [(KeyName::Stop, "stop"), (KeyName::Interact, "hide, help, swap")],
    [(KeyName::Jump, "jump"), (KeyName::Items, "use an item")],
    [(KeyName::Struggle, "struggle, in turn"), (KeyName::Pause, "pause")],
];

const COLUMN: usize = 38;
const NOTES: [&str; 2] = [
    "A tap is one step. Look or jump while you hold a key, and the walk goes on",
    "by itself until {stop} or another walking key. Footprints lead to the goal.",
];

pub struct Help;

impl Screen for Help {
    fn input(&mut self, input: Input, _: &mut Context) -> Next {
        if input.pressed().is_some() || matches!(input, Input::Click(_)) { Next::BACK } else { Next::Stay }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let area = page(canvas, "Help").centered(Constraint::Max(76), Constraint::Max(20));
        let notes = NOTES.map(|note| canvas.with_keys(note, canvas.theme.ink(canvas.palette.quiet)));
        let sections = [keys(canvas), notes.into(), dangers(canvas), vec![legend(canvas)]];
        for (line, row) in sections.join(&Line::default()).into_iter().zip(0..) {
            canvas.line(area, row, line);
        }
        canvas.footer(&[("any key", "back")]);
    }
}

fn keys(canvas: &Canvas) -> Vec<Line<'static>> {
    let entry = |(name, what): (KeyName, &str)| {
        let keys = format!("{:>11}  ", canvas.keys.named(name));
        let room = COLUMN.saturating_sub(keys.chars().count());
        [canvas.bold(keys, canvas.palette.key), canvas.span(format!("{what:room$}"), canvas.palette.text)]
    };
    KEYS.into_iter().map(|pair| pair.into_iter().flat_map(entry).collect()).collect()
}

fn dangers(canvas: &Canvas) -> Vec<Line<'static>> {
    let danger = |(&kind, entry): (_, &bestiary::Entry)| {
        let name = canvas.bold(format!("{} {:<14}", entry.glyph, entry.name), bestiary::colour(kind, canvas.palette));
        [name].into_iter().chain(canvas.with_keys(&entry.advice, canvas.theme.ink(canvas.palette.text))).collect()
    };
    bestiary::ENTRIES.iter().map(danger).collect()
}

fn legend(canvas: &Canvas) -> Line<'static> {
    let palette = canvas.palette;
    let things = [
        ("(O", "log", palette.bark),
        ("%%", "bush", palette.good),
        ("▲▲", "campfire: safe", palette.fire),
        ("◆", "item", palette.good),
        ("(?)", "a sound", palette.warning),
        ("»»", "goal", palette.bone),
    ];
    let entry = |(glyph, name, colour)| [canvas.bold(glyph, colour), canvas.span(format!(" {name}   "), palette.quiet)];
    things.into_iter().flat_map(entry).collect()
}
