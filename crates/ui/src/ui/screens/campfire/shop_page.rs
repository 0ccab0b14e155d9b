//! The camp's fire page: the player takes one free boon, and buys more with oil.

use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::text::{Line, Span};
use woodlands_core::generate::fireside_watchers;
use woodlands_core::grid::Ticks;
use woodlands_game::client::View;
use woodlands_game::protocol::{Action, Notice, Ware};
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::departure_countdown;
use woodlands_output::render::menu_pictures::{Fireside, Icon, IconPlace, Sitter};
use woodlands_output::render::renderer_for;
use woodlands_party::profile::{Bindings, Key};

use super::chat_strip::above_chat;
use super::offers::{Card, shelves};
use super::request::CampRequest;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{heading, highlight, highlight_colour, numbered, paragraphs, step_of};

/// How many cards of a shelf show at once.
const CARDS_SHOWN: usize = 4;
/// From this height, a blank row lies between the picture and the stranger's words.
const ROOMY_PICTURE_ROWS: u16 = 12;
const CARD_ROWS: [u16; 2] = [6, 5];
/// On a page with at least so many rows, each card has its emblem on top. On a lower one, only the selected card's
/// shows, beside the fire.
const ROWS_FOR_EMBLEMS: u16 = 35;
const EMBLEM_SIZE: Size = Size::new(10, 5);
/// A figure of the Watcher that is so many tiles from the player is in the picture too.
const WATCHER_WITHIN: i32 = 16;

/// The indices of a shelf (a row of cards) and of a card. The row after the last shelf is the button to leave.
type Selection = (usize, usize);

#[derive(Default)]
pub struct ShopPage {
    selected: Selection,
    /// Where each card was last drawn, for the mouse.
    drawn: Vec<(Selection, Rect)>,
}

impl ShopPage {
    pub fn has_anything(view: &View) -> bool {
        view.me().stance.safe && !shelves(view).is_empty()
    }

    pub fn input(&mut self, input: UiEvent, view: &View, keys: &Bindings) -> CampRequest {
        let shelves = shelves(view);
        let at = |cell| self.drawn.iter().find(|(_, area)| area.contains(cell)).map(|&(pick, _)| pick);
        let mut picks =
            shelves.iter().enumerate().flat_map(|(shelf, cards)| (0..cards.len()).map(move |card| (shelf, card)));
        let chosen = match (input, input.pressed()) {
            (_, Some(Key::Enter)) => Some(self.selected),
            (UiEvent::Click(cell), _) => at(cell),
            (_, key) => key.and_then(|key| picks.nth(numbered(key, keys)?)),
        };
        self.selected = match (input, input.held().and_then(|key| step_of(key, keys))) {
            (UiEvent::MouseMove(cell), _) => at(cell).unwrap_or(self.selected),
            (_, Some(step)) if chosen.is_none() => move_selection(self.selected, step, &shelves),
            _ => chosen.unwrap_or(self.selected),
        };
        chosen.map_or(CampRequest::Nothing, |pick| self.choose(pick, &shelves, view))
    }

    fn choose(&mut self, (row, card): Selection, shelves: &[Vec<Card>], view: &View) -> CampRequest {
        let Some(cards) = shelves.get(row) else {
            return if has_fork(view) { CampRequest::SwitchPage } else { CampRequest::Close };
        };
        let Some(card) = cards.get(card).filter(|card| card.unavailable.is_none()) else { return CampRequest::Nothing };
        // Move to the leave button, so that a second Enter does not buy anything.
        if matches!(card.action, Action::Choose(_)) {
            self.selected = (shelves.len(), 0);
        }
        CampRequest::Do(card.action)
    }

    pub fn draw(&mut self, canvas: &mut Canvas, view: &View, speech: &[String], stranger_art: &str, party: &[Sitter]) {
        let shelves = shelves(view);
        let area = above_chat(heading(canvas, "By the fire"), view);
        let gap = u16::from(area.height >= 30);
        let has_emblems = area.height >= ROWS_FOR_EMBLEMS && renderer_for(canvas.theme).features().draws_icons;
        let emblem_rows = if has_emblems { EMBLEM_SIZE.height } else { 0 };
        let shelf_rows = CARD_ROWS.into_iter().take(shelves.len()).map(|rows| rows + gap.max(emblem_rows));
        let below = 3 + 3 * gap + shelf_rows.clone().sum::<u16>();
        let picture_rows = area.height.saturating_sub(below).min(16);
        let area = area.centered_vertically(Constraint::Length(picture_rows + below));
        let picture = draw_company(canvas, Rect { height: picture_rows, ..area }, view, speech, stranger_art, party);
        let column =
            Rect { y: area.y + picture_rows, height: below, ..area }.centered_horizontally(Constraint::Max(100));
        let heights = [2 + gap].into_iter().chain(shelf_rows).chain([1]).map(Constraint::Length);
        let rows = Layout::vertical(heights).split(column.inner(Margin::new(1, gap)));
        let card = shelves.get(self.selected.0).and_then(|cards| cards.get(self.selected.1));
        canvas.line(rows[0], 0, status_line(canvas, view, card).centered());
        canvas.line(rows[0], 1, departure_countdown(view, canvas).unwrap_or_else(|| prompt(canvas, view)).centered());
        if let Some(card) = card.filter(|_| !has_emblems) {
            draw_emblem_by_fire(canvas, picture, emblem(card, view));
        }
        self.drawn.clear();
        for (shelf, &row) in rows[1..=shelves.len()].iter().enumerate() {
            self.draw_shelf(canvas, Rect { height: row.height.saturating_sub(1), ..row }, &shelves, shelf, emblem_rows);
        }
        for &((shelf, card), place) in self.drawn.iter().filter(|_| has_emblems) {
            let corner = (place.x + place.width.saturating_sub(EMBLEM_SIZE.width) / 2, place.y.into());
            let icon = emblem(&shelves[shelf][card], view);
            let paper = if self.selected == (shelf, card) { highlight_colour(canvas) } else { canvas.palette.panel };
            renderer_for(canvas.theme).draw_icon(canvas, place, &IconPlace { icon, corner, size: EMBLEM_SIZE, paper });
        }
        self.draw_way_on(canvas, rows[shelves.len() + 1], shelves.len(), view);
        let hints = [
            Some(("←↑↓→", "choose")),
            Some(("enter", card.map_or("select", |card| if card.price == 0 { "take it" } else { "buy it" }))),
            view.options().has_legs.then_some(("tab", "the map")),
            Some(("esc", if view.me().offer.is_empty() { "walk on" } else { "decide later" })),
        ];
        canvas.footer(&hints.into_iter().flatten().collect::<Vec<_>>());
    }

    fn draw_shelf(&mut self, canvas: &mut Canvas, area: Rect, shelves: &[Vec<Card>], row: usize, emblem_rows: u16) {
        let cards = &shelves[row];
        let before = shelves[..row].iter().map(Vec::len).sum::<usize>();
        let first = if self.selected.0 == row { (self.selected.1 + 1).saturating_sub(CARDS_SHOWN) } else { 0 };
        let places =
            Layout::horizontal(vec![Constraint::Fill(1); cards.len().clamp(3, CARDS_SHOWN)]).spacing(1).split(area);
        for ((index, card), &place) in cards.iter().enumerate().skip(first).zip(places.iter()) {
            draw_card(canvas, place, card, before + index + 1, self.selected == (row, index), emblem_rows);
            self.drawn.push(((row, index), place));
        }
    }

    fn draw_way_on(&mut self, canvas: &mut Canvas, line: Rect, row: usize, view: &View) {
        let area = line.centered_horizontally(Constraint::Length(25));
        let palette = canvas.palette;
        let text = if has_fork(view) { "Choose the road" } else { "Walk on" };
        let label = if self.selected.0 >= row {
            highlight(canvas, area);
            canvas.bold(format!("› {text}  "), palette.lantern)
        } else {
            canvas.span(format!("{text} →"), palette.text)
        };
        canvas.line(area, 0, Line::from(label).centered());
        self.drawn.push(((row, 0), area));
    }
}

/// The picture of the fire, and under it what the stranger says. Returns the picture's area.
fn draw_company(
    canvas: &mut Canvas,
    area: Rect,
    view: &View,
    speech: &[String],
    stranger_art: &str,
    party: &[Sitter],
) -> Rect {
    let gap = u16::from(!speech.is_empty() && area.height >= ROOMY_PICTURE_ROWS);
    let words = Constraint::Length(speech.len() as u16 + gap);
    let [picture, words] = Layout::vertical([Constraint::Fill(1), words]).areas(area);
    let stranger = (!speech.is_empty()).then_some(stranger_art);
    let is_there = |art: &&str| view.moonlit_figures(WATCHER_WITHIN).any(|figure| figure.art == *art);
    let watcher = fireside_watchers().find(is_there);
    renderer_for(canvas.theme).draw_campfire(
        canvas,
        picture,
        Fireside { saved: view.me().saved, stranger, watcher, party },
    );
    for (nth, row) in speech.iter().enumerate() {
        let open = if nth == 0 { "\"" } else { "" };
        let close = if nth + 1 == speech.len() { "\"" } else { "" };
        let said = canvas.bold(format!("{open}{row}{close}"), canvas.palette.bark);
        canvas.line(words, gap + nth as u16, Line::from(said).centered());
    }
    picture
}

fn has_fork(view: &View) -> bool {
    view.current_leg().ways.len() > 1
}

fn move_selection((shelf, card): Selection, (across, down): (i32, i32), shelves: &[Vec<Card>]) -> Selection {
    let shelf = (shelf as i32 + down).rem_euclid(shelves.len() as i32 + 1) as usize;
    let last = shelves.get(shelf).map_or(card, |cards| cards.len() - 1);
    (shelf, card.saturating_add_signed(across as isize).min(last))
}

fn emblem(card: &Card, view: &View) -> Icon {
    let ware = if let Action::Buy(index) = card.action { view.wares().nth(index).map(|(it, _)| it.ware) } else { None };
    match ware {
        Some(Ware::Healing(_)) => Icon::Emblem("poultice".to_owned()),
        Some(Ware::NewOffer) => Icon::Emblem("tinder".to_owned()),
        Some(Ware::Item(_)) => Icon::Item(card.name.clone()),
        Some(Ware::Boon(_)) | None => Icon::Emblem(card.name.clone()),
    }
}

/// At the left end of the fire's picture, where it has faded into the night.
fn draw_emblem_by_fire(canvas: &mut Canvas, picture: Rect, icon: Icon) {
    let rows = picture.height.min(7);
    let corner = (picture.x + 1, (picture.bottom() - rows).into());
    let place = IconPlace { icon, corner, size: Size::new(2 * rows, rows), paper: canvas.palette.night };
    renderer_for(canvas.theme).draw_icon(canvas, picture, &place);
}

fn draw_card(canvas: &mut Canvas, area: Rect, card: &Card, number: usize, is_selected: bool, emblem_rows: u16) {
    let palette = canvas.palette;
    canvas.fill(area, palette.panel);
    if is_selected {
        highlight(canvas, area);
        canvas.line(area, emblem_rows, canvas.bold("›", palette.lantern));
    }
    let area = Rect { y: area.y + emblem_rows, height: area.height.saturating_sub(emblem_rows), ..area };
    let (name, text) = match card.unavailable {
        Some(_) => (palette.quiet, palette.quiet),
        None => (if is_selected { palette.lantern } else { palette.bone }, palette.text),
    };
    let price = match (card.unavailable, card.price) {
        (None, 0) => canvas.span("free", palette.good),
        (None, price) => canvas.bold(format!("◊{price}"), palette.warning),
        (Some(""), price) => canvas.span(format!("need ◊{price}"), palette.danger),
        (Some(why), _) => canvas.span(why, palette.quiet),
    };
    let inside = area.inner(Margin::new(1, 0));
    canvas.line(inside, 0, vec![canvas.bold(format!("{number} "), palette.key), canvas.bold(&card.name, name)]);
    let about = canvas.with_keys(&card.about, canvas.theme.ink(text));
    paragraphs(canvas, Rect { y: inside.y + 1, height: inside.height.saturating_sub(1), ..inside }, about);
    // If the name leaves no room, the price goes in the card's last row.
    let is_crowded = card.name.chars().count() + 3 + price.width() > inside.width.into();
    canvas.line(
        inside,
        if is_crowded { inside.height.saturating_sub(1) } else { 0 },
        Line::from(price).right_aligned(),
    );
}

/// Health and oil, with the oil that would be left after buying the selected card.
fn status_line(canvas: &Canvas, view: &View, card: Option<&Card>) -> Line<'static> {
    let me = view.me();
    let palette = canvas.palette;
    let mended = if let Some(Notice::Rested(healed @ 1..)) = view.hud().notice() {
        format!(" (+{healed})")
    } else {
        String::new()
    };
    let mut line =
        Line::from(canvas.span(format!("Health {}{mended}   Saved {}", me.vitals.health, me.saved), palette.text));
    if let Some(oil) = view.oil() {
        let left = oil.saturating_sub(card.filter(|card| card.unavailable.is_none()).map_or(0, |card| card.price));
        let colour = if left < view.tuning().oil.gutters_below { palette.danger } else { palette.warning };
        let after = if left == oil { String::new() } else { format!(" → {left}") };
        line.extend([Span::raw("   "), canvas.bold(format!("◊ Oil {oil}{after}"), colour)]);
        line.extend(burn_time(left, view).map(|time| canvas.span(format!(", light for {time}"), palette.quiet)));
    }
    line
}

/// How long this much oil lasts with the lantern open. `None` if light does not burn oil over time.
fn burn_time(oil: u16, view: &View) -> Option<Ticks> {
    let burn = (view.tuning().oil.burn * view.stats().thirst).to_f64();
    (burn > 0.0).then(|| Ticks((f64::from(oil) / burn * f64::from(Ticks::PER_SECOND)) as u32))
}

fn prompt(canvas: &Canvas, view: &View) -> Line<'static> {
    let text = match (view.me().offer.is_empty(), view.oil()) {
        (false, None) => "The flames offer you one thing.",
        (false, Some(_)) => "The flames give you one thing. For more, they want your oil.",
        (true, _) => "What you spend here, you will not have for light.",
    };
    canvas.span(text, canvas.palette.quiet).into()
}
