//! Lists the numbers that a tuning has: the game's own sections, and those that the enemies' files add.

use std::sync::LazyLock;

use serde::Deserialize;

use super::EnemyKind;
use super::tuning_value::{TuningValue, Unit};
use crate::grid::{Ratio, Speed, Studs, Ticks};

/// Declares a plain struct for each section of `data/tuning.ron`, which says what the numbers mean.
macro_rules! sections {
    ($($section:ident: $Section:ident { $($field:ident: $Type:ty),* $(,)? })*) => {
        $(
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
            pub struct $Section { $(pub $field: $Type),* }
        )*

        fn own_sections() -> Vec<(&'static str, Vec<(&'static str, TuningValue)>)> {
            vec![$((stringify!($section), vec![$((stringify!($field), <$Type>::default().number())),*])),*]
        }
    };
}

sections! {
    player: PlayerNumbers {
        health: u16, walk: Speed, backwards: Ratio, sprint: Speed, breath: Ticks, breath_return: Ticks,
        second_wind: Ratio, jump: Ticks, jump_rest: Ticks, reach: Studs,
    }
    sight: SightNumbers {
        cone: u16, reach: Studs, glow: Studs, report_every: Ticks, report_trust: Ticks, hearing: Studs,
    }
    campfire: CampfireNumbers { radius: Studs, heal: u16, boons: u8 }
    dread: DreadNumbers { fill: Ticks, drain: Ticks }
    dark: DarkNumbers { adjusts_after: Ticks, glow: Ratio, dread_after: Ticks, dread_fill: Ticks }
    oil: OilNumbers {
        burn: Ratio, opening: Ratio, gutters_below: u16, least_reach: Studs, flask: u16, flask_shines: Studs,
    }
    wares: WareNumbers { boon: u16, healing: u16, heals: u16, item: u16, new_offer: u16 }
    client: ClientNumbers { parts_per_frame: u16, easing: Ratio }
    score: ScoreNumbers { per_stud: u16, per_rescue: u16, per_health: u16, escape: u16 }
    night_score: NightScoreNumbers {
        per_leg: u16, unhurt: u16, streak: u16, per_detour: u16, per_oil: u16, percent_per_depth: u16,
    }
    together: TogetherNumbers {
        share: Studs, lonely: Studs, lonely_fill: Ticks, downed: Ticks, raise: Ticks, free: Ticks, health: u16,
        safety: Ticks, raised_safety: Ticks, awaited: Ticks, log_holds: u8, most_lag: Ticks, line_gap: Ticks,
        lines_at_once: u8, point_gap: Ticks, point_cone: u16, point_reach: Studs, mark: Ticks, stragglers: Ticks,
    }
    props: PropNumbers { brazier: Studs, answer: Ticks }
}

/// The enemies' sections come after this many of the game's own.
const BEFORE_ENEMIES: usize = 4;

impl ScoreNumbers {
    /// The points for distance, rescues, health and escaping.
    pub fn parts(self, distance: Studs, saved: u32, health: u16, has_escaped: bool) -> [u64; 4] {
        let counts = [
            (self.per_stud, (distance.0 / Studs::whole(1).0) as u64),
            (self.per_rescue, saved.into()),
            (self.per_health, health.into()),
            (self.escape, has_escaped.into()),
        ];
        counts.map(|(points, count)| u64::from(points).saturating_mul(count))
    }
}

/// The names and units of a tuning's numbers. A tuning keeps the values in one flat list.
#[derive(Default)]
pub struct TuningSchema {
    pub sections: Vec<Section>,
    /// The sections' names, then the names of the lists.
    pub names: Vec<&'static str>,
    /// An enemy's numbers have the values from its file. The game's own are zero here, and only give the unit.
    pub numbers: Vec<TuningValue>,
}

pub struct Section {
    pub name: &'static str,
    /// The struct name that a RON file may write before the section's brackets.
    pub title: String,
    pub fields: Vec<&'static str>,
    /// The index of its first number.
    pub first: usize,
}

pub static SCHEMA: LazyLock<TuningSchema> = LazyLock::new(|| {
    let of_enemies = EnemyKind::ALL.iter().flat_map(|kind| kind.definition().numbers.iter());
    let of_enemies = of_enemies.map(|(name, numbers)| (name, numbers.iter().map(|(field, &it)| (field, it)).collect()));
    let mut sections = own_sections();
    let mut schema = TuningSchema::default();
    sections.splice(BEFORE_ENEMIES..BEFORE_ENEMIES, of_enemies);
    for (name, numbers) in sections {
        let (fields, numbers): (_, Vec<_>) = numbers.into_iter().unzip();
        let title = name[..1].to_uppercase() + &name[1..];
        schema.sections.push(Section { name, title, fields, first: schema.numbers.len() });
        schema.names.push(name);
        schema.numbers.extend(numbers);
    }
    schema.names.extend(["items", "boons", "without"]);
    schema
});

impl TuningSchema {
    /// Each number's section and field, in the order of `numbers`.
    pub fn paths(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.sections.iter().flat_map(|section| section.fields.iter().map(|&field| (section.name, field)))
    }

    pub fn section(&self, name: &str) -> Option<&Section> {
        self.sections.iter().find(|section| section.name == name)
    }

    /// The index of a number such as `"snare.trigger"`. It panics on an unknown name, so never pass a user's text.
    pub fn index_of(&self, name: &str) -> usize {
        let index = name.split_once('.').and_then(|(section, field)| self.section(section)?.index_of(field));
        index.unwrap_or_else(|| panic!("no built-in data file has the number `{name}`"))
    }
}

impl Section {
    pub fn index_of(&self, field: &str) -> Option<usize> {
        Some(self.first + self.fields.iter().position(|&known| known == field)?)
    }
}
