//! The settings. Each change applies and is saved at once.

use ratatui::layout::{Constraint, Rect};

use super::rebinding::Rebinding;
use super::{Next, Reply, Screen};
use crate::grid::Direction;
use crate::picture::canvas::Canvas;
use crate::profile::{Control, Key, Preset, Settings};
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{Menu, Row, page, paragraphs};

const WIDTH: u16 = 52;
const SPEED_STEP: i32 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    Speed,
    HoldToStruggle,
    WalkOn,
    Flicker,
    ColourBlind,
    Mouse,
    Preset,
    Rebind,
    Back,
}

impl Setting {
    fn explanation(self) -> &'static str {
        match self {
            Self::Speed => "Slows the whole forest, and you with it.",
            Self::HoldToStruggle => "Hold one of {struggle} to break free, in place of pressing them in turn.",
            Self::WalkOn => "One tap walks until {stop} or another walking key.",
            Self::Flicker => "When this is off, nothing flashes and the screen never shakes.",
            Self::ColourBlind => "Blue and orange take the place of green and red.",
            Self::Mouse => "The lantern follows the pointer. Menus take the mouse either way.",
            Self::Preset => "Walk with {walk} and {diagonals}, look with {look}, and use items with {items}.",
            Self::Rebind => "Choose a key for each control.",
            Self::Back => "",
        }
    }

    /// `by` is -1 for left and 1 for right, and 0 for Enter or a click, which go round.
    fn change(self, settings: &mut Settings, by: i32) {
        let (slowest, fastest) = Settings::SPEEDS.into_inner();
        match self {
            Self::Speed if by == 0 && settings.speed == slowest => settings.speed = fastest,
            Self::Speed => {
                let step = if by > 0 { SPEED_STEP } else { -SPEED_STEP };
                settings.speed = settings.speed.saturating_add_signed(step).clamp(slowest, fastest);
            }
            Self::HoldToStruggle => settings.hold_to_struggle ^= true,
            Self::WalkOn => settings.walk_on ^= true,
            Self::Flicker => settings.flicker ^= true,
            Self::ColourBlind => settings.colour_blind ^= true,
            Self::Mouse => settings.mouse ^= true,
            Self::Preset => {
                let step = if by < 0 { Preset::ALL.len() - 1 } else { 1 };
                settings.preset = Preset::ALL[(settings.preset as usize + step) % Preset::ALL.len()];
            }
            Self::Rebind | Self::Back => {}
        }
    }
}

pub struct SettingsPage(Menu<Setting>);

impl SettingsPage {
    pub fn new(settings: &Settings) -> Self {
        Self(Menu::new(rows(settings)))
    }

    fn change(&mut self, choice: Setting, by: i32, context: &mut Context) {
        context.change_settings(|settings| choice.change(settings, by));
        self.0.refill(rows(&context.settings));
    }
}

fn rows(settings: &Settings) -> Vec<Row<Setting>> {
    let switch = |choice, label, is_on| Row::new(choice, label).detail(if is_on { "on" } else { "off" });
    let changed = if settings.keys.is_empty() { String::new() } else { format!("{} changed", settings.keys.len()) };
    vec![
        Row::heading("Play"),
        Row::new(Setting::Speed, "Speed").detail(format!("← {}% →", settings.speed)),
        switch(Setting::HoldToStruggle, "Hold to struggle", settings.hold_to_struggle),
        switch(Setting::WalkOn, "Every walk carries on", settings.walk_on),
        Row::heading(""),
        Row::heading("Screen"),
        switch(Setting::Flicker, "Flicker and shake", settings.flicker),
        switch(Setting::ColourBlind, "Colour-blind palette", settings.colour_blind),
        Row::heading(""),
        Row::heading("Controls"),
        switch(Setting::Mouse, "Mouse aiming", settings.mouse),
        Row::new(Setting::Preset, "Key preset").detail(format!("← {} →", settings.preset.name())),
        Row::new(Setting::Rebind, "Rebind keys").detail(changed),
        Row::heading(""),
        Row::new(Setting::Back, "Back"),
    ]
}

impl Screen for SettingsPage {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        let by = match input.held().map(|key| (key, context.keys.control(key))) {
            Some((Key::Esc, _)) if !input.is_repeat() => return Next::BACK,
            Some((Key::Enter | Key::Up | Key::Down, _)) => 0,
            Some((Key::Left, _) | (_, Some(Control::Walk(Direction::W)))) => -1,
            Some((Key::Right, _) | (_, Some(Control::Walk(Direction::E)))) => 1,
            _ => 0,
        };
        match if by == 0 { self.0.input(input, &context.keys) } else { self.0.selected() }.copied() {
            Some(Setting::Back) if by == 0 => return Next::BACK,
            Some(Setting::Rebind) if by == 0 => return Next::push(Rebinding::new(&context.keys)),
            // A held key must not make a switch flutter.
            Some(choice) if choice == Setting::Speed || !input.is_repeat() => self.change(choice, by, context),
            _ => {}
        }
        Next::Stay
    }

    fn resume(&mut self, _: Option<Reply>, context: &mut Context) -> Next {
        self.0.refill(rows(&context.settings));
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let height = self.0.height();
        let area = page(canvas, "Settings").centered(Constraint::Length(WIDTH), Constraint::Length(height + 4));
        self.0.draw(canvas, Rect { height, ..area });
        let explanation = self.0.selected().map_or("", |choice| choice.explanation());
        let explanation = canvas.with_keys(explanation, canvas.theme.ink(canvas.palette.quiet));
        paragraphs(canvas, Rect { y: area.y + height + 1, height: 3, ..area }, explanation);
        canvas.footer(&[("↑↓", "choose"), ("←→ enter", "change"), ("esc", "back")]);
    }
}
