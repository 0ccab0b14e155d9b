//! The scene of a level that is being edited: everything shows, in daylight, as it is at the start.

use woodlands_core::common::{ItemId, Tuning, Variant};
use woodlands_core::grid::{Direction, Point, Studs, Ticks, Tile};
use woodlands_core::level::{Enemy, Prop, Sketch};
use woodlands_core::sort;
use woodlands_game::client::CreaturePose;

use super::objects::{ItemFigure, ShrineFigure};
use super::{
    Campfire, CreatureFigure, GroundLayer, HandLantern, Objects, PlayerFigure, Posture, PropFigure, PropShape, Scene,
    SceneLights, ScreenEffects, WeatherLayer,
};

impl<'a> Scene<'a> {
    pub fn of_sketch(sketch: &'a Sketch, tuning: &Tuning, variants: &[Variant], viewpoint: Point) -> Self {
        let mut creatures: Vec<_> = sketch.enemies.iter().map(|enemy| creature(enemy, variants)).collect();
        sort::by_key(&mut creatures, |creature| creature.pose.at.y);
        let mut props: Vec<_> = sketch.props.iter().flat_map(prop_figures).collect();
        sort::by_key(&mut props, |prop| prop.at.y);
        Self {
            now: Ticks(0),
            flicker: false,
            viewpoint,
            ground: GroundLayer::all_lit(&sketch.map),
            lights: SceneLights { daylight: true, ..SceneLights::default() },
            weather: WeatherLayer::default(),
            objects: objects(sketch, tuning),
            props,
            creatures,
            player: sketch.starts.first().map(|start| PlayerFigure {
                at: start.centre(),
                gaze: Direction::E,
                posture: Posture::Standing,
                colour: None,
                lantern: Some(HandLantern::Open),
            }),
            friends: Vec::new(),
            other_players: sketch.starts.iter().skip(1).map(|start| start.centre()).collect(),
            rivals: Vec::new(),
            tells: Vec::new(),
            way_to_refuge: &[],
            effects: ScreenEffects::default(),
            markers: Vec::new(),
            marks: Vec::new(),
            labels: Vec::new(),
        }
    }
}

fn creature(enemy: &Enemy, variants: &[Variant]) -> CreatureFigure {
    let pose = CreaturePose::still(enemy.kind, enemy.hostile == Some(false), enemy.at.centre());
    let variant = variants.iter().find(|variant| enemy.variant.as_ref() == Some(&variant.name));
    let mut figure = CreatureFigure::in_full_view(pose);
    figure.tint = variant.and_then(|variant| variant.tint);
    figure
}

fn prop_figures(prop: &Prop) -> Vec<PropFigure<'_>> {
    let (from, to) = prop.corners();
    let (shape, tiles) = match prop {
        Prop::Area { .. } | Prop::Gate { unseen: true, .. } => return Vec::new(),
        Prop::Gate { .. } => (PropShape::GatePost, vec![from, to]),
        Prop::Brazier { .. } => (PropShape::Brazier, vec![from]),
        Prop::Lever { .. } => (PropShape::Lever, vec![from]),
        Prop::Plate { .. } => (PropShape::Plate, vec![from]),
        Prop::Note { .. } => (PropShape::Note, vec![from]),
        Prop::Figure { art, .. } => (PropShape::Figure(art), vec![from]),
    };
    tiles.into_iter().map(|tile| PropFigure::plain(tile, shape, prop.starts_on())).collect()
}

fn objects<'a>(sketch: &'a Sketch, tuning: &Tuning) -> Objects<'a> {
    let is_flask =
        |name: &Option<String>| name.as_ref().and_then(|it| tuning.content.item_named(it)) == Some(ItemId::OIL);
    let (flasks, items): (Vec<_>, Vec<_>) = sketch.items.iter().partition(|(_, name)| is_flask(name));
    let item = |(tile, name): &'a (Tile, Option<String>)| ItemFigure {
        at: tile.centre(),
        name: name.as_deref().unwrap_or_default(),
        is_lit: true,
    };
    let campfire = |&tile| Campfire { tile, radius: tuning.campfire.radius, resting: 0 };
    let shrine = |tile: &Tile| ShrineFigure { at: tile.centre(), reach: Studs(0), is_spent: false };
    Objects {
        campfires: sketch.map.terrain.campfires().iter().map(campfire).collect(),
        items: items.into_iter().map(item).collect(),
        flasks: flasks.into_iter().map(|(tile, _)| tile.centre()).collect(),
        lamps: Vec::new(),
        shrines: sketch.shrines.iter().map(shrine).collect(),
        throw: None,
    }
}
