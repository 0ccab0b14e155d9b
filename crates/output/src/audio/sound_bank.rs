//! Finds the recipes for a cue, in `data/sounds.ron` and in each enemy's file.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use serde::Deserialize;
use woodlands_core::common::{EnemyKind, Ground, ItemId, embedded_files};
use woodlands_core::grid::Ticks;
use woodlands_core::level::{Look, Weather, WeatherPhase};
use woodlands_core::parse::built_in;
use woodlands_game::client::{CueSource, ModifierSound, Sighting};
use woodlands_game::protocol::{Notice, PartyEvent};

use super::recipe::{PlayCondition, SoundRecipe};

pub static BANK: LazyLock<SoundBank> = LazyLock::new(|| embedded_files::SOUNDS.parse());
static ENEMIES: [OnceLock<Vec<SoundRecipe>>; EnemyKind::ALL.len()] = [const { OnceLock::new() }; EnemyKind::ALL.len()];

/// What is played outside a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Tune {
    Title,
    Escape,
    Death,
    /// A few notes to set the volume by.
    Sample,
}

#[derive(Deserialize)]
#[serde(rename = "Book", deny_unknown_fields)]
pub struct SoundBank {
    pub player: BTreeMap<String, Vec<SoundRecipe>>,
    pub effects: BTreeMap<String, Vec<SoundRecipe>>,
    /// By the glyphs of the grounds that each is for.
    pub steps: BTreeMap<String, Vec<SoundRecipe>>,
    pub beds: BTreeMap<Look, Vec<SoundRecipe>>,
    pub weathers: BTreeMap<Weather, Vec<SoundRecipe>>,
    pub tension: Vec<SoundRecipe>,
    /// One tune for each fire, and the voices that can join any of them.
    pub fires: Vec<SoundRecipe>,
    pub voices: Vec<SoundRecipe>,
    pub tunes: BTreeMap<Tune, Vec<SoundRecipe>>,
}

pub fn of_enemy(kind: EnemyKind) -> &'static [SoundRecipe] {
    ENEMIES[kind as usize].get_or_init(|| built_in(kind.sounds()))
}

/// The recipes for a cue, each with its place in their list.
pub fn recipes(source: CueSource, now: Ticks) -> impl Iterator<Item = (usize, &'static SoundRecipe)> {
    let fits = move |recipe: &SoundRecipe| match source {
        CueSource::Creature(creature) => matches_creature(recipe, creature, now),
        CueSource::Notice(Notice::Headline(headline)) => recipe.headline.as_ref() == Some(&headline.name),
        _ => true,
    };
    let voices = if let CueSource::FireTune { voices, .. } = source { voices as usize } else { 0 };
    let all = list(source).unwrap_or_default().iter().chain(BANK.voices.iter().take(voices));
    all.enumerate().filter(move |(_, recipe)| fits(recipe))
}

fn list(source: CueSource) -> Option<&'static [SoundRecipe]> {
    let name = match source {
        CueSource::Creature(creature) => return Some(of_enemy(creature.kind())),
        CueSource::Notice(Notice::Headline(headline)) => {
            return EnemyKind::ALL
                .iter()
                .copied()
                .find(|it| it.definition().headlines.contains(headline))
                .map(of_enemy);
        }
        CueSource::Steps(ground) | CueSource::FriendSteps(_, ground) => return steps_on(ground),
        CueSource::Tension => return Some(&BANK.tension),
        CueSource::FireTune { nth, .. } => return BANK.fires.chunks(1).nth(nth % BANK.fires.len()),
        CueSource::Region(look) => return BANK.beds.get(&look).map(Vec::as_slice),
        CueSource::Weather(weather) => return BANK.weathers.get(&weather).map(Vec::as_slice),
        CueSource::WeatherPhase(Weather::Wind, WeatherPhase::Coming) => "gust",
        CueSource::WeatherPhase(Weather::Moon, WeatherPhase::Full) => "moonrise",
        CueSource::WeatherPhase(Weather::Moon, WeatherPhase::Going) => "moonset",
        // Wounds and falls have their own cues, which another notice in the same tick cannot replace.
        CueSource::Notice(Notice::Hurt(_) | Notice::Party(PartyEvent::Fell(_))) | CueSource::WeatherPhase(..) => {
            return None;
        }
        CueSource::Notice(Notice::Party(PartyEvent::Came(_))) => "came",
        CueSource::Notice(Notice::Party(PartyEvent::Left(_))) => "left",
        CueSource::Notice(Notice::Party(PartyEvent::Lost(_))) => "lost",
        CueSource::Notice(Notice::Party(PartyEvent::Raised { .. } | PartyEvent::Returned(_))) => "raised",
        CueSource::Notice(Notice::BrokeFree | Notice::Party(PartyEvent::Freed { .. })) => "free",
        CueSource::Notice(Notice::Rescued) => "rescued",
        CueSource::Notice(Notice::Saved | Notice::Party(PartyEvent::Escaped(_))) => "saved",
        CueSource::Notice(Notice::Bought(_)) => "bought",
        CueSource::Notice(Notice::Found(ItemId::OIL)) => "pour",
        CueSource::Notice(Notice::Found(_) | Notice::Party(PartyEvent::Gave { .. })) => "found",
        CueSource::Notice(Notice::Used(_)) => "used",
        CueSource::Notice(Notice::Rested(_)) => "rested",
        CueSource::Notice(Notice::Boon(_)) => "boon",
        CueSource::Modifier(ModifierSound::Sign) => "charm",
        CueSource::Modifier(ModifierSound::Omen) => "omen",
        CueSource::Modifier(ModifierSound::Shrine) => "shrine",
        CueSource::Modifier(ModifierSound::Bargain) => "bargain",
        CueSource::Modifier(ModifierSound::Toss) => "toss",
        CueSource::Modifier(ModifierSound::Thud) => "thud",
        CueSource::Modifier(ModifierSound::Kindle) => "kindle",
        CueSource::Modifier(ModifierSound::Bell) => "bell",
        CueSource::Modifier(ModifierSound::Gulp) => "gulp",
        CueSource::Modifier(ModifierSound::Spell) => "spell",
        CueSource::Effect(name) => return BANK.effects.get(name).or(BANK.player.get(name)).map(Vec::as_slice),
        CueSource::Squeak => "squeak",
        CueSource::Sign => "sign",
        CueSource::Wound => "wound",
        CueSource::Death => "death",
        CueSource::Jump => "leap",
        CueSource::Hiding => "hiding",
        CueSource::Breath => "breath",
        CueSource::Winded => "winded",
        CueSource::Dread => "dread",
        CueSource::MindControl => "mind",
        CueSource::Struggle => "struggle",
        CueSource::Shutter(true) => "shut",
        CueSource::Shutter(false) => "open",
        CueSource::Flash => "flash",
        CueSource::Guttering => "gutter",
        CueSource::Dark => "dark",
        CueSource::Fire => "fire",
        CueSource::Downed(_) => "downed",
        CueSource::Rescue => "aid",
        CueSource::Pointing(_) => "point",
        CueSource::Chat => "chat",
    };
    BANK.player.get(name).map(Vec::as_slice)
}

fn steps_on(ground: Ground) -> Option<&'static [SoundRecipe]> {
    BANK.steps.iter().find(|(glyphs, _)| glyphs.contains(ground.glyph())).map(|(_, recipes)| recipes.as_slice())
}

fn matches_creature(recipe: &SoundRecipe, Sighting { creature, is_seen }: Sighting, now: Ticks) -> bool {
    recipe.states.contains(&creature.state)
        && recipe.model.as_ref().is_none_or(|name| *name == creature.model.definition().name)
        && recipe.only.is_none_or(|only| match only {
            PlayCondition::Unseen => !is_seen,
            PlayCondition::Moving => creature.moved_at.is_some_and(|tick| now <= tick + Ticks(3)),
        })
}
