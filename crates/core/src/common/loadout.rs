//! What a player chooses before a night: a lantern and a depth.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Modifier, embedded_files};

static LANTERNS: LazyLock<Vec<Modifier>> = LazyLock::new(|| embedded_files::LANTERNS.parse());
static DEPTHS: LazyLock<Vec<Modifier>> = LazyLock::new(|| embedded_files::DEPTHS.parse());

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Outfit")]
pub struct Loadout {
    pub lantern: LanternKind,
    pub depth: u8,
}

/// In the order of `data/lanterns.ron`. Sessions and progress store these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum LanternKind {
    #[default]
    Storm,
    Bullseye,
    Candle,
    Flash,
}

impl LanternKind {
    pub const ALL: [Self; 4] = [Self::Storm, Self::Bullseye, Self::Candle, Self::Flash];

    /// As `--lantern` takes it.
    pub fn name(self) -> &'static str {
        ["storm", "bullseye", "candle", "flash"][self as usize]
    }

    pub fn modifier(self) -> &'static Modifier {
        &LANTERNS[self as usize]
    }
}

/// Formats as `candle, depth 2`. The storm lantern and depth 0 are left out.
impl std::fmt::Display for Loadout {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let lantern = (self.lantern != LanternKind::Storm).then(|| self.lantern.name().to_owned());
        let depth = (self.depth > 0).then(|| format!("depth {}", self.depth));
        f.pad(&lantern.into_iter().chain(depth).collect::<Vec<_>>().join(", "))
    }
}

impl Loadout {
    pub const MAX_DEPTH: u8 = 10;

    /// The modifier of each depth, up to and including this one.
    pub fn rules(self) -> impl Iterator<Item = &'static Modifier> {
        DEPTHS.iter().take(self.depth.into())
    }

    /// The modifiers that apply from the start. The storm lantern is the default, and has none.
    pub fn gear(self) -> Vec<Modifier> {
        let lantern = (self.lantern != LanternKind::Storm).then(|| self.lantern.modifier());
        lantern.into_iter().chain(self.rules()).cloned().collect()
    }
}
