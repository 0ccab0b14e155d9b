//! The pages shown at a campfire or a fork. They are part of the play screen, because a party's game keeps running.

mod crossroads;
mod fireside;
mod shelves;
mod wish;

use std::time::Duration;

use crate::client::View;
use crate::picture::canvas::Canvas;
use crate::profile::Key;
use crate::protocol::{Action, Status};
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crossroads::Crossroads;
use fireside::Fireside;
pub use wish::CampWish;

/// A camp that opens by itself ignores keys for this long, because they were meant for the game.
const DEAF_FOR: Duration = Duration::from_millis(300);

pub struct Camp {
    /// `None` away from a fire.
    fire: Option<Fireside>,
    map: Option<Crossroads>,
    shows_map: bool,
    deaf_until: Duration,
}

impl Camp {
    /// Whether this is a level whose fires have more than a boon.
    pub fn is_for(view: &View) -> bool {
        view.oil().is_some() || view.charts().len() > 1
    }

    /// The key hint for opening the camp with the interact key. `None` if that key does something else here.
    pub fn offer(view: &View) -> Option<&'static str> {
        let is_by_fire = view.me().stance.safe;
        match () {
            () if is_by_fire && !view.me().offer.is_empty() => Some("choose a boon"),
            () if view.interaction().is_some() || view.status() != Status::Standing => None,
            () if is_by_fire && view.wares().next().is_some() => Some("sit by the fire"),
            () if is_by_fire && view.charts().len() > 1 || view.is_at_fork() => Some("the map"),
            () => None,
        }
    }

    /// Opens at the fire page if it offers anything, and otherwise at the map. `None` if there is neither.
    pub fn new(view: &View) -> Option<Self> {
        let map = (view.charts().len() > 1).then(|| Crossroads::new(view));
        let fire = Fireside::has_anything(view).then(Fireside::default);
        (map.is_some() || fire.is_some()).then(|| Self {
            shows_map: fire.is_none(),
            fire,
            map,
            deaf_until: Duration::ZERO,
        })
    }

    pub fn at_the_map(self) -> Self {
        Self { shows_map: self.map.is_some(), ..self }
    }

    pub fn unasked(self, now: Duration) -> Self {
        Self { deaf_until: now + DEAF_FOR, ..self }
    }

    /// Never returns `SwitchPage`, which is handled here.
    pub fn input(&mut self, input: UiEvent, view: &View, context: &Context) -> CampWish {
        let wish = match (input.pressed(), &mut self.map, &mut self.fire) {
            // Ignore Space: the player may still be jumping, and a choice here cannot be undone.
            (key, ..) if context.now < self.deaf_until || key == Some(Key::Char(' ')) => CampWish::Nothing,
            (Some(Key::Esc), ..) => CampWish::Go,
            (Some(Key::Tab), Some(_), Some(_)) => CampWish::Turn,
            (_, Some(map), _) if self.shows_map => map.input(input, view, &context.keys),
            (_, _, Some(fire)) => fire.input(input, view, &context.keys),
            _ => CampWish::Go,
        };
        // Without oil there is nothing to buy, so the fire page closes once the boon is taken.
        let is_spent = matches!(wish, CampWish::Do(Action::Choose(_))) && view.oil().is_none();
        match wish {
            CampWish::Do(action) if is_spent && view.chart().ways.len() < 2 => return CampWish::DoAndGo(action),
            CampWish::Do(_) if is_spent => (self.fire, self.shows_map) = (None, true),
            CampWish::Turn => {
                self.shows_map = !self.shows_map;
                return CampWish::Nothing;
            }
            _ => {}
        }
        wish
    }

    pub fn draw(&mut self, canvas: &mut Canvas, view: &View, context: &Context) {
        match (&mut self.map, &mut self.fire) {
            (Some(map), fire) if self.shows_map => map.draw(canvas, view, &context.lore, fire.is_some()),
            (_, Some(fire)) => fire.draw(canvas, view),
            _ => {}
        }
    }
}
