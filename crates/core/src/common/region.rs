//! A region of the night, with its look, its weather and its scenery. `data/night/regions.ron` describes each field.

use serde::{Deserialize, Serialize};

use super::EnemyKind;

/// One of the eight regions.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub look: Look,
    pub weather: Weather,
    pub needs: Option<EnemyKind>,
    pub names: Vec<String>,
    pub landscapes: Vec<SceneryMix>,
}

/// The colours and trees of a stretch of forest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Look {
    #[default]
    Birchwood,
    Meadow,
    Bog,
    Thicket,
    OldGrowth,
    Dawn,
    Snowfield,
    Burn,
    Toadstools,
}

impl Look {
    pub fn name(self) -> &'static str {
        ["Birchwood", "Meadow", "Bog", "Thicket", "Old growth", "Dawn", "Snowfield", "Burn", "Toadstools"]
            [self as usize]
    }
}

/// `level/weather.rs` has the rule of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Weather {
    Fog,
    Rain,
    Wind,
    DryLeaves,
    Moon,
    Frost,
    Embers,
    Spores,
}

/// The kind of scenery in one chunk. All fields except `room` are percentages.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SceneryMix {
    /// How many tiles from the trail the trees close in.
    pub room: i32,
    pub trees: u32,
    pub rocks: u32,
    pub reeds: u32,
    pub water: u32,
}
