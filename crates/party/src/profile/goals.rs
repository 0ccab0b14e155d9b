//! What a player has yet to earn, and how near they are to each.

use std::cmp::Reverse;

use woodlands_core::common::{EnemyKind, LanternKind};
use woodlands_core::sort;

use super::known_creatures::{CreatureRecord, Familiarity, KnownCreatures};
use super::story::{Book, StoryProgress};
use super::unlocks::{Achievement, Unlocks};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    pub prize: String,
    /// A sentence.
    pub task: String,
    pub done: u32,
    pub needs: u32,
}

impl Goal {
    /// The nearest first. `unlocks` is `None` for a player who cannot keep a lantern.
    pub fn all(unlocks: Option<&Unlocks>, creatures: &KnownCreatures, story: &StoryProgress) -> Vec<Self> {
        let lanterns = LanternKind::ALL.iter().filter_map(|&lantern| Self::lantern(lantern, unlocks?));
        let tricks = EnemyKind::in_bestiary().filter_map(|kind| Self::trick(creatures.of(kind)?));
        let nearest_trick = tricks.max_by_key(|goal| goal.done);
        let mut goals: Vec<_> = Self::book(story).into_iter().chain(lanterns).chain(nearest_trick).collect();
        sort::by_key(&mut goals, |goal| Reverse(u64::from(goal.done) * 100 / u64::from(goal.needs.max(1))));
        goals
    }

    fn book(story: &StoryProgress) -> Option<Self> {
        let done = story.pages_read() as u32;
        let needs = Book::get().pages.len() as u32;
        let prize = "The lamplighter's book".to_owned();
        (done < needs).then(|| Self { prize, task: "Its pages lie off the trail.".to_owned(), done, needs })
    }

    fn lantern(lantern: LanternKind, unlocks: &Unlocks) -> Option<Self> {
        let achievement = Achievement::that_earns(lantern).filter(|_| !unlocks.has(lantern))?;
        Some(Self {
            prize: format!("The {}", lantern.modifier().name),
            task: achievement.about.clone(),
            done: unlocks.progress_towards(achievement),
            needs: achievement.needs,
        })
    }

    fn trick(record: CreatureRecord) -> Option<Self> {
        let page = record.kind.page();
        (record.outwitted > 0 && record.familiarity() < Familiarity::Mastered && !page.trick.is_empty()).then(|| Self {
            prize: format!("A trick for the {}", page.name),
            task: "Come near, and get away unhurt.".to_owned(),
            done: record.outwitted,
            needs: CreatureRecord::TO_MASTER,
        })
    }
}
