//! From a pose to the parts of a sprite.

use woodlands_core::common::{EnemyState, Ink, Model, Pose};
use woodlands_core::grid::Ticks;

/// Faster animation counts as flicker.
const MAX_CALM_FRAME_RATE: u32 = 4;

/// One character of a sprite, at an offset in columns and rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpritePart {
    pub offset: (i32, i32),
    pub glyph: char,
    pub ink: Ink,
    pub is_accent: bool,
}

/// How a screen wants its sprites drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct SpriteStyle {
    pub medium: SpriteMedium,
    /// If set, a fast animation stays on its first frame.
    pub reduce_flicker: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SpriteMedium {
    #[default]
    Glyphs,
    /// For tiles of twice the size.
    LargeGlyphs,
}

impl SpriteStyle {
    /// The first of a model's poses that fits.
    pub fn pose(model: Model, state: EnemyState, is_walking: bool) -> Option<&'static Pose> {
        let poses = &model.definition().poses;
        poses
            .iter()
            .find(|pose| (pose.states.is_empty() || pose.states.contains(&state)) && (is_walking || !pose.walking))
    }

    /// The parts of the frame that shows after `time` in a pose.
    pub fn parts(self, pose: &Pose, time: Ticks) -> impl Iterator<Item = SpritePart> {
        let frames =
            if self.medium == SpriteMedium::LargeGlyphs && !pose.large.is_empty() { &pose.large } else { &pose.frames };
        let is_stilled = self.reduce_flicker && pose.every.0 * MAX_CALM_FRAME_RATE < Ticks::PER_SECOND;
        let index = time.0.checked_div(pose.every.0).filter(|_| !is_stilled).unwrap_or(0) as usize;
        let rows = frames.get(index % frames.len().max(1)).map_or(&[][..], Vec::as_slice);
        rows.iter().zip(-(rows.len() as i32 / 2)..).flat_map(move |(text, row)| {
            let glyphs = text.chars().zip(-(text.chars().count() as i32 / 2)..).filter(|&(glyph, _)| glyph != ' ');
            glyphs.map(move |(glyph, col)| {
                let is_accent = pose.accents.contains(glyph);
                SpritePart { offset: (col, row), glyph, ink: if is_accent { pose.accent } else { pose.ink }, is_accent }
            })
        })
    }
}

/// How many parts a model's largest frame of glyphs has.
pub fn part_count(model: Model) -> usize {
    let frames = model.definition().poses.iter().flat_map(|pose| pose.frames.iter().chain(&pose.large));
    frames.map(|rows| rows.iter().flat_map(|row| row.chars()).filter(|&glyph| glyph != ' ').count()).max().unwrap_or(0)
}
