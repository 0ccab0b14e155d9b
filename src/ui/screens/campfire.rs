//! A rest by the fire, and the choice of a boon.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Next, Reply, Screen};
use crate::client::View;
use crate::profile::{Control, Key};
use crate::protocol::Notice;
use crate::render::canvas::Canvas;
use crate::render::menu_art;
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{Menu, Row, dialog, flames};

pub struct Campfire {
    menu: Menu<usize>,
    summary: String,
    saved: u32,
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
        Self { menu: Menu::new(rows.collect()), summary, saved: me.saved }
    }

    fn draw_fire(&self, canvas: &mut Canvas, area: Rect) {
        if canvas.theme.has_pixels {
            return menu_art::fireside(canvas, area, self.saved);
        }
        flames(canvas, area, i32::from(area.y) + 3);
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
        let picture = if canvas.theme.has_pixels { 8 + 2 * u16::from(canvas.area().height >= 30) } else { 4 };
        let area = dialog(canvas, "By the fire", palette.fire, (72, picture + 5 + self.menu.height()));
        self.draw_fire(canvas, Rect { height: picture, ..area }.intersection(area));
        let area = Rect { y: area.y + picture, height: area.height.saturating_sub(picture), ..area };
        canvas.line(area, 1, Line::from(canvas.span(&self.summary, palette.text)).centered());
        canvas.line(area, 3, Line::from(canvas.span("The flames offer you one thing.", palette.quiet)).centered());
        self.menu.draw(canvas, Rect { y: area.y + 5, height: area.height.saturating_sub(5), ..area });
        canvas.footer(&[("↑↓", "choose"), ("enter", "take it"), ("esc", "decide later")]);
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn interrupts_play(&self) -> bool {
        true
    }
}
