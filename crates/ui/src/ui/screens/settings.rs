//! The settings screen. Each change applies and is saved at once.

use std::time::Duration;

use ratatui::layout::{Constraint, Margin, Rect};
use woodlands_core::grid::Direction;
use woodlands_output::audio::Tune;
use woodlands_output::render::canvas::Canvas;
use woodlands_party::profile::{Control, Hints, Key, Picture, Preset, Settings};

use super::rebinding::RebindingScreen;
use super::{Next, Reply, Screen};
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{Menu, Row, page, paragraphs};

const WIDTH: u16 = 52;
const SPEED_STEP: i32 = 10;
const VOLUME_STEP: i32 = 10;
/// A sound device has usually opened or failed within this time.
const DEVICE_CHECK_DELAY: Duration = Duration::from_millis(300);
/// On a shorter screen the sections have no gaps between them, so that every row fits.
const MIN_HEIGHT_FOR_GAPS: u16 = 28;
const PICTURES: [Picture; 3] = [Picture::Pixels, Picture::Glyphs, Picture::Image];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    Speed,
    HoldToStruggle,
    WalkOn,
    FollowTrail,
    Hints,
    Picture,
    Flicker,
    ColourBlind,
    ShowRanges,
    Ascii,
    Mouse,
    Preset,
    Rebind,
    Sound,
    Volume,
    Back,
}

impl Setting {
    fn explanation(self) -> &'static str {
        match self {
            Self::Speed => "Slows the whole forest, and you with it.",
            Self::HoldToStruggle => "Hold one of {struggle} to break free, in place of pressing them in turn.",
            Self::WalkOn => "One tap walks until {stop} or another walking key.",
            Self::FollowTrail => "A walk along the trail keeps to it round its bends. Any key across it leaves it.",
            Self::Hints => "When you are told how to beat a creature. A death always tells you.",
            Self::Picture => "The image needs a terminal like kitty, on this computer. Pixels need true colour.",
            Self::Flicker => "When this is off, nothing flashes and the screen never shakes.",
            Self::ColourBlind => "Blue and orange take the place of green and red.",
            Self::ShowRanges => "A ring marks how far each creature reaches. Without it, read the ground.",
            Self::Ascii => "For a terminal that lacks line and block glyphs, or draws them two cells wide.",
            Self::Mouse => "The lantern follows the pointer. Menus take the mouse either way.",
            Self::Preset => "Walk with {walk} and {diagonals}, look with {look}, and use items with {items}.",
            Self::Rebind => "Choose a key for each control.",
            Self::Sound => "Best in headphones. All that can be heard is on the screen too.",
            Self::Volume => "The woods are meant to be faint, and whatever lives in them is not.",
            Self::Back => "",
        }
    }

    /// `by` is -1 for left, 1 for right, and 0 for Enter or a click, which cycle through the values.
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
            Self::FollowTrail => settings.follow_trail ^= true,
            Self::Hints => {
                let step = if by < 0 { Hints::ALL.len() - 1 } else { 1 };
                settings.hints = Hints::ALL[(settings.hints as usize + step) % Hints::ALL.len()];
            }
            Self::Picture => settings.picture = cycled(settings.picture, &PICTURES, by),
            Self::Ascii => settings.ascii = cycled(settings.ascii, &[false, true], by),
            Self::Flicker => settings.flicker ^= true,
            Self::ColourBlind => settings.colour_blind ^= true,
            Self::ShowRanges => settings.show_ranges ^= true,
            Self::Mouse => settings.mouse ^= true,
            Self::Preset => {
                let step = if by < 0 { Preset::ALL.len() - 1 } else { 1 };
                settings.preset = Preset::ALL[(settings.preset as usize + step) % Preset::ALL.len()];
            }
            Self::Volume if by == 0 && settings.volume == 0 => settings.volume = 100,
            Self::Volume => {
                let step = if by > 0 { VOLUME_STEP } else { -VOLUME_STEP };
                settings.volume = settings.volume.saturating_add_signed(step).min(100);
            }
            Self::Sound | Self::Rebind | Self::Back => {}
        }
    }
}

/// The next value of a setting that is either automatic or one of some choices.
fn cycled<T: Copy + PartialEq>(value: Option<T>, choices: &[T], by: i32) -> Option<T> {
    let automatic = choices.len();
    let index = choices.iter().position(|&it| Some(it) == value).unwrap_or(automatic);
    choices.get((index + if by < 0 { automatic } else { 1 }) % (automatic + 1)).copied()
}

pub struct SettingsScreen {
    menu: Menu<Setting>,
    /// When to check again whether the sound device works.
    recheck: Option<Duration>,
}

impl SettingsScreen {
    pub fn new(context: &Context) -> Self {
        Self { menu: Menu::new(rows(context)), recheck: None }
    }

    fn change(&mut self, choice: Setting, by: i32, context: &mut Context) {
        // Drop the command-line option, which would override the new setting.
        context.display.picture.take_if(|_| choice == Setting::Picture);
        context.display.force_ascii.take_if(|_| choice == Setting::Ascii);
        if choice == Setting::Sound {
            switch_sound(context);
        } else {
            context.change_settings(|settings| choice.change(settings, by));
        }
        if matches!(choice, Setting::Sound | Setting::Volume) {
            context.speaker.play(Tune::Sample);
            self.recheck = Some(context.now + DEVICE_CHECK_DELAY);
        }
        self.menu.refill(rows(context));
    }
}

/// An SSH login has its own sound setting, so that changing it does not affect local play.
fn switch_sound(context: &mut Context) {
    let is_on = !context.speaker.is_on(&context.settings);
    let is_remote = context.speaker.is_remote;
    context.speaker.is_muted_by_flag = false;
    context.change_settings(|settings| {
        *(if is_remote { &mut settings.sound_over_ssh } else { &mut settings.sound }) = is_on;
    });
}

/// Why there is no sound, unless the player has simply turned it off.
fn why_silent(context: &Context) -> Option<String> {
    let speaker = &context.speaker;
    match () {
        () if speaker.is_on(&context.settings) => {
            speaker.device_error().map(|why| format!("There is no sound: {why}."))
        }
        () if speaker.is_muted_by_flag => Some("Off for now, because of --mute.".to_owned()),
        () => speaker.is_remote.then(|| "Off in an SSH login, where it would play at the other computer.".to_owned()),
    }
}

fn rows(context: &Context) -> Vec<Row<Setting>> {
    let settings = &context.settings;
    let gap = || (context.screen.height >= MIN_HEIGHT_FOR_GAPS).then(|| Row::heading(""));
    let sound = match (context.speaker.is_on(settings), context.speaker.device_error()) {
        (true, None) => "on",
        (true, Some(_)) => "no device",
        (false, _) => "off",
    };
    let switch = |choice, label, is_on| Row::new(choice, label).detail(if is_on { "on" } else { "off" });
    let changed = if settings.keys.is_empty() { String::new() } else { format!("{} changed", settings.keys.len()) };
    let picture = match settings.picture {
        None => "automatic",
        Some(Picture::Image) => "image",
        Some(Picture::Pixels) => "pixels",
        Some(Picture::Glyphs) => "glyphs",
    };
    let ascii = settings.ascii.map_or("automatic", |is_on| if is_on { "on" } else { "off" });
    let sections = [
        vec![
            Row::heading("Play"),
            Row::new(Setting::Speed, "Speed").detail(format!("← {}% →", settings.speed)),
            switch(Setting::HoldToStruggle, "Hold to struggle", settings.hold_to_struggle),
            switch(Setting::WalkOn, "Every walk carries on", settings.walk_on),
            switch(Setting::FollowTrail, "Follow the trail", settings.follow_trail),
            Row::new(Setting::Hints, "Hints").detail(format!("← {} →", settings.hints.name())),
        ],
        vec![
            Row::heading("Screen"),
            Row::new(Setting::Picture, "Picture").detail(format!("← {picture} →")),
            switch(Setting::Flicker, "Flicker and shake", settings.flicker),
            switch(Setting::ColourBlind, "Colour-blind palette", settings.colour_blind),
            switch(Setting::ShowRanges, "Show ranges", settings.show_ranges),
            Row::new(Setting::Ascii, "ASCII only").detail(format!("← {ascii} →")),
        ],
        vec![
            Row::heading("Controls"),
            switch(Setting::Mouse, "Mouse aiming", settings.mouse),
            Row::new(Setting::Preset, "Key preset").detail(format!("← {} →", settings.preset.name())),
            Row::new(Setting::Rebind, "Rebind keys").detail(changed),
        ],
        vec![
            Row::heading("Sound"),
            Row::new(Setting::Sound, "Play sound").detail(sound),
            Row::new(Setting::Volume, "Volume").detail(format!("← {}% →", settings.volume)),
        ],
        vec![Row::new(Setting::Back, "Back")],
    ];
    // A party's game cannot be slowed down, and sound is not sent over `ssh`.
    let [mut play, screen, controls, mut sound, back] = sections;
    if context.party.client.is_some() {
        play.remove(1);
    }
    sound.retain(|_| !context.is_ssh_guest);
    let sections = [play, screen, controls, sound, back].into_iter().filter(|rows| !rows.is_empty());
    let spaced = |(index, rows)| gap().filter(|_| index > 0).into_iter().chain(rows);
    sections.enumerate().flat_map(spaced).collect()
}

impl Screen for SettingsScreen {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        let by = match input.held().map(|key| (key, context.keys.control(key))) {
            Some((Key::Esc, _)) if !input.is_repeat() => return Next::BACK,
            Some((Key::Enter | Key::Up | Key::Down, _)) => 0,
            Some((Key::Left, _) | (_, Some(Control::Walk(Direction::W)))) => -1,
            Some((Key::Right, _) | (_, Some(Control::Walk(Direction::E)))) => 1,
            _ => 0,
        };
        match if by == 0 { self.menu.input(input, &context.keys) } else { self.menu.selected() }.copied() {
            Some(Setting::Back) if by == 0 => return Next::BACK,
            Some(Setting::Rebind) if by == 0 => return Next::push(RebindingScreen::new(&context.keys)),
            // A held key must not toggle a switch repeatedly.
            Some(choice) if matches!(choice, Setting::Speed | Setting::Volume) || !input.is_repeat() => {
                self.change(choice, by, context);
            }
            _ => {}
        }
        Next::Stay
    }

    fn resume(&mut self, _: Option<Reply>, context: &mut Context) -> Next {
        self.menu.refill(rows(context));
        Next::Stay
    }

    fn wake_at(&self) -> Option<Duration> {
        self.recheck
    }

    fn update(&mut self, context: &mut Context) -> Next {
        self.recheck = None;
        self.resume(None, context)
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let page = page(canvas, "Settings").outer(Margin::new(0, 1));
        let height = self.menu.height().min(page.height.saturating_sub(2));
        // On the smallest screen, the explanation gives up its gap and its third row so that every setting shows.
        let below = (page.height - height).min(4);
        let gap = u16::from(below > 2);
        let area = page.centered(Constraint::Length(WIDTH), Constraint::Length(height + below));
        self.menu.draw(canvas, Rect { height, ..area });
        let explanation = self.menu.selected().map_or("", |choice| choice.explanation());
        let is_of_sound = matches!(self.menu.selected(), Some(Setting::Sound | Setting::Volume));
        let why_silent = why_silent(context).filter(|_| is_of_sound);
        let explanation =
            canvas.with_keys(why_silent.as_deref().unwrap_or(explanation), canvas.theme.ink(canvas.palette.quiet));
        paragraphs(canvas, Rect { y: area.y + height + gap, height: below - gap, ..area }, explanation);
        canvas.footer(&[("↑↓", "choose"), ("←→ enter", "change"), ("esc", "back")]);
    }
}
