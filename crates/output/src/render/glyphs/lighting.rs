//! Shades the ground in glyphs, so that lit, firelit and remembered ground all look different.

use ratatui::style::Modifier;
use woodlands_core::common::{Ground, Lantern};
use woodlands_core::grid::{Point, Studs};
use woodlands_game::client::TileLight;

use super::tileset::Swatch;
use crate::render::camera::Square;
use crate::render::position_hash;
use crate::render::scene::{Campfire, LightOwner, Scene};
use crate::render::theme::{Colour, Depth, Theme};

/// How far lit ground has faded towards the dark, in percent, from the lantern outwards. Few bands
/// keep a frame small, and the last is well above the glow, so the cone's edge is plain.
const BANDS: [u32; 4] = [0, 14, 28, 40];
const GLOW: u32 = 76;
const STARLIGHT: Colour = Colour::new(0x8c_aaf0, Colour::CYAN);
/// The light of a lantern that a creature carries.
const EERIE: Colour = Colour::new(0xaa_ffd6, Colour::GREEN);

/// The lights of one frame.
pub struct Lighting<'a> {
    theme: Theme,
    /// Each lantern with its tint.
    lanterns: Vec<(&'a Lantern, Option<Colour>)>,
    fires: &'a [Campfire],
    beat: u32,
    daylight: bool,
    /// The colour of the glow, for eyes that are used to the dark.
    starlight: Option<Colour>,
}

impl<'a> Lighting<'a> {
    pub fn new(scene: &'a Scene, theme: Theme, beat: u32) -> Self {
        let lights = &scene.lights;
        let palette = theme.palette;
        let tint = |owner| match owner {
            LightOwner::Player => (lights.guttering > 0.0).then_some(palette.fire),
            LightOwner::Friend(colour) => Some(colour),
            LightOwner::Lamp => None,
            LightOwner::Creature => Some(EERIE),
        };
        let dread = u32::from(lights.dread / 20) * 16;
        Self {
            theme,
            lanterns: lights.lanterns.iter().map(|&(lantern, owner)| (lantern, tint(owner))).collect(),
            fires: &scene.objects.campfires,
            beat,
            daylight: lights.daylight,
            starlight: lights.eyes_adjusted.then(|| STARLIGHT.towards(palette.dread, dread).or_basic(Colour::CYAN)),
        }
    }

    pub fn shade(&self, swatch: Swatch, ground: Ground, light: TileLight, square: Square) -> Swatch {
        let fire = self.fires.iter().find(|fire| fire.tile.centre().is_within(fire.radius, square.tile.centre()));
        match (light, fire) {
            _ if matches!(ground, Ground::Campfire | Ground::Goal) => Swatch { modifier: Modifier::BOLD, ..swatch },
            (TileLight::Lit, _) => {
                let (band, tint) = self.brightest_on(square);
                self.lit(self.tinted(swatch, tint), ground, band, fire.is_some())
            }
            (_, Some(fire)) => self.firelit(swatch, ground, band(square, fire.tile.centre(), fire.radius, 3)),
            (TileLight::Glow, _) if self.starlight.is_some() => self.starlit(swatch, ground, square),
            (TileLight::Glow, _) if self.theme.has_shades() => self.faded(swatch, GLOW, 55),
            _ => self.remembered(swatch, ground, square),
        }
    }

    /// The band of the lantern that lights a square best, and the tint of the first lantern that lights it.
    fn brightest_on(&self, square: Square) -> (usize, Option<Colour>) {
        let mut shining = self.lanterns.iter().filter(|(lantern, _)| lantern.lights(square.tile)).peekable();
        let tint = shining.peek().and_then(|&&(_, tint)| tint);
        let bands =
            shining.map(|(lantern, _)| band(square, lantern.tile().centre(), lantern.lens().reach, BANDS.len()));
        (bands.min().unwrap_or(if self.daylight { 0 } else { BANDS.len() - 1 }), tint)
    }

    /// Tints only in true colour. With fewer colours a friend's light looks like the player's.
    fn tinted(&self, swatch: Swatch, tint: Option<Colour>) -> Swatch {
        let tint = tint.filter(|_| self.theme.display.depth == Depth::True);
        let dim = |tint: Colour| swatch.paper.towards(tint.towards(self.theme.palette.night, 58), 36);
        Swatch { paper: tint.map_or(swatch.paper, dim), ..swatch }
    }

    /// A safe zone's edge must show in the lantern's light too.
    fn lit(&self, swatch: Swatch, ground: Ground, band: usize, is_safe: bool) -> Swatch {
        if !self.theme.has_shades() {
            return lit_by_glyphs(swatch, ground, is_safe);
        }
        if self.theme.display.depth == Depth::True {
            let warmed = Swatch { paper: swatch.paper.towards(self.ember(), if is_safe { 45 } else { 0 }), ..swatch };
            return self.faded(warmed, BANDS[band], BANDS[band] * 3 / 4);
        }
        let ramp = match ground {
            Ground::Trail if is_safe => [172, 130, 130, 130],
            Ground::Trail => [136, 94, 94, 58],
            Ground::Grass | Ground::TallGrass if is_safe => [100, 58, 58, 58],
            Ground::Grass | Ground::TallGrass => [64, 22, 22, 22],
            Ground::Water => [24, 24, 23, 23],
            _ => return swatch,
        };
        Swatch { paper: self.theme.or_indexed(swatch.paper, ramp[band]), ..swatch }
    }

    /// Starlight has one cold colour, so that it is never mistaken for light that would freeze a flower.
    fn starlit(&self, swatch: Swatch, ground: Ground, square: Square) -> Swatch {
        let theme = self.theme;
        let ink = self.starlight.unwrap_or(STARLIGHT);
        if !theme.has_shades() {
            let known = self.remembered(swatch, ground, square);
            let glyphs = if ground == Ground::Grass { ". " } else { known.glyphs };
            return Swatch { glyphs, ink, modifier: Modifier::empty(), ..known };
        }
        let (fade, index) = if ground == Ground::Trail { (64, 60) } else { (84, 17) };
        let paper = theme.or_indexed(ink.towards(theme.palette.night, fade), index);
        Swatch { ink: theme.or_indexed(ink.towards(swatch.ink, 25), 111), paper, ..swatch }
    }

    fn firelit(&self, swatch: Swatch, ground: Ground, band: usize) -> Swatch {
        let is_bare = !self.theme.has_shades() && matches!(ground, Ground::Trail | Ground::Grass);
        let warmed = Swatch {
            glyphs: if is_bare { "' " } else { swatch.glyphs },
            ink: swatch.ink.towards(self.theme.palette.fire, 55).or_basic(Colour::RED),
            paper: swatch.paper.towards(self.ember(), 55),
            ..swatch
        };
        let fade = 30 + 16 * band as u32 + 3 * (position_hash(band as i32, 0, self.beat) % 3);
        let firelit = self.faded(warmed, fade, fade / 2);
        Swatch { ink: self.theme.or_indexed(firelit.ink, [214, 172, 130][band]), ..firelit }
    }

    /// Nearly all remembered ground has the same two colours, which looks calm and is cheap to scroll.
    fn remembered(&self, swatch: Swatch, ground: Ground, square: Square) -> Swatch {
        let theme = self.theme;
        let palette = self.theme.palette;
        let modifier = if theme.display.depth == Depth::None { Modifier::DIM } else { Modifier::empty() };
        let dark = Swatch { ink: theme.or_indexed(palette.memory, 60), paper: palette.night, modifier, ..swatch };
        let one_in = |count| position_hash(square.index.col, square.index.row, 2).is_multiple_of(count);
        let glyphs = |glyphs| Swatch { glyphs, ..dark };
        match ground {
            Ground::Trail if theme.has_shades() => {
                Swatch { paper: palette.night.towards(palette.memory, 36), ..glyphs("  ") }
            }
            Ground::Trail => glyphs("- "),
            Ground::Grass if theme.has_shades() && one_in(3) => dark,
            Ground::Grass if one_in(if square.quarter.is_some() { 17 } else { 5 }) => glyphs("` "),
            Ground::Grass => glyphs("  "),
            Ground::Water => glyphs("~ "),
            Ground::Log => {
                Swatch { ink: palette.bark.towards(palette.memory, 45).or_basic(Colour::BLUE + Colour::BRIGHT), ..dark }
            }
            _ => dark,
        }
    }

    fn faded(&self, swatch: Swatch, paper: u32, ink: u32) -> Swatch {
        let night = self.theme.palette.night;
        Swatch { ink: swatch.ink.towards(night, ink), paper: swatch.paper.towards(night, paper), ..swatch }
    }

    fn ember(&self) -> Colour {
        self.theme.palette.fire.towards(self.theme.palette.night, 45)
    }
}

/// Which of `count` rings around a light a square is in.
fn band(square: Square, light: Point, reach: Studs, count: usize) -> usize {
    ((square.centre.distance(light).0 * count as i64 / (reach.0 + 1)) as usize).min(count - 1)
}

/// Without shades of background, lit ground has a glyph in every column, or a heavier one.
fn lit_by_glyphs(swatch: Swatch, ground: Ground, is_safe: bool) -> Swatch {
    let ink = if is_safe { swatch.ink.or_basic(Colour::RED) } else { swatch.ink };
    match ground {
        Ground::Trail => Swatch { glyphs: if is_safe { ":'" } else { "::" }, ink, ..swatch },
        Ground::Grass => Swatch { glyphs: if is_safe { ".'" } else { ".." }, ink, ..swatch },
        Ground::Water => Swatch { glyphs: "~~", ..swatch },
        _ => Swatch { modifier: Modifier::BOLD, ..swatch },
    }
}
