//! Sprites, built from the letters that `data/sprites.ron` explains.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::bitmap::{Bitmap, Dot};
use super::rgb::Rgb;
use crate::client::{SpriteMedium, SpritePart, SpriteStyle};
use crate::common::{Ink, Pose, embedded_files};
use crate::grid::Ticks;
use crate::render::theme::{Colour, Palette};

pub(super) static POSES: LazyLock<BTreeMap<String, Pose>> = LazyLock::new(|| embedded_files::SPRITES.parse());

/// The cloak of a player who is alone.
pub const CLOAK: Rgb = Rgb(232, 66, 58);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sprite {
    /// The offset of its first pixel from its position.
    corner: (i32, i32),
    width: i32,
    pixels: Vec<Option<Rgb>>,
}

impl Sprite {
    /// `tint` takes the place of the pose's own ink.
    pub fn new(parts: impl Iterator<Item = SpritePart>, palette: &Palette, tint: Option<Rgb>) -> Self {
        let parts: Vec<SpritePart> = parts.collect();
        let least = |along: fn(&SpritePart) -> i32| parts.iter().map(along).min().unwrap_or(0);
        let corner = (least(|it| it.offset.0), least(|it| it.offset.1));
        let width = 1 - least(|it| -it.offset.0) - corner.0;
        let height = 1 - least(|it| -it.offset.1) - corner.1;
        let mut pixels = vec![None; (width * height) as usize];
        for part in parts {
            let ink = tint.filter(|_| !part.is_accent).unwrap_or_else(|| vivid(part.ink, palette));
            pixels[((part.offset.1 - corner.1) * width + part.offset.0 - corner.0) as usize] =
                colour(part.glyph, ink, palette);
        }
        Self { corner, width, pixels }
    }

    /// The frame at `time` of a sprite in `data/sprites.ron`. An unknown name gives the generic item.
    pub fn named(name: &str, time: Ticks, palette: &Palette, tint: Option<Rgb>) -> Self {
        let pose = POSES.get(name).unwrap_or_else(|| &POSES["item"]);
        Self::new(SpriteStyle { medium: SpriteMedium::Pixels, reduce_flicker: false }.parts(pose, time), palette, tint)
    }

    fn height(&self) -> i32 {
        self.pixels.len() as i32 / self.width.max(1)
    }

    fn at(&self, x: i32, y: i32) -> Option<Rgb> {
        ((0..self.width).contains(&x) && y >= 0).then(|| *self.pixels.get((y * self.width + x) as usize)?)?
    }

    fn resampled(&self, times: i32, pixel: impl Fn(i32, i32) -> Option<Rgb>) -> Self {
        let width = self.width * times;
        let corner = (self.corner.0 * times - times / 2, self.corner.1 * times - times / 2);
        Self {
            corner,
            width,
            pixels: (0..width * self.height() * times).map(|at| pixel(at % width, at / width)).collect(),
        }
    }

    /// Mirrors the sprite if `is_west`.
    pub fn facing(self, is_west: bool) -> Self {
        if !is_west {
            return self;
        }
        let corner = (1 - self.corner.0 - self.width, self.corner.1);
        Self { corner, ..self.resampled(1, |x, y| self.at(self.width - 1 - x, y)) }
    }

    pub fn dimmed(self, brightness: f32) -> Self {
        Self { pixels: self.pixels.iter().map(|pixel| pixel.map(|colour| colour.times(brightness))).collect(), ..self }
    }

    /// Enlarges the sprite. Doubling also smooths diagonal edges.
    pub fn zoomed(self, zoom: i32) -> Self {
        match zoom {
            ..=1 => self,
            _ if zoom % 2 == 1 => self.resampled(zoom, |x, y| self.at(x / zoom, y / zoom)),
            _ => {
                self.resampled(2, |x, y| self.quarter(x / 2, y / 2, 2 * (x % 2) - 1, 2 * (y % 2) - 1)).zoomed(zoom / 2)
            }
        }
    }

    /// A quarter of a pixel takes the colour of the two beside it, where they make a diagonal.
    fn quarter(&self, x: i32, y: i32, across: i32, down: i32) -> Option<Rgb> {
        let own = self.at(x, y);
        let beside = self.at(x + across, y);
        let below = self.at(x, y + down);
        let is_a_corner = beside == below && beside != self.at(x - across, y) && below != self.at(x, y - down);
        if is_a_corner && (own.is_none() || beside.is_none() && self.at(x - across, y - down).is_some()) {
            beside
        } else {
            own
        }
    }

    /// Each pixel's offset from the sprite's place, and its colour.
    pub fn pixels(&self) -> impl Iterator<Item = ((i32, i32), Rgb)> {
        let place = |at: i32| (self.corner.0 + at % self.width, self.corner.1 + at / self.width);
        self.pixels.iter().zip(0..).filter_map(move |(colour, at)| Some((place(at), (*colour)?)))
    }

    /// Draws it with a dark outline, so that it stands out on any ground.
    pub fn draw(&self, bitmap: &mut Bitmap, (x, y): Dot) {
        for (across, down) in (-1..=self.height()).flat_map(|down| (-1..=self.width).map(move |across| (across, down)))
        {
            let is_edge =
                [(0, 1), (1, 0), (0, -1), (-1, 0)].iter().any(|step| self.at(across + step.0, down + step.1).is_some());
            let dot = (x + 2 * (self.corner.0 + across), y + self.corner.1 + down);
            match self.at(across, down) {
                Some(colour) => bitmap.change_pixel(dot, |_| colour),
                None if is_edge => bitmap.change_pixel(dot, |under| under.blend(Rgb::NIGHT, 120)),
                None => {}
            }
        }
    }

    /// Draws it as something remembered: in moonlight, with the ground showing through.
    pub fn draw_faintly(&self, bitmap: &mut Bitmap, (x, y): Dot) {
        for ((across, down), colour) in self.pixels() {
            let faint = colour.moonlit(Rgb(116, 116, 176)).blend(colour, 30);
            bitmap.change_pixel((x + 2 * across, y + down), |under| under.blend(faint, 170));
        }
    }
}

/// The palette's colours are pale, to be read as text. A sprite needs more of the hue.
pub fn vivid(ink: Ink, palette: &Palette) -> Rgb {
    let colour = Rgb::from(palette.ink(ink));
    match ink {
        Ink::Hue(_) => colour.blend(Rgb::WHITE, -210),
        Ink::Stem => Rgb(96, 200, 84),
        _ => colour,
    }
}

/// The cloak of a player with this colour.
pub fn cloak(colour: Colour) -> Rgb {
    Rgb::from(colour).blend(Rgb::WHITE, -130)
}

fn colour(letter: char, ink: Rgb, palette: &Palette) -> Option<Rgb> {
    Some(match letter {
        'A' | 'X' => ink.towards(Rgb::WHITE, 0.36),
        'a' | 'x' => ink,
        'b' => ink.times(0.62),
        'B' => ink.times(0.32).plus(Rgb(4, 4, 14)),
        'w' => Rgb(246, 242, 232),
        'k' => Rgb(16, 8, 20),
        's' => Rgb(255, 218, 176),
        'y' => Rgb(255, 230, 96),
        'o' => Rgb(255, 122, 36),
        'r' => palette.danger.into(),
        'g' => Rgb(110, 206, 84),
        'G' => Rgb(40, 118, 56),
        'n' => Rgb(176, 116, 66),
        'N' => Rgb(78, 48, 38),
        'm' => Rgb(166, 168, 184),
        'M' => Rgb(84, 86, 104),
        _ => return None,
    })
}
