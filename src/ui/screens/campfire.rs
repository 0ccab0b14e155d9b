//! A rest by the fire, and the choice of a boon.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Next, Reply, Screen};
use crate::client::View;
use crate::picture::canvas::Canvas;
use crate::profile::{Control, Key};
use crate::protocol::Notice;
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{Menu, Row, dialog};

const FLAMES: [&str; 4] = ["  ·  )  ·  ", "   ( ) (   ", "  ) (▲▲) ) ", " ━━╳━━━╳━━ "];

pub struct Campfire {
    menu: Menu<usize>,
    summary: String,
}

impl Campfire {
    pub fn new(view: &View) -> Self {
        let me = view.me();
        let boons = me.offer.iter().map(|&boon| view.tuning().boon(boon)).enumerate();
        let rows =
            boons.map(|(index, boon)| Row::new(index, format!("{} {}", index + 1, boon.name)).detail(&boon.about));
        let mended = if let Some(Notice::Rested(healed @ 1..)) = view.notice() {
            format!(" (+{healed})")
        } else {
            String::new()
        };
        let summary = format!(
            "Health {}{mended}   Saved {}   {}% of the way",
            me.vitals.health,
            me.saved,
            view.progress().percent()
        );
        Self { menu: Menu::new(rows.collect()), summary }
    }
}

impl Screen for Campfire {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        let numbered = match input.pressed().map(|key| (key, context.keys.control(key))) {
            Some((Key::Esc, _)) => return Next::BACK,
            Some((Key::Char(digit @ '1'..='9'), _)) => Some(digit as usize - '1' as usize),
            Some((_, Some(Control::Item(slot)))) => Some(slot.into()),
            // The jump key may still be going, and a boon is for good.
            Some((Key::Char(' '), _)) => return Next::Stay,
            _ => None,
        };
        let chosen = numbered
            .filter(|&index| index < self.menu.height().into())
            .or_else(|| self.menu.input(input, &context.keys).copied());
        chosen.map_or(Next::Stay, |index| Next::Back(Some(Reply::Boon(index))))
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let palette = canvas.palette;
        let area = dialog(canvas, "By the fire", palette.fire, (72, 9 + self.menu.height()));
        for ((flames, colour), row) in
            FLAMES.into_iter().zip([palette.lantern, palette.warning, palette.fire, palette.bark]).zip(0..)
        {
            canvas.line(area, row, Line::from(canvas.bold(flames, colour)).centered());
        }
        canvas.line(area, 5, Line::from(canvas.span(&self.summary, palette.text)).centered());
        canvas.line(area, 7, Line::from(canvas.span("The flames offer you one thing.", palette.quiet)).centered());
        self.menu.draw(canvas, Rect { y: area.y + 9, height: area.height.saturating_sub(9), ..area });
        canvas.footer(&[("↑↓", "choose"), ("enter", "take it"), ("esc", "decide later")]);
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn interrupts_play(&self) -> bool {
        true
    }
}
