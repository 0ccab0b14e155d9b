//! The scene: what may be shown of a [`View`], as plain data in world units.
//!
//! This module alone decides what is visible. A renderer draws all that a scene holds, and never reads a view.

mod camera_constraints;
mod close_up;
mod creatures;
mod ground;
mod labels;
mod lights;
mod objects;
mod offscreen_markers;
mod players;
mod props;
mod rivals;
mod screen_effects;
mod sketch;
mod tells;
#[cfg(test)]
mod tests;
mod view_from_hiding;
mod weather;
mod web_thread;

pub use camera_constraints::Framing;
pub use close_up::CloseUp;
pub use creatures::CreatureFigure;
pub use ground::GroundLayer;
pub use labels::{Label, LabelDetail, Mark, seconds_until};
pub use lights::{LightOwner, SceneLights};
pub use objects::{Campfire, Objects};
pub use offscreen_markers::Marker;
pub use players::{HandLantern, PlayerFigure, Posture, player_colour};
pub use props::{PropFigure, PropShape};
pub use rivals::RivalFigure;
pub use screen_effects::{MIN_VIGNETTE_RADIUS, ScreenEffects, hit_shake, sweep_shake};
pub use tells::{TellFigure, TellShape};
pub use view_from_hiding::Hideout;
pub use weather::WeatherLayer;
pub use web_thread::{ThreadFigure, ThreadLook};
use woodlands_core::grid::{Point, Rect, Ticks, Tile};
use woodlands_core::sort;
use woodlands_game::client::{Animator, View};
use woodlands_game::protocol::NetworkId;

use super::theme::Palette;

/// What a scene depends on besides the game.
#[derive(Clone, Copy)]
pub struct SceneOptions {
    /// The tiles to describe.
    pub area: Rect,
    pub palette: &'static Palette,
    pub flicker: bool,
    /// The creature that the gaze is locked on.
    pub lock: Option<NetworkId>,
}

pub struct Scene<'a> {
    pub now: Ticks,
    /// Whether anything may move that is not a tell.
    pub flicker: bool,
    /// The position of the player, or of the friend whom they are watching.
    pub viewpoint: Point,
    pub ground: GroundLayer<'a>,
    pub lights: SceneLights<'a>,
    pub weather: WeatherLayer,
    pub objects: Objects<'a>,
    /// From north to south.
    pub props: Vec<PropFigure<'a>>,
    /// In drawing order, with ghosts first.
    pub creatures: Vec<CreatureFigure>,
    /// `None` while the player is watching a friend.
    pub player: Option<PlayerFigure>,
    /// In drawing order.
    pub friends: Vec<PlayerFigure>,
    /// The other players of a game that is not played as a party.
    pub other_players: Vec<Point>,
    pub rivals: Vec<RivalFigure<'a>>,
    pub tells: Vec<TellFigure>,
    /// The way to the nearest hiding place, seen before or not. It is empty unless the player must hide.
    pub way_to_refuge: &'a [Tile],
    pub effects: ScreenEffects,
    pub markers: Vec<Marker>,
    pub marks: Vec<Mark>,
    /// The most urgent first.
    pub labels: Vec<Label>,
}

impl<'a> Scene<'a> {
    pub fn new(view: &View<'a>, animator: &Animator, options: SceneOptions) -> Self {
        let SceneOptions { area, palette, flicker, lock } = options;
        let ground = GroundLayer::new(view, area);
        let props = props::all(view, &ground, flicker);
        let objects = Objects::new(view, &ground, &props);
        let way_to_refuge = tells::way_to_refuge(view);
        Self {
            now: view.now(),
            flicker,
            viewpoint: view.at(),
            lights: SceneLights::new(view, palette),
            weather: WeatherLayer::new(view, &ground),
            creatures: creatures::all(view, animator, lock, flicker),
            player: players::own(view, animator, palette),
            friends: players::friends(view, palette),
            other_players: view.picture().other_players().collect(),
            rivals: rivals::all(view, &ground),
            tells: tells::all(view, flicker),
            effects: ScreenEffects::new(view, flicker),
            markers: offscreen_markers::all(view, &props, &objects.flasks, way_to_refuge, palette, flicker),
            marks: labels::marks(view, palette),
            labels: labels::all(view),
            props,
            way_to_refuge,
            objects,
            ground,
        }
    }

    /// Adds figures that the game itself knows nothing of, by the names of their drawings. They show as props do.
    pub fn add_figures(&mut self, figures: &[(Tile, &'a str)]) {
        let known = figures.iter().filter(|&&(tile, _)| self.ground.is_known(tile));
        self.props.extend(known.map(|&(tile, art)| props::figure(tile, art, &self.ground)));
        sort::by_key(&mut self.props, |figure| figure.at.y);
    }

    /// A counter for animations that goes up once every `ticks`. It stays at 0 if flicker is off.
    pub fn beat(&self, ticks: u32) -> u32 {
        if self.flicker { self.now.0 / ticks } else { 0 }
    }
}
