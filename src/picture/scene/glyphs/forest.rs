//! The glyphs and colours of each kind of ground in full light, from `data/looks.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use ratatui::style::Modifier;
use serde::Deserialize;

use crate::level::Look;
use crate::picture::camera::Spot;
use crate::picture::scatter;
use crate::picture::theme::{Colour, Palette};
use crate::rules::Ground;
use crate::text::built_in;

static FORESTS: LazyLock<BTreeMap<Look, Forest>> =
    LazyLock::new(|| built_in(include_str!("../../../../data/looks.ron")));

const EMBERS: Colour = Colour::new(0xa8_2408, Colour::RED);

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
    large_trees: Vec<[String; 2]>,
    tufts: Vec<String>,
}

/// How one square is drawn: two glyphs, with one foreground and one background.
#[derive(Clone, Copy, Debug)]
pub struct Swatch {
    pub glyphs: &'static str,
    pub ink: Colour,
    pub paper: Colour,
    pub modifier: Modifier,
}

impl Forest {
    pub fn of(look: Look) -> &'static Self {
        &FORESTS[&look]
    }

    /// Two rows of four columns.
    pub fn large_tree(&self) -> &[String; 2] {
        &self.large_trees[0]
    }

    pub fn leaves(&self) -> Colour {
        Colour::from_rgb(self.leaves, Colour::GREEN + Colour::BRIGHT)
    }

    /// `beat` moves the water and the flames.
    pub fn swatch(&'static self, ground: Ground, spot: Spot, beat: u32, palette: &Palette) -> Swatch {
        let quarter = spot.quarter.and_then(|(across, down)| Some(half(self.large(ground, spot, beat)?[down], across)));
        let (ink, paper) = self.colours(ground, palette);
        Swatch {
            glyphs: quarter.unwrap_or_else(|| self.glyphs(ground, spot, beat)),
            ink,
            paper,
            modifier: Modifier::empty(),
        }
    }

    fn glyphs(&'static self, ground: Ground, spot: Spot, beat: u32) -> &'static str {
        let whim = |salt| scatter(spot.grain.col, spot.grain.row, salt);
        let one_of = |pairs: &[&'static str], salt| *among(pairs, whim(salt));
        match ground {
            // A large tile has no more tufts and pebbles than a small one.
            Ground::Grass | Ground::Trail if spot.quarter.is_some() && !whim(4).is_multiple_of(4) => "  ",
            Ground::Grass => among(&self.tufts, whim(0)).as_str(),
            Ground::Trail => one_of(&["  ", "  ", "  ", ". ", "  ", " ,"], 0),
            Ground::Tree => among(&self.trees, whim(0)).as_str(),
            Ground::Rock => one_of(&["▓▒", "▒▓"], 0),
            Ground::Water => one_of(&["~ ", " ~", "≈ ", " ≈"], (beat + whim(1) % 8) / 8),
            Ground::Thorns => one_of(&["&%", "%&", "&&"], 0),
            Ground::TallGrass => one_of(&["\"\"", "//", "\\\"", "\"/"], 0),
            Ground::Log => "(O",
            Ground::Bush => "%%",
            Ground::Campfire => one_of(&["▲^", "^▲", "▲▲"], beat),
            Ground::Goal => "»»",
        }
    }

    /// The two rows of a large tile, if it is one thing and not a texture.
    fn large(&'static self, ground: Ground, spot: Spot, beat: u32) -> Option<[&'static str; 2]> {
        let whim = |salt| scatter(spot.tile.col, spot.tile.row, salt);
        Some(match ground {
            Ground::Tree => among(&self.large_trees, whim(0)).each_ref().map(String::as_str),
            Ground::Rock => *among(&[["░▒▒░", "▒▓▓▒"], ["░▒░ ", "▒▓▓▒"], [" ░▒░", "▒▓▓▒"]], whim(0)),
            Ground::Log => [" ___", "((O)"],
            Ground::Bush => [" %% ", "%%%%"],
            Ground::Campfire => *among(&[[" )( ", "(▲▲)"], [" (^ ", "(▲▲)"], [" ^) ", ")▲▲("]], whim(beat)),
            _ => return None,
        })
    }

    /// The foreground and the background.
    fn colours(&self, ground: Ground, palette: &Palette) -> (Colour, Colour) {
        let [grass, trail, water] =
            [self.grass, self.trail, self.water].map(|rgb| Colour::from_rgb(rgb, Colour::BLACK));
        let (reeds, shade) = (Colour::from_rgb(self.reeds, Colour::GREEN), grass.towards(palette.night, 45));
        match ground {
            Ground::Grass => (reeds.towards(grass, 50), grass),
            Ground::Trail => (palette.bark.towards(trail, 55), trail),
            Ground::Tree => (self.leaves(), shade),
            Ground::Rock => (palette.faded.towards(shade, 25), shade),
            Ground::Water => (palette.friend.towards(water, 35).or_basic(Colour::CYAN), water),
            Ground::Thorns => (palette.danger.towards(trail, 25), trail.towards(palette.night, 60)),
            Ground::TallGrass => (reeds, grass.towards(reeds, 10)),
            Ground::Log => (palette.bark, trail.towards(palette.night, 50)),
            Ground::Bush => (self.leaves().or_basic(Colour::GREEN), shade),
            Ground::Campfire => (palette.lantern, EMBERS),
            Ground::Goal => {
                (palette.night.or_basic(palette.bone.basic), palette.lantern.towards(trail, 50).or_basic(Colour::BLACK))
            }
        }
    }
}

fn among<T>(choices: &[T], whim: u32) -> &T {
    &choices[whim as usize % choices.len()]
}

/// The first two characters of a row, or the two after them.
fn half(row: &str, index: usize) -> &str {
    let (left, right) = row.split_at(row.char_indices().nth(2).map_or(0, |(at, _)| at));
    [left, right][index]
}
