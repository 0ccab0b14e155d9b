//! The keys and the dangers, on one screen that scrolls if it must.

use ratatui::layout::Constraint;
use ratatui::text::Line;

use super::{Next, Screen};
use crate::level::KeyName;
use crate::picture::canvas::Canvas;
use crate::profile::Key;
use crate::rules::{EnemyKind, Page};
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{page, scroll_bar};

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

pub struct Help {
    pages: Vec<&'static Page>,
    /// The first line that shows.
    scroll: usize,
    /// As last drawn: how many lines showed, and how many did not.
    shown: usize,
    hidden: usize,
}

impl Default for Help {
    fn default() -> Self {
        Self::of(EnemyKind::ALL.iter().map(|kind| kind.page()).collect())
    }
}

impl Help {
    pub fn of(pages: Vec<&'static Page>) -> Self {
        Self { pages, scroll: 0, shown: 0, hidden: 0 }
    }
}

impl Screen for Help {
    fn input(&mut self, input: UiEvent, _: &mut Context) -> Next {
        let lines = match (input, input.held()) {
            (UiEvent::Wheel(by), _) => by as isize,
            (_, Some(Key::Up)) if self.hidden > 0 => -1,
            (_, Some(Key::Down)) if self.hidden > 0 => 1,
            (_, Some(Key::PageUp)) if self.hidden > 0 => -(self.shown as isize),
            (_, Some(Key::PageDown)) if self.hidden > 0 => self.shown as isize,
            (UiEvent::Click(_), _) | (_, Some(_)) if !input.is_repeat() => return Next::BACK,
            _ => 0,
        };
        self.scroll = self.scroll.saturating_add_signed(lines).min(self.hidden);
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let notes = NOTES.map(|note| canvas.with_keys(note, canvas.theme.ink(canvas.palette.quiet)));
        let dangers = self.pages.iter().map(|page| danger(canvas, page)).collect();
        let lines = [keys(canvas), notes.into(), dangers, vec![legend(canvas)]].join(&Line::default());
        let area = page(canvas, "Help").centered(Constraint::Max(76), Constraint::Max(lines.len() as u16));
        (self.shown, self.hidden) = (area.height.into(), lines.len().saturating_sub(area.height.into()));
        self.scroll = self.scroll.min(self.hidden);
        scroll_bar(canvas, area, self.scroll, lines.len());
        for (line, row) in lines.into_iter().skip(self.scroll).zip(0..) {
            canvas.line(area, row, line);
        }
        canvas.footer(if self.hidden > 0 {
            &[("↑↓", "scroll"), ("any other key", "back")]
        } else {
            &[("any key", "back")]
        });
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

fn danger(canvas: &Canvas, page: &Page) -> Line<'static> {
    let name = canvas.bold(format!("{} {:<14}", page.glyph, page.name), canvas.palette.ink(page.ink));
    [name].into_iter().chain(canvas.with_keys(&page.advice, canvas.theme.ink(canvas.palette.text))).collect()
}

fn legend(canvas: &Canvas) -> Line<'static> {
    let palette = canvas.palette;
    let [log, bush, fire] =
        if canvas.theme.has_pixels { ["▄▄▄", "▟█▙", "▗▙"] } else { ["(O", "%%", "▲▲"] };
    let things = [
        (log, "log", palette.bark),
        (bush, "bush", palette.good),
        (fire, "campfire: safe", palette.fire),
        ("◆", "item", palette.good),
        ("(?)", "a sound", palette.warning),
        ("»»", "goal", palette.bone),
    ];
    let entry = |(glyph, name, colour)| [canvas.bold(glyph, colour), canvas.span(format!(" {name}   "), palette.quiet)];
    things.into_iter().flat_map(entry).collect()
}
