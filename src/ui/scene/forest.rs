//! What each kind of ground looks like in full light, from `data/looks.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::scatter;
use crate::grid::Tile;
use crate::level::Look;
use crate::rules::Ground;
use crate::text::built_in;
use crate::ui::theme::{Colour, Palette};

static FORESTS: LazyLock<BTreeMap<Look, Forest>> = LazyLock::new(|| built_in(include_str!("../../../data/looks.ron")));

type Rgb = (u8, u8, u8);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Forest {
    grass: Rgb,
    trail: Rgb,
    leaves: Rgb,
    reeds: Rgb,
    water: Rgb,
    trees: Vec<String>,
    tufts: Vec<String>,
}

/// One tile: two columns of glyphs, in one ink on one paper.
#[derive(Clone, Copy, Debug)]
pub struct Swatch {
    pub glyphs: &'static str,
    pub ink: Colour,
    pub paper: Colour,
}

impl Forest {
    pub fn of(look: Look) -> &'static Self {
        &FORESTS[&look]
    }

    /// `beat` moves the water and the flames.
    pub fn swatch(&'static self, ground: Ground, tile: Tile, beat: u32, palette: &Palette) -> Swatch {
        let pick = |salt: u32, count: usize| scatter(tile.col, tile.row, salt) as usize % count;
        let among = |glyphs: &[&'static str], salt| glyphs[pick(salt, glyphs.len())];
        let paper = |rgb| Colour::from_rgb(rgb, Colour::BLACK);
        let (grass, trail, water) = (paper(self.grass), paper(self.trail), paper(self.water));
        let (leaves, reeds) = (
            Colour::from_rgb(self.leaves, Colour::GREEN + Colour::BRIGHT),
            Colour::from_rgb(self.reeds, Colour::GREEN),
        );
        let shade = grass.towards(palette.night, 45);
        let (glyphs, ink, paper) = match ground {
            Ground::Tree => (self.trees[pick(0, self.trees.len())].as_str(), leaves, shade),
            Ground::Rock => (among(&["▓▒", "▒▓"], 0), palette.faded, shade),
            Ground::Water => {
                let ripple = among(&["~ ", " ~", "≈ ", " ≈"], (beat + pick(1, 8) as u32) / 8);
                (ripple, palette.friend.towards(water, 35).or_basic(Colour::CYAN), water)
            }
            Ground::Thorns => {
                (among(&["&%", "%&", "&&"], 0), palette.danger.towards(trail, 25), trail.towards(palette.night, 60))
            }
            Ground::TallGrass => (among(&["\"\"", "//", "\\\"", "\"/"], 0), reeds, grass.towards(reeds, 10)),
            Ground::Log => ("(O", palette.bark, trail.towards(palette.night, 50)),
            Ground::Bush => ("%%", leaves.or_basic(Colour::GREEN), shade),
            Ground::Trail => (among(&["  ", "  ", "  ", ". ", "  ", " ,"], 0), palette.bark.towards(trail, 55), trail),
            Ground::Campfire => (
                among(&["▲^", "^▲", "▲▲"], beat),
                palette.lantern,
                palette.fire.towards(palette.night, 38).or_basic(Colour::RED),
            ),
            Ground::Goal => (
                "»»",
                palette.night.or_basic(palette.bone.basic),
                palette.lantern.towards(trail, 50).or_basic(Colour::BLACK),
            ),
            _ => (self.tufts[pick(0, self.tufts.len())].as_str(), reeds.towards(grass, 50), grass),
        };
        Swatch { glyphs, ink, paper }
    }
}
