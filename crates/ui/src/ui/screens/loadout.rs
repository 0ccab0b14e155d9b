//! The way into a night: its lantern, depth, difficulty and turn mode. It also says how to unlock the others.

mod difficulty_row;

use difficulty_row::DifficultyRow;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::text::Line;
use woodlands_core::common::{LanternKind, Loadout};
use woodlands_core::level::Origin;
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::menu_pictures::LanternPreview;
use woodlands_output::render::renderer_for;
use woodlands_party::profile::{Achievement, Key, Unlocks};

use super::{Destination, Next, Screen};
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{highlight, page, step_of};

pub struct LoadoutScreen {
    unlocks: Unlocks,
    /// The lantern that is described. It may be locked.
    shown: LanternKind,
    /// Where the lanterns and the depths were last drawn.
    cards: [Rect; 4],
    depths: Rect,
    /// `None` for a party, whose lobby has the difficulty and whose time never waits.
    pace: Option<DifficultyRow>,
}

impl LoadoutScreen {
    pub fn new(context: &mut Context) -> Self {
        let earned = context.progress().earned;
        Self {
            shown: earned.allowed(context.settings.loadout()).lantern,
            unlocks: earned,
            cards: [Rect::ZERO; 4],
            depths: Rect::ZERO,
            pace: context.party.host.is_none().then(DifficultyRow::default),
        }
    }

    fn loadout(&self, context: &Context) -> Loadout {
        self.unlocks.allowed(context.settings.loadout())
    }

    fn show(&mut self, lantern: LanternKind, context: &mut Context) {
        self.shown = lantern;
        if self.unlocks.has(lantern) {
            context.change_settings(|settings| settings.lantern = lantern);
        }
    }

    fn set_depth(&self, depth: i32, context: &mut Context) {
        context.change_settings(|settings| settings.depth = depth.clamp(0, self.unlocks.deepest().into()) as u8);
    }

    fn click(&mut self, cell: Position, context: &mut Context) {
        if let Some(card) = self.cards.iter().position(|card| card.contains(cell)) {
            self.show(LanternKind::ALL[card], context);
        } else if self.depths.contains(cell) {
            self.set_depth((cell.y - self.depths.y).into(), context);
        }
    }

    fn draw_lantern(&self, canvas: &mut Canvas, area: Rect, lantern: LanternKind, is_carried: bool) {
        let palette = canvas.palette;
        let is_earned = self.unlocks.has(lantern);
        let [picture, name] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        renderer_for(canvas.theme).draw_lantern(canvas, picture, LanternPreview { lantern, is_earned, is_carried });
        canvas.fill(name, palette.panel);
        if lantern == self.shown {
            highlight(canvas, name);
        }
        let label = format!("{}{}", if lantern == self.shown { "› " } else { "" }, lantern.modifier().name);
        let label = match () {
            () if is_carried => canvas.bold(label, palette.lantern),
            () if is_earned => canvas.span(label, palette.text),
            () => canvas.span(label, palette.quiet),
        };
        canvas.line(name, 0, Line::from(label).centered());
    }

    fn draw_depths(&self, canvas: &mut Canvas, chosen: u8) {
        let palette = canvas.palette;
        let deepest = self.unlocks.deepest();
        let rules = Loadout { depth: Loadout::MAX_DEPTH, ..Loadout::default() }.rules().map(|it| it.about.as_str());
        for ((rule, depth), row) in ["The night as it is."].into_iter().chain(rules).zip(0..).zip(self.depths.rows()) {
            if depth == chosen {
                highlight(canvas, row);
            }
            let number = format!("{}{depth:>2}  ", if depth == chosen { "›" } else { " " });
            let (number, rule) = match () {
                () if depth <= chosen => (canvas.bold(number, palette.lantern), canvas.span(rule, palette.text)),
                () if depth <= deepest => (canvas.span(number, palette.text), canvas.span(rule, palette.quiet)),
                () if depth == deepest + 1 => {
                    let how = format!("Escape at depth {deepest} to open it. Each depth adds a rule to those above.");
                    (canvas.span(number, palette.quiet), canvas.span(how, palette.warning))
                }
                () => (canvas.span(number, palette.quiet), canvas.span("···", palette.track)),
            };
            canvas.line(row, 0, vec![number, rule]);
        }
    }
}

impl Screen for LoadoutScreen {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        let loadout = self.loadout(context);
        if let Some(pace) = &self.pace {
            pace.input(input, context);
        }
        match (input, input.pressed(), input.held().and_then(|key| step_of(key, &context.keys))) {
            (_, Some(Key::Enter | Key::Esc), _) if context.party.host.is_some() => {
                context.choose_loadout(loadout);
                return Next::BACK;
            }
            (_, Some(Key::Esc), _) => return Next::BACK,
            (_, Some(Key::Enter | Key::Char(' ')), _) if self.pace.is_some() && self.unlocks.has(self.shown) => {
                let difficulty = Some(context.settings.difficulty);
                let takes_turns = context.settings.turns;
                return Next::Switch(Destination::Level { origin: Origin::Night(loadout), difficulty, takes_turns });
            }
            (UiEvent::Click(cell), ..) => self.click(cell, context),
            (.., Some((0, down))) => self.set_depth(i32::from(loadout.depth) + down, context),
            (.., Some((across, _))) => {
                self.show(LanternKind::ALL[(self.shown as i32 + across).rem_euclid(4) as usize], context);
            }
            _ => {}
        }
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let loadout = self.loadout(context);
        let palette = canvas.palette;
        let title = if self.pace.is_some() { "Into the night" } else { "Lantern and depth" };
        let area = page(canvas, title).outer(Margin::new(1, 0));
        let area = Rect { height: area.height + 1, ..area }.centered_vertically(Constraint::Max(26));
        let below = [2, u16::from(self.pace.is_some()), 1, u16::from(Loadout::MAX_DEPTH) + 1].map(Constraint::Length);
        let [lanterns, words, pace_row, depth_name, depths] =
            Layout::vertical([Constraint::Fill(1)].into_iter().chain(below)).areas(area);
        if let Some(pace) = &mut self.pace {
            pace.draw(canvas, pace_row, &context.settings);
        }
        self.cards = Layout::horizontal([Constraint::Fill(1); 4]).spacing(2).areas(lanterns);
        self.depths = depths;
        for (lantern, card) in LanternKind::ALL.into_iter().zip(self.cards) {
            self.draw_lantern(canvas, card, lantern, lantern == loadout.lantern);
        }
        canvas.line(words, 0, Line::from(canvas.span(&self.shown.modifier().about, palette.text)).centered());
        let achievement = Achievement::that_earns(self.shown).filter(|_| !self.unlocks.has(self.shown));
        if let Some(achievement) = achievement {
            let how = format!(
                "To earn it: {} ({} of {})",
                achievement.about,
                self.unlocks.progress_towards(achievement),
                achievement.needs
            );
            canvas.line(words, 1, Line::from(canvas.span(how, palette.warning)).centered());
        }
        let name = loadout.rules().last().map(|rule| format!(": {}", rule.name)).unwrap_or_default();
        canvas.line(depth_name, 0, canvas.bold(format!(" Depth {}{name}", loadout.depth), palette.quiet));
        self.draw_depths(canvas, loadout.depth);
        let hints = [
            (achievement.is_none() && self.pace.is_some()).then_some(("enter", "set out")),
            Some(("←→", "lantern")),
            Some(("↑↓", "depth")),
            self.pace.as_ref().map(|_| ("tab", "difficulty")),
            self.pace.as_ref().map(|_| ("t", "time")),
            Some(("esc", "back")),
        ];
        canvas.footer(&hints.into_iter().flatten().collect::<Vec<_>>());
    }
}
