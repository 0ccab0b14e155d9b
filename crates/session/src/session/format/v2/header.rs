//! Format 2: the blocks before the first tick.

use serde::{Deserialize, Serialize};
use woodlands_core::common::Difficulty;
use woodlands_core::level;
use woodlands_game::protocol::Scenario;

use super::legs::LegInfo;
use crate::session::block_types;
use crate::session::format::convert::{Loaded, Stored, stored};
use crate::session::format::own_content::KnownVariant;
use crate::session::format::tuning::{Loadout, Tuning};
use crate::session::format::v1::header;
use crate::session::format::v3::race::Rival;

stored! {
    #[derive(Default)]
    #[serde(default)]
    struct SessionInfo = block_types::SessionInfo {
        rules: u32, level: String, origin: Option<Origin>, seed: u64, difficulty: Difficulty, players: usize,
        started: i64, takes_turns: bool, scored: bool, practice: bool, continues: Option<String>, all_seats_from: u32,
        together: bool, guest: Option<u32>, nonce: u32,
        // Format 3 adds these.
        #[serde(rename = "bots", skip_serializing_if = "std::ops::Not::not")] has_bots: bool,
        #[serde(skip_serializing_if = "String::is_empty")] release: String,
        #[serde(skip_serializing_if = "String::is_empty")] player_name: String,
        #[serde(rename = "automatic", skip_serializing_if = "std::ops::Not::not")] is_automatic: bool,
        // A game may be slowed after its header is written, so the flags of its blocks say this.
        #[serde(skip)] is_slowed: bool,
    }

    enum Origin = level::Origin { Night(outfit: Loadout), DailyNight, InPack { pack: String, index: usize }, } after header::Origin {
        BuiltIn(name: String), File(path: String), Run, Daily,
    }
}

#[derive(Serialize, Deserialize)]
pub struct Welcome {
    legs: Vec<LegInfo>,
    tuning: Tuning,
    palette: Vec<u16>,
    has_watcher: bool,
    together: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    oil: Option<u16>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    intro: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    outro: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variants: Vec<KnownVariant>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rivals: Vec<Rival>,
}

impl Stored<Scenario> for Welcome {
    fn store(
        Scenario { legs, tuning, palette, has_watcher, together, oil, intro, outro, rivals, variants }: &Scenario,
    ) -> Self {
        let legs = Stored::store(legs);
        let tuning = Stored::store(tuning);
        let palette = palette.clone();
        let intro = intro.clone();
        let outro = outro.clone();
        let rivals = Stored::store(rivals);
        Self {
            legs,
            tuning,
            palette,
            has_watcher: *has_watcher,
            together: *together,
            oil: *oil,
            intro,
            outro,
            rivals,
            variants: Stored::store(variants),
        }
    }
    fn load(self) -> Loaded<Scenario> {
        let Self { legs, tuning, palette, has_watcher, together, oil, intro, outro, rivals, variants } = self;
        let variants = variants.load()?;
        let rivals = rivals.load()?;
        let scenario = Scenario {
            legs: legs.load()?,
            tuning: tuning.load()?,
            palette,
            has_watcher,
            together,
            oil,
            intro,
            outro,
            rivals,
            variants,
        };
        if !scenario.are_valid_rivals(&scenario.rivals) {
            return Err("its ghosts are off the map");
        }
        Some(scenario).filter(Scenario::has_valid_leg_graph).ok_or("its legs make no road")
    }
}

/// Format 1 always showed dread, so `has_watcher` is true.
pub fn welcome_from_v1(header::Welcome { at, map, tuning, palette, items, .. }: header::Welcome) -> Welcome {
    Welcome {
        legs: vec![LegInfo::only(map, at, items)],
        tuning,
        palette,
        has_watcher: true,
        together: false,
        oil: None,
        rivals: Vec::new(),
        intro: String::new(),
        outro: String::new(),
        variants: Vec::new(),
    }
}

pub fn info_from_v1(info: header::SessionInfo) -> SessionInfo {
    let header::SessionInfo {
        rules,
        level,
        origin,
        seed,
        difficulty,
        players,
        started,
        takes_turns,
        scored,
        practice,
        continues,
    } = info;
    let all_seats_from = u32::MAX;
    // Format 1 stored a level's whole path. Drop the folders, so that they are not copied or shown.
    let origin = origin.map(|origin| match origin.into() {
        Origin::File(path) => Origin::File(level::Origin::file_name(path.as_ref())),
        other => other,
    });
    SessionInfo {
        rules,
        level,
        origin,
        seed,
        difficulty,
        players,
        started,
        takes_turns,
        scored,
        practice,
        continues,
        all_seats_from,
        ..SessionInfo::default()
    }
}
