//! Shows the route map of a finished game or a replay.

use woodlands_game::client::Client;
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::route_map::RouteMap;

use super::{Next, Screen};
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::heading;

pub struct RouteReviewScreen(RouteMap, Client);

impl RouteReviewScreen {
    pub fn new(client: Client) -> Self {
        Self(RouteMap::new(&client.view()), client)
    }
}

impl Screen for RouteReviewScreen {
    fn input(&mut self, input: UiEvent, _: &mut Context) -> Next {
        if input.pressed().is_some() || matches!(input, UiEvent::Click(_)) { Next::BACK } else { Next::Stay }
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let area = heading(canvas, "The road taken");
        self.0.draw(canvas, area, &self.1.view(), None, &context.known_creatures);
        canvas.footer(&[("any key", "back")]);
    }
}
