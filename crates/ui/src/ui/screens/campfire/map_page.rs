//! The camp's map page: the route map, and under it the ways to choose from.

use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::text::{Line, Span};
use woodlands_game::client::View;
use woodlands_game::protocol::{Action, LegInfo};
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::departure_countdown;
use woodlands_output::render::glyphs::Tileset;
use woodlands_output::render::route_map::{self, RouteMap};
use woodlands_party::profile::{Bindings, Key, KnownCreatures};

use super::chat_strip::above_chat;
use super::request::CampRequest;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{heading, highlight, numbered, step_of};

/// How many ways are listed at once.
const WAYS_SHOWN: usize = 3;

pub struct MapPage {
    route_map: RouteMap,
    /// An index into the current leg's ways.
    selected: usize,
    /// Where each way was last drawn, for the mouse.
    rows: Vec<(usize, Rect)>,
}

impl MapPage {
    pub fn new(view: &View) -> Self {
        Self {
            route_map: RouteMap::new(view),
            selected: view.vote().unwrap_or(view.road().chosen_way()),
            rows: Vec::new(),
        }
    }

    pub fn input(&mut self, input: UiEvent, view: &View, keys: &Bindings) -> CampRequest {
        let ways = &view.current_leg().ways;
        let chosen = match (input, input.pressed()) {
            (_, Some(Key::Enter)) if ways.len() < 2 => return CampRequest::Close,
            (_, Some(Key::Enter)) => Some(self.selected),
            (UiEvent::Click(cell), _) => self.way_at(cell, ways),
            (_, key) => key.and_then(|key| numbered(key, keys)).filter(|&way| way < ways.len()),
        };
        self.selected = match (input, input.held().and_then(|key| step_of(key, keys))) {
            (UiEvent::MouseMove(cell), _) => self.way_at(cell, ways).unwrap_or(self.selected),
            (_, Some((0, down))) => (self.selected as i32 + down).rem_euclid(ways.len().max(1) as i32) as usize,
            _ => chosen.unwrap_or(self.selected),
        };
        match chosen {
            None => CampRequest::Nothing,
            // In a party the map stays open to show the votes. Choosing the same way again closes it.
            Some(way) if view.options().is_party && view.vote() != Some(way) => CampRequest::Do(Action::Way(way)),
            Some(way) => CampRequest::DoAndClose(Action::Way(way)),
        }
    }

    fn way_at(&self, cell: Position, ways: &[usize]) -> Option<usize> {
        let listed = self.rows.iter().find(|(_, row)| row.contains(cell)).map(|&(way, _)| way);
        listed.or_else(|| ways.iter().position(|&leg| Some(leg) == self.route_map.leg_at(cell)))
    }

    pub fn draw(&mut self, canvas: &mut Canvas, view: &View, known_creatures: &KnownCreatures, has_fire: bool) {
        let ways = &view.current_leg().ways;
        let palette = canvas.palette;
        let leg = format!("leg {} of {}", view.road().taken.len() + 1, self.route_map.length());
        let area = above_chat(heading(canvas, &format!("The road: {leg}")), view);
        let listed = ways.len().clamp(1, WAYS_SHOWN) as u16;
        let padding = u16::from(area.height >= 30);
        let [map, list] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(2 * listed + 1 + 2 * padding)]).areas(area);
        self.route_map.draw(canvas, map, view, ways.get(self.selected).copied(), known_creatures);
        canvas.fill(list, palette.panel);
        let list = list.centered_horizontally(Constraint::Max(92)).inner(Margin::new(1, padding));
        canvas.line(
            list,
            0,
            departure_countdown(view, canvas).unwrap_or_else(|| prompt(canvas, view, self.selected)).centered(),
        );
        let first = (self.selected + 1).saturating_sub(WAYS_SHOWN);
        let row = |way: usize| Rect { y: list.y + 1 + 2 * (way - first) as u16, height: 2, ..list }.intersection(list);
        self.rows = (first..ways.len()).take(WAYS_SHOWN).map(|way| (way, row(way))).collect();
        for &(way, row) in &self.rows {
            if let Some(leg) = view.legs().get(ways[way]) {
                self.draw_way(canvas, row, (way, leg), view, known_creatures);
            }
        }
        let has_chosen = view.options().is_party && view.vote() == Some(self.selected);
        let act = if ways.len() < 2 || has_chosen {
            "walk on"
        } else if view.options().is_party {
            "vote"
        } else {
            "go this way"
        };
        let hints = [
            (ways.len() > 1).then_some(("↑↓", "choose")),
            Some(("enter", act)),
            has_fire.then_some(("tab", "the fire")),
            Some(("esc", if ways.len() > 1 && view.vote().is_none() { "decide later" } else { "back" })),
        ];
        canvas.footer(&hints.into_iter().flatten().collect::<Vec<_>>());
    }

    fn draw_way(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        (way, leg): (usize, &LegInfo),
        view: &View,
        known_creatures: &KnownCreatures,
    ) {
        let palette = canvas.palette;
        let is_selected = way == self.selected;
        if is_selected {
            highlight(canvas, area);
        }
        let [name, prize, worst] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(15), Constraint::Length(17)]).areas(area);
        let mut line = Line::from(vec![
            canvas.bold(if is_selected { "› " } else { "  " }, palette.lantern),
            canvas.bold(format!("{} ", way + 1), palette.key),
            canvas.bold(format!("{} ", leg.title()), Tileset::of(leg.look()).leaves()),
        ]);
        if !leg.title().to_lowercase().contains(&leg.look().name().to_lowercase()) {
            line.push_span(canvas.span(format!(" {} ", leg.look().name().to_lowercase()), palette.quiet));
        }
        line.extend(route_map::vote_marks(canvas, view, way));
        canvas.line(name, 0, line);
        let marks = [
            leg.prize.map(|it| self.route_map.prize_mark(canvas, it)),
            leg.worst.map(|it| self.route_map.creature_mark(canvas, it, known_creatures)),
        ];
        for (mark, place) in marks.into_iter().zip([prize, worst]) {
            let words = mark
                .map(|(mark, name)| [mark.unwrap_or(Span::raw(" ")), canvas.span(format!(" {name}"), palette.text)]);
            canvas.line(place, 0, words.into_iter().flatten().collect::<Line>());
        }
        let rule = leg.weather().map_or_else(|| leg.about.clone(), |it| format!("{}. {}", it.name(), it.about()));
        let rule = canvas.span(rule, if is_selected { palette.text } else { palette.quiet });
        canvas.line(area, 1, vec![Span::raw("    "), rule]);
    }
}

/// The line above the list. It also describes the selected way if its weather took that place in the list.
fn prompt(canvas: &Canvas, view: &View, selected: usize) -> Line<'static> {
    let ways = &view.current_leg().ways;
    let palette = canvas.palette;
    let question = match ways.len() {
        0 => "This is the last leg. The way out is at its end.".to_owned(),
        1 => "There is one way on.".to_owned(),
        count if count > WAYS_SHOWN => format!("Which of {count} ways?"),
        _ if view.options().is_party => "Most votes win.".to_owned(),
        _ => "Which way?".to_owned(),
    };
    let leg = ways.get(selected).and_then(|&leg| view.legs().get(leg)).filter(|it| it.weather().is_some());
    let about = leg.map(|leg| canvas.span(format!("  {}", leg.about), palette.bark));
    [canvas.span(question, palette.quiet)].into_iter().chain(about).collect()
}
