//! Finds the recipes for a cue, in `data/sounds.ron` and in each enemy's file.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use serde::Deserialize;

use super::recipe::{Circumstance, SoundRecipe};
use crate::client::{Chime, Sighting, Subject};
use crate::grid::Ticks;
use crate::level::{Look, Phase, Weather};
use crate::protocol::{Notice, Tiding};
use crate::rules::{EnemyKind, Ground, ItemId};
use crate::text::built_in;

pub static BOOK: LazyLock<Book> = LazyLock::new(|| built_in(include_str!("../../data/sounds.ron")));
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
pub struct Book {
    pub player: BTreeMap<String, Vec<SoundRecipe>>,
    /// By the glyphs of the grounds that each is for.
    pub steps: BTreeMap<String, Vec<SoundRecipe>>,
    pub beds: BTreeMap<Look, Vec<SoundRecipe>>,
    pub weathers: BTreeMap<Weather, Vec<SoundRecipe>>,
    pub tunes: BTreeMap<Tune, Vec<SoundRecipe>>,
}

pub fn of_enemy(kind: EnemyKind) -> &'static [SoundRecipe] {
    ENEMIES[kind as usize].get_or_init(|| built_in(kind.sounds()))
}

/// The recipes for a cue, each with its place in their list.
pub fn recipes(about: Subject, now: Ticks) -> impl Iterator<Item = (usize, &'static SoundRecipe)> {
    let fits = move |recipe: &SoundRecipe| match about {
        Subject::Creature(creature) => is_made_by(recipe, creature, now),
        Subject::Notice(Notice::Headline(headline)) => recipe.headline.as_ref() == Some(&headline.name),
        _ => true,
    };
    list(about).unwrap_or_default().iter().enumerate().filter(move |(_, recipe)| fits(recipe))
}

fn list(about: Subject) -> Option<&'static [SoundRecipe]> {
    let name = match about {
        Subject::Creature(creature) => return Some(of_enemy(creature.kind())),
        Subject::Notice(Notice::Headline(headline)) => {
            return EnemyKind::ALL
                .iter()
                .copied()
                .find(|it| it.definition().headlines.contains(headline))
                .map(of_enemy);
        }
        Subject::Steps(ground) | Subject::FriendSteps(_, ground) => return steps_on(ground),
        Subject::Region(look) => return BOOK.beds.get(&look).map(Vec::as_slice),
        Subject::Weather(weather) => return BOOK.weathers.get(&weather).map(Vec::as_slice),
        Subject::Spell(Weather::Wind, Phase::Coming) => "gust",
        Subject::Spell(Weather::Moon, Phase::Full) => "moonrise",
        Subject::Spell(Weather::Moon, Phase::Going) => "moonset",
        // Wounds and falls have their own cues, which another notice in the same tick cannot replace.
        Subject::Notice(Notice::Hurt(_) | Notice::Party(Tiding::Fell(_))) | Subject::Spell(..) => return None,
        Subject::Notice(Notice::Party(Tiding::Came(_))) => "came",
        Subject::Notice(Notice::Party(Tiding::Left(_))) => "left",
        Subject::Notice(Notice::Party(Tiding::Lost(_))) => "lost",
        Subject::Notice(Notice::Party(Tiding::Raised { .. } | Tiding::Returned(_))) => "raised",
        Subject::Notice(Notice::BrokeFree | Notice::Party(Tiding::Freed { .. })) => "free",
        Subject::Notice(Notice::Rescued) => "rescued",
        Subject::Notice(Notice::Saved | Notice::Party(Tiding::Escaped(_))) => "saved",
        Subject::Notice(Notice::Bought(_)) => "bought",
        Subject::Notice(Notice::Found(ItemId::OIL)) => "pour",
        Subject::Notice(Notice::Found(_) | Notice::Party(Tiding::Gave { .. })) => "found",
        Subject::Notice(Notice::Used(_)) => "used",
        Subject::Notice(Notice::Rested(_)) => "rested",
        Subject::Notice(Notice::Boon(_)) => "boon",
        Subject::Chime(Chime::Sign) => "charm",
        Subject::Chime(Chime::Omen) => "omen",
        Subject::Chime(Chime::Shrine) => "shrine",
        Subject::Chime(Chime::Bargain) => "bargain",
        Subject::Chime(Chime::Toss) => "toss",
        Subject::Chime(Chime::Thud) => "thud",
        Subject::Chime(Chime::Kindle) => "kindle",
        Subject::Chime(Chime::Bell) => "bell",
        Subject::Chime(Chime::Gulp) => "gulp",
        Subject::Chime(Chime::Spell) => "spell",
        Subject::Squeak => "squeak",
        Subject::Sign => "sign",
        Subject::Wound => "wound",
        Subject::Death => "death",
        Subject::Leap => "leap",
        Subject::Hiding => "hiding",
        Subject::Breath => "breath",
        Subject::Winded => "winded",
        Subject::Dread => "dread",
        Subject::Mind => "mind",
        Subject::Struggle => "struggle",
        Subject::Shutter(true) => "shut",
        Subject::Shutter(false) => "open",
        Subject::Flash => "flash",
        Subject::Guttering => "gutter",
        Subject::Dark => "dark",
        Subject::Fire => "fire",
        Subject::Downed(_) => "downed",
        Subject::Aid => "aid",
        Subject::Pointing(_) => "point",
        Subject::Remark => "chat",
    };
    BOOK.player.get(name).map(Vec::as_slice)
}

fn steps_on(ground: Ground) -> Option<&'static [SoundRecipe]> {
    BOOK.steps.iter().find(|(glyphs, _)| glyphs.contains(ground.glyph())).map(|(_, recipes)| recipes.as_slice())
}

fn is_made_by(recipe: &SoundRecipe, Sighting { creature, is_seen }: Sighting, now: Ticks) -> bool {
    recipe.states.contains(&creature.state)
        && recipe.model.as_ref().is_none_or(|name| *name == creature.model.figure().name)
        && recipe.only.is_none_or(|only| match only {
            Circumstance::Unseen => !is_seen,
            Circumstance::Moving => creature.moved_at.is_some_and(|tick| now <= tick + Ticks(3)),
        })
}
