//! The pages shown at a campfire or a fork. They are part of the play screen, because a party's game keeps running.

mod chat_strip;
mod company;
mod map_page;
mod offers;
mod request;
mod shop_page;

use std::time::Duration;

use map_page::MapPage;
pub use request::CampRequest;
use shop_page::ShopPage;
use woodlands_game::client::View;
use woodlands_game::protocol::{Action, Status};
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::standings;
use woodlands_party::profile::Key;

use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::chat_key;

/// A camp that opens by itself ignores keys for this long, because they were meant for the game.
const IGNORE_KEYS_FOR: Duration = Duration::from_millis(300);

pub struct Camp {
    /// `None` away from a fire.
    fire: Option<ShopPage>,
    map: Option<MapPage>,
    shows_map: bool,
    ignore_keys_until: Duration,
}

impl Camp {
    /// The key hint for opening the camp with the interact key. `None` if that key does something else here.
    pub fn interact_label(view: &View) -> Option<&'static str> {
        let is_by_fire = view.me().stance.safe;
        match () {
            () if is_by_fire && !view.me().offer.is_empty() => Some("choose a boon"),
            () if view.interaction().is_some() || view.status() != Status::Standing => None,
            () if is_by_fire && view.wares().next().is_some() => Some("sit by the fire"),
            () if is_by_fire && view.options().has_legs || view.hud().is_at_fork() => Some("the map"),
            () => None,
        }
    }

    /// Opens at the fire page if it offers anything, and otherwise at the map. `None` if there is neither.
    pub fn new(view: &View) -> Option<Self> {
        let map = view.options().has_legs.then(|| MapPage::new(view));
        let fire = ShopPage::has_anything(view).then(ShopPage::default);
        (map.is_some() || fire.is_some()).then(|| Self {
            shows_map: fire.is_none(),
            fire,
            map,
            ignore_keys_until: Duration::ZERO,
        })
    }

    pub fn at_the_map(self) -> Self {
        Self { shows_map: self.map.is_some(), ..self }
    }

    pub fn ignoring_keys(self, now: Duration) -> Self {
        Self { ignore_keys_until: now + IGNORE_KEYS_FOR, ..self }
    }

    /// Never returns `SwitchPage`, which is handled here.
    pub fn input(&mut self, input: UiEvent, view: &View, context: &Context) -> CampRequest {
        let request = match (input.pressed(), &mut self.map, &mut self.fire) {
            // Ignore Space: the player may still be jumping, and a choice here cannot be undone.
            (key, ..) if context.now < self.ignore_keys_until || key == Some(Key::Char(' ')) => CampRequest::Nothing,
            (key @ Some(_), ..) if context.party.client.is_some() && key == chat_key(&context.keys) => {
                CampRequest::Chat
            }
            (Some(Key::Esc), ..) => CampRequest::Close,
            (Some(Key::Tab), Some(_), Some(_)) => CampRequest::SwitchPage,
            (_, Some(map), _) if self.shows_map => map.input(input, view, &context.keys),
            (_, _, Some(fire)) => fire.input(input, view, &context.keys),
            _ => CampRequest::Close,
        };
        // Where there is nothing to buy, the fire page closes once the boon is taken.
        let is_spent = matches!(request, CampRequest::Do(Action::Choose(_))) && view.wares().next().is_none();
        match request {
            CampRequest::Do(action) if is_spent && view.current_leg().ways.len() < 2 => {
                return CampRequest::DoAndClose(action);
            }
            CampRequest::Do(_) if is_spent => {
                self.fire = None;
                self.shows_map = true;
            }
            CampRequest::SwitchPage => {
                self.shows_map = !self.shows_map;
                return CampRequest::Nothing;
            }
            _ => {}
        }
        request
    }

    /// `speech` is what the stranger says, if they are at this fire.
    pub fn draw(&mut self, canvas: &mut Canvas, view: &View, speech: &[String], context: &Context) {
        let mut friends = None;
        match (&mut self.map, &mut self.fire) {
            (Some(map), fire) if self.shows_map => map.draw(canvas, view, &context.known_creatures, fire.is_some()),
            (_, Some(fire)) => {
                let sitters = company::sitters(view, context.party.lobby());
                fire.draw(canvas, view, speech, context.story.stranger_art(), &sitters);
                friends = Some(company::line(canvas, view, context.party.lobby()));
            }
            _ => {}
        }
        if let Some(party) = &context.party.client {
            chat_strip::draw(canvas, view, party, friends);
        }
        for (line, row) in standings(canvas, view, canvas.area().width.into()).into_iter().zip(1..) {
            canvas.line(canvas.area(), row, line.centered());
        }
    }
}
