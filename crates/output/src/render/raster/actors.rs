//! Chooses the drawing, the pose and the light for each creature, player and object of a scene.

use woodlands_core::common::{EnemyKind, LanternKind, Model, Property};
use woodlands_core::grid::{Point, Ticks, Tile};
use woodlands_core::sort;

use super::bitmap::{FIGURE, SHELTER};
use super::figure::Presence;
use super::rgb::Light;
use super::viewport::{Viewport, tiles};
use crate::render::drawing::{Colours, Drawing, Request, Size};
use crate::render::scene::{CreatureFigure, HandLantern, PlayerFigure, Posture, PropFigure, PropShape};
use crate::render::theme::{Colour, Palette};

/// Where the saved Quirkymals rest round a fire.
const RESTING_PLACES: [(i32, i32); 6] = [(-2, -1), (2, 1), (2, -1), (-2, 1), (0, -3), (0, 2)];

/// Who an actor is, so that its poses can be followed from frame to frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Creature(u32),
    Player,
    /// With their colour.
    Friend([u8; 3]),
    /// Something that the player can take or use.
    Object,
    Scenery,
}

pub struct Actor {
    pub role: Role,
    pub at: Point,
    pub drawing: &'static Drawing,
    pub pose: String,
    pub seconds: f32,
    pub mirrored: bool,
    pub colours: Colours,
    pub presence: Presence,
    /// All else is drawn over it, because it lies on the ground or is a ghost in a race.
    pub is_underfoot: bool,
    /// The radius of its own tell, in tiles.
    pub own_ground: f32,
    /// It is scenery that must show with no lantern on it.
    pub is_moonlit: bool,
}

impl Actor {
    fn new(role: Role, at: Point, drawing: &'static Drawing, palette: &Palette) -> Self {
        Self {
            role,
            at,
            drawing,
            pose: String::new(),
            seconds: 0.0,
            mirrored: false,
            colours: Colours::new(palette),
            presence: Presence::Solid,
            is_underfoot: false,
            own_ground: 0.0,
            is_moonlit: false,
        }
    }

    pub fn creature(creature: &CreatureFigure, palette: &Palette) -> Self {
        let pose = creature.pose;
        let drawing = Drawing::of_creature(pose.model.kind(), &pose.model.definition().name);
        let actor = Self::new(Role::Creature(creature.pose.seed), pose.at, drawing, palette);
        let (outer, inner) = pose.petals();
        Self {
            pose: format!("{:?}{}", pose.state, if pose.is_walking && creature.is_seen { " walking" } else { "" }),
            seconds: seconds(pose.time),
            mirrored: creature.faces_west,
            colours: Colours {
                tint: vivid(palette.ink(outer)),
                accent: palette.ink(inner).rgb,
                wash: creature.tint.map(|tint| tint.0),
                ..actor.colours
            },
            presence: match (creature.is_seen, creature.only_eyes_show) {
                (false, _) => Presence::Remembered,
                (true, true) => Presence::Eyes,
                (true, false) => Presence::Solid,
            },
            is_underfoot: creature.is_underfoot,
            ..actor
        }
    }

    pub fn player(player: &PlayerFigure, role: Role, kind: LanternKind, now: Ticks, palette: &Palette) -> Self {
        let actor = Self::new(role, player.at, traveller(), palette);
        let facing = match player.gaze.offset() {
            (_, ..0) => "away",
            (0, _) => "toward",
            _ => "",
        };
        let lantern = match player.lantern {
            Some(HandLantern::Open) => format!("{kind:?}").to_lowercase(),
            Some(HandLantern::Shut) => format!("{kind:?} shut").to_lowercase(),
            None => String::new(),
        };
        Self {
            pose: format!("{:?} {facing} {lantern}", player.posture),
            seconds: seconds(now),
            mirrored: player.gaze.offset().0 < 0,
            colours: Colours { tint: player.colour.map_or(actor.colours.tint, vivid), ..actor.colours },
            ..actor
        }
    }

    /// `pixels` is the side of a tile.
    pub fn request(&self, pixels: i32) -> Request<'_> {
        let request = Request::new(self.drawing, Size::figure(pixels as f32));
        Request { pose: &self.pose, seconds: self.seconds, mirrored: self.mirrored, colours: self.colours, ..request }
    }

    pub fn claim(&self) -> u8 {
        match self.role {
            Role::Creature(_) | Role::Player | Role::Friend(_) => FIGURE,
            Role::Object => SHELTER,
            Role::Scenery => 0,
        }
    }
}

/// Every actor of a scene, from back to front. The player comes last, and is never covered.
pub fn of(viewport: &Viewport) -> Vec<Actor> {
    let scene = viewport.scene;
    let palette = viewport.palette;
    let mut cast = objects(viewport);
    for creature in &scene.creatures {
        let tell = scene.tells.iter().find(|tell| tell.seed == creature.pose.seed);
        let own_ground = tell.map_or(0.0, |tell| tiles(tell.radius) + 1.0);
        cast.push(Actor { own_ground, ..Actor::creature(creature, palette) });
    }
    for rival in scene.rivals.iter().filter(|rival| !rival.has_fallen) {
        let (posture, now) =
            if rival.is_walking { (Posture::Walking, scene.now) } else { (Posture::Standing, Ticks(0)) };
        cast.push(Actor {
            pose: format!("{posture:?} {}", LanternKind::default().name()),
            seconds: seconds(now),
            mirrored: rival.faces_west,
            presence: Presence::Pale,
            is_underfoot: true,
            ..Actor::new(Role::Scenery, rival.at, traveller(), palette)
        });
    }
    for &at in &scene.other_players {
        let other = Actor::new(Role::Friend(palette.friend.rgb), at, traveller(), palette);
        cast.push(Actor { colours: Colours { tint: vivid(palette.friend), ..other.colours }, ..other });
    }
    let player = |player: &PlayerFigure, role| {
        // In blocks, breathing would cost bytes for as long as the player stood still.
        let is_still = player.posture == Posture::Standing && (viewport.is_blocks() || !scene.flicker);
        let kind = scene.lights.lantern_kind;
        Actor::player(player, role, kind, if is_still { Ticks(0) } else { scene.now }, palette)
    };
    cast.extend(scene.friends.iter().map(|it| player(it, Role::Friend(it.colour.map_or([0; 3], |it| it.rgb)))));
    sort::by_key(&mut cast, |actor| (!actor.is_underfoot, actor.at.y));
    cast.extend(scene.player.iter().map(|it| player(it, Role::Player)));
    cast
}

fn objects(viewport: &Viewport) -> Vec<Actor> {
    let scene = viewport.scene;
    let objects = &scene.objects;
    let mut cast = Vec::new();
    let mut add = |role, at, drawing, pose: &str, is_lit| {
        let presence = if is_lit { Presence::Solid } else { Presence::Remembered };
        let actor = Actor::new(role, at, drawing, viewport.palette);
        cast.push(Actor { pose: pose.to_owned(), seconds: viewport.time(), presence, ..actor });
    };
    for fire in &objects.campfires {
        add(Role::Object, fire.tile.centre(), prop("campfire"), "", true);
        let resting = |(cols, rows)| Tile::centre(fire.tile.offset(cols, rows));
        for at in RESTING_PLACES.into_iter().take(fire.resting).map(resting) {
            add(Role::Object, at, prop("resting"), "", true);
        }
    }
    for shrine in &objects.shrines {
        add(Role::Object, shrine.at, prop("shrine"), if shrine.is_spent { "spent" } else { "" }, true);
    }
    for item in &objects.items {
        add(Role::Object, item.at, Drawing::of_item(item.name), "", item.is_lit);
    }
    for &flask in &objects.flasks {
        add(Role::Object, flask, prop("flask"), "", true);
    }
    for lamp in &objects.lamps {
        add(Role::Object, lamp.at, prop(if lamp.has_cone { "lamp" } else { "spark" }), "", true);
    }
    for rival in scene.rivals.iter().filter(|rival| rival.has_fallen) {
        add(Role::Scenery, rival.at, Drawing::figure("grave"), "", true);
    }
    cast.extend(scene.props.iter().map(|it| level_prop(it, viewport)));
    cast
}

fn level_prop(it: &PropFigure, viewport: &Viewport) -> Actor {
    let (role, drawing) = match it.shape {
        PropShape::Figure(name) => (Role::Scenery, Drawing::figure(name)),
        PropShape::GatePost => (Role::Scenery, prop(it.shape.name())),
        _ => (Role::Object, prop(it.shape.name())),
    };
    Actor {
        pose: if it.is_on { "on" } else { "" }.to_owned(),
        seconds: it.age.map_or(viewport.time(), seconds),
        // Scenery stays solid under the moon, as trees do.
        presence: if it.is_lit || role == Role::Scenery { Presence::Solid } else { Presence::Remembered },
        is_moonlit: it.is_moonlit,
        ..Actor::new(role, it.at, drawing, viewport.palette)
    }
}

/// # Panics
/// If `data/drawings/props.ron` lacks it. The tests draw every one.
pub fn prop(name: &str) -> &'static Drawing {
    Drawing::named(&format!("props/{name}")).expect("a test draws each prop")
}

/// # Panics
/// If `data/drawings/scenery.ron` lacks it. The tests draw every one.
pub fn scenery(name: &str) -> &'static Drawing {
    Drawing::named(&format!("scenery/{name}")).expect("a test draws each piece of scenery")
}

pub fn creature(kind: EnemyKind) -> &'static Drawing {
    Drawing::of_creature(kind, &Model::of(kind).definition().name)
}

/// The colours of a kind, where no one creature is meant. A flower would otherwise have the traveller's red.
pub fn usual_colours(kind: EnemyKind, palette: &Palette) -> Colours {
    const PETALS: [u8; 3] = [255, 150, 215];
    let colours = Colours::new(palette);
    Colours { tint: if kind.has(Property::FrozenByLight) { PETALS } else { colours.tint }, ..colours }
}

pub fn traveller() -> &'static Drawing {
    Drawing::named("traveller/traveller").expect("every test of the picture draws it")
}

/// The colour of a cloak or a petal.
pub fn vivid(colour: Colour) -> [u8; 3] {
    let colour = (Light::from(colour).vivid() * 0.9).rgb();
    [colour.0, colour.1, colour.2]
}

fn seconds(time: Ticks) -> f32 {
    const PERIOD: u32 = 1 << 18;
    (time.0 % PERIOD) as f32 / Ticks::PER_SECOND as f32
}
