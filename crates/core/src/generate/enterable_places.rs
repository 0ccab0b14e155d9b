//! The places that a player can go into. Each is a scene beside the trail, with props and rules of its own.

use std::sync::LazyLock;

use serde::Deserialize;

use super::chunk_builder::ChunkBuilder;
use crate::common::embedded_files::data_file;
use crate::common::{Condition, Effect, Perk, Rule, SetPiece};
use crate::grid::{Ratio, Tile};
use crate::level::{Enemy, Prop, Sign};

pub static PLACES: LazyLock<PlaceTable> = LazyLock::new(|| {
    let mut table: PlaceTable = data_file!("night/places.ron").parse();
    for place in &mut table.places {
        place.scene.rows.extend_from_slice(&table.roadside);
        place.scene.is_upright = true;
    }
    table
});

/// `data/night/places.ron` says what each field is.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlaceTable {
    dread: Ratio,
    roadside: Vec<String>,
    signpost: Tile,
    grounds: (Tile, Tile),
    approach: (Tile, Tile),
    pub places: Vec<Place>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub key: String,
    pub scene: SetPiece,
    call: (String, String),
    page: Tile,
    props: Vec<Prop>,
    #[serde(default)]
    signs: Vec<Sign>,
    #[serde(default)]
    enemies: Vec<Enemy>,
    #[serde(default)]
    pub flags: Vec<String>,
    rules: Vec<Rule>,
}

impl Place {
    /// Adds its props, signs and creatures to the chunk in which its scene is drawn.
    pub fn furnish(&self, chunk: &mut ChunkBuilder) {
        let corner = chunk.route.piece_corner().unwrap_or_default();
        let shift = |tile: Tile| corner.offset(tile.col, tile.row);
        let area = |name, (from, to)| Prop::Area { name, from, to, on: false };
        let common = [
            area(self.key.clone(), PLACES.grounds),
            area(self.name_of("approach"), PLACES.approach),
            Prop::Figure {
                name: self.name_of("signpost"),
                at: PLACES.signpost,
                art: "signpost".into(),
                moonlit: true,
                on: true,
            },
            Prop::Note { name: self.name_of("page"), at: self.page, text: Prop::BOOK_PAGE.into(), on: false },
        ];
        let fields = &mut chunk.fields;
        fields.props.extend(common.iter().chain(&self.props).map(|prop| prop.shifted(corner)));
        fields.signs.extend(self.signs.iter().map(|sign| Sign { at: shift(sign.at), ..sign.clone() }));
        fields.enemies.extend(self.enemies.iter().map(|enemy| Enemy { at: shift(enemy.at), ..enemy.clone() }));
    }

    /// Its own rules, after two that every place has: it calls to those who pass, and it slows dread.
    pub fn rules(&self) -> impl Iterator<Item = Rule> {
        let (sound, line) = self.call.clone();
        let call = Rule {
            when: vec![Condition::In(self.name_of("approach"))],
            then: vec![Effect::Sound(sound, self.name_of("page")), Effect::Say(line)],
            once: true,
            ..Rule::default()
        };
        let inside = vec![Condition::In(self.key.clone())];
        let shelter = Rule { when: inside, perks: vec![Perk::Dread(PLACES.dread)], ..Rule::default() };
        [call, shelter].into_iter().chain(self.rules.iter().cloned())
    }

    fn name_of(&self, part: &str) -> String {
        format!("{} {part}", self.key)
    }
}
