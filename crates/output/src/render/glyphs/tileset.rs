//! The glyphs and colours of each kind of ground in full light, from `data/looks.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use ratatui::style::Modifier;
use serde::Deserialize;
use woodlands_core::common::{Ground, embedded_files};
use woodlands_core::level::Look;

use crate::render::camera::Square;
use crate::render::position_hash;
use crate::render::theme::{Colour, Palette};

static TILESETS: LazyLock<BTreeMap<Look, Tileset>> = LazyLock::new(|| embedded_files::LOOKS.parse());

const EMBERS: Colour = Colour::new(0xa8_2408, Colour::RED);

type Rgb = (u8, u8, u8);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tileset {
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

impl Tileset {
    pub fn of(look: Look) -> &'static Self {
        &TILESETS[&look]
    }

    /// Two rows of four columns.
    pub fn large_tree(&self) -> &[String; 2] {
        &self.large_trees[0]
    }

    pub fn leaves(&self) -> Colour {
        Colour::from_rgb(self.leaves, Colour::GREEN + Colour::BRIGHT)
    }

    /// `beat` moves the water and the flames.
    pub fn swatch(&'static self, ground: Ground, square: Square, beat: u32, palette: &Palette) -> Swatch {
        let quarter =
            square.quarter.and_then(|(across, down)| Some(half(self.large(ground, square, beat)?[down], across)));
        let (ink, paper) = self.colours(ground, palette);
        Swatch {
            glyphs: quarter.unwrap_or_else(|| self.glyphs(ground, square, beat)),
            ink,
            paper,
            modifier: Modifier::empty(),
        }
    }

    fn glyphs(&'static self, ground: Ground, square: Square, beat: u32) -> &'static str {
        let hash = |salt| position_hash(square.index.col, square.index.row, salt);
        let one_of = |pairs: &[&'static str], salt| *pick(pairs, hash(salt));
        match ground {
            // A large tile has no more tufts and pebbles than a small one.
            Ground::Grass | Ground::Trail if square.quarter.is_some() && !hash(4).is_multiple_of(4) => "  ",
            Ground::Trail => one_of(&["  ", "  ", "  ", ". ", "  ", " ,"], 0),
            Ground::Tree => pick(&self.trees, hash(0)).as_str(),
            Ground::Rock => one_of(&["▓▒", "▒▓"], 0),
            Ground::Water => one_of(&["~ ", " ~", "≈ ", " ≈"], (beat + hash(1) % 8) / 8),
            Ground::Thorns => one_of(&["&%", "%&", "&&"], 0),
            Ground::TallGrass => one_of(&["\"\"", "//", "\\\"", "\"/"], 0),
            Ground::Log => "(O",
            Ground::Bush => "%%",
            Ground::Campfire => one_of(&["▲^", "^▲", "▲▲"], beat),
            Ground::Goal => "»»",
            // Open grass.
            _ => pick(&self.tufts, hash(0)).as_str(),
        }
    }

    /// The two rows of a large tile, if it is one thing and not a texture.
    fn large(&'static self, ground: Ground, square: Square, beat: u32) -> Option<[&'static str; 2]> {
        let hash = |salt| position_hash(square.tile.col, square.tile.row, salt);
        Some(match ground {
            Ground::Tree => pick(&self.large_trees, hash(0)).each_ref().map(String::as_str),
            Ground::Rock => *pick(&[["░▒▒░", "▒▓▓▒"], ["░▒░ ", "▒▓▓▒"], [" ░▒░", "▒▓▓▒"]], hash(0)),
            Ground::Log => [" ___", "((O)"],
            Ground::Bush => [" %% ", "%%%%"],
            Ground::Campfire => *pick(&[[" )( ", "(▲▲)"], [" (^ ", "(▲▲)"], [" ^) ", ")▲▲("]], hash(beat)),
            _ => return None,
        })
    }

    /// The foreground and the background.
    fn colours(&self, ground: Ground, palette: &Palette) -> (Colour, Colour) {
        let [grass, trail, water] =
            [self.grass, self.trail, self.water].map(|rgb| Colour::from_rgb(rgb, Colour::BLACK));
        let reeds = Colour::from_rgb(self.reeds, Colour::GREEN);
        let shade = grass.towards(palette.night, 45);
        match ground {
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
            // Open grass.
            _ => (reeds.towards(grass, 50), grass),
        }
    }
}

fn pick<T>(choices: &[T], hash: u32) -> &T {
    &choices[hash as usize % choices.len()]
}

/// The first two characters of a row, or the two after them.
fn half(row: &str, index: usize) -> &str {
    let (left, right) = row.split_at(row.char_indices().nth(2).map_or(0, |(at, _)| at));
    [left, right][index]
}
