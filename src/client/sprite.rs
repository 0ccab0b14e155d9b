//! The sprite templates in `data/sprites.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::grid::Ticks;
use crate::rules::{EnemyState, Model};
use crate::text::built_in;

static TEMPLATES: LazyLock<BTreeMap<Model, Vec<Pose>>> =
    LazyLock::new(|| built_in(include_str!("../../data/sprites.ron")));

/// More than this is flicker.
const CALM_FRAMES_A_SECOND: u32 = 4;

/// What a part's colour means. The theme picks the colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Ink {
    Petal,
    InnerPetal,
    /// A petal once painted: a hue in degrees.
    Hue(u16),
    Stem,
    Bark,
    #[default]
    Bone,
    Faded,
    Friend,
    Warning,
    Danger,
    Dread,
    Mind,
}

/// One character of a sprite, at an offset in columns and rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    pub offset: (i32, i32),
    pub glyph: char,
    pub ink: Ink,
    pub is_accent: bool,
}

/// How a screen wants its sprites.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manner {
    /// For tiles of twice the size.
    pub is_large: bool,
    /// A quick pose keeps its first frame, for those who have turned flicker off.
    pub is_calm: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pose {
    states: Vec<EnemyState>,
    walking: bool,
    ink: Ink,
    accents: String,
    accent: Ink,
    every: Ticks,
    frames: Vec<Vec<String>>,
    large: Vec<Vec<String>>,
}

impl Pose {
    pub fn of(model: Model, state: EnemyState, is_walking: bool) -> Option<&'static Self> {
        let fits =
            |pose: &&Self| (pose.states.is_empty() || pose.states.contains(&state)) && (is_walking || !pose.walking);
        TEMPLATES.get(&model)?.iter().find(fits)
    }

    /// The parts of the frame that shows after `time` in this pose.
    pub fn parts(&self, time: Ticks, manner: Manner) -> impl Iterator<Item = Part> {
        let frames = if manner.is_large && !self.large.is_empty() { &self.large } else { &self.frames };
        let is_stilled = manner.is_calm && self.every.0 * CALM_FRAMES_A_SECOND < Ticks::PER_SECOND;
        let index = time.0.checked_div(self.every.0).filter(|_| !is_stilled).unwrap_or(0) as usize;
        let rows = frames.get(index % frames.len().max(1)).map_or(&[][..], Vec::as_slice);
        rows.iter().zip(-(rows.len() as i32 / 2)..).flat_map(move |(text, row)| {
            let glyphs = text.chars().zip(-(text.chars().count() as i32 / 2)..).filter(|&(glyph, _)| glyph != ' ');
            glyphs.map(move |(glyph, col)| {
                let is_accent = self.accents.contains(glyph);
                Part { offset: (col, row), glyph, ink: if is_accent { self.accent } else { self.ink }, is_accent }
            })
        })
    }
}

/// How many parts a model's largest frame has.
pub fn part_count(model: Model) -> usize {
    let frames = TEMPLATES.get(&model).into_iter().flatten().flat_map(|pose| pose.frames.iter().chain(&pose.large));
    frames.map(|rows| rows.iter().flat_map(|row| row.chars()).filter(|&glyph| glyph != ' ').count()).max().unwrap_or(0)
}
