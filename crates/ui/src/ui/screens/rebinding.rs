//! The screen for choosing a key for each control.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;
use woodlands_output::render::canvas::Canvas;
use woodlands_party::profile::{Bindings, Control, Key};

use super::{Next, Screen};
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{Menu, Row, dialog, page};

const WIDTH: u16 = 52;

#[derive(Clone, Copy)]
enum KeyRow {
    Bind(Control),
    Reset,
    Back,
}

pub struct RebindingScreen {
    menu: Menu<KeyRow>,
    awaiting_key_for: Option<Control>,
    /// Whether the last key that was pressed cannot be bound.
    has_refused: bool,
}

impl RebindingScreen {
    pub fn new(keys: &Bindings) -> Self {
        Self { menu: Menu::new(rows(keys)), awaiting_key_for: None, has_refused: false }
    }

    fn answer(&mut self, control: Control, input: UiEvent, context: &mut Context) {
        match (input, input.pressed()) {
            (UiEvent::Click(_), _) | (_, Some(Key::Esc)) => {}
            (_, Some(key)) => context.change_settings(|settings| settings.bind(control, key)),
            _ => {
                self.has_refused |= input == UiEvent::OtherKey;
                return;
            }
        }
        self.awaiting_key_for = None;
        self.has_refused = false;
    }
}

fn rows(keys: &Bindings) -> Vec<Row<KeyRow>> {
    let controls = Control::all().map(|it| Row::new(KeyRow::Bind(it), it.name()).detail(keys.label(it)));
    controls.chain([Row::new(KeyRow::Reset, "Reset to the preset"), Row::new(KeyRow::Back, "Back")]).collect()
}

impl Screen for RebindingScreen {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        if let Some(control) = self.awaiting_key_for {
            self.answer(control, input, context);
        } else {
            match (self.menu.input(input, &context.keys).copied(), input.pressed()) {
                (Some(KeyRow::Back), _) | (_, Some(Key::Esc)) => return Next::BACK,
                (Some(KeyRow::Bind(control)), _) => self.awaiting_key_for = Some(control),
                (Some(KeyRow::Reset), _) => context.change_settings(|settings| settings.keys.clear()),
                (None, _) => {}
            }
        }
        self.menu.refill(rows(&context.keys));
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let palette = canvas.palette;
        let height = self.menu.height() + 2;
        let area = page(canvas, "Rebind keys").centered(Constraint::Length(WIDTH), Constraint::Max(height));
        self.menu.draw(canvas, Rect { height: area.height.saturating_sub(2), ..area });
        // The row that lost its key may be scrolled out of sight.
        let unbound: Vec<_> = Control::all().filter(|&it| context.keys.key(it).is_none()).map(Control::name).collect();
        if !unbound.is_empty() {
            let note = canvas.bold(format!("Unbound: {}", unbound.join(", ")), palette.warning);
            canvas.line(area, area.height.saturating_sub(1), note);
        }
        if let Some(control) = self.awaiting_key_for {
            let room = dialog(canvas, &control.name(), palette.lantern, (40, 1));
            let prompt = if self.has_refused { "That cannot be bound: press another" } else { "Press its new key" };
            canvas.line(room, 0, Line::from(canvas.span(prompt, palette.text)).centered());
            canvas.footer(&[("esc", "leave it as it is")]);
        } else {
            canvas.footer(&[("↑↓", "choose"), ("enter", "rebind"), ("esc", "back")]);
        }
    }
}
