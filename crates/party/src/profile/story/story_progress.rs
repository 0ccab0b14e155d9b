//! What the progress file keeps of the story.

use serde::{Deserialize, Serialize};
use woodlands_core::grid::Tile;
use woodlands_game::protocol::{GameId, RoadPosition};

use super::book::Book;
use super::last_night::{Fate, LastNight};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename = "Story")]
pub struct StoryProgress {
    /// Where each page was found, so that the same note shows the same page, even after resuming.
    pages: Vec<PagePlace>,
    /// The checksums of the stranger's lines that were heard, the latest last.
    pub(in crate::profile) heard: Vec<u32>,
    /// The game and the leg in which the latest was said.
    pub(in crate::profile) last_met: Option<(GameId, usize)>,
    pub(super) last_night: Option<LastNight>,
    furthest: Option<RoadPosition>,
    /// Whether the player has reached the other ending.
    pub has_seen_kneeling: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PagePlace {
    pub game: GameId,
    pub leg: usize,
    pub at: Tile,
}

impl StoryProgress {
    pub fn pages_read(&self) -> usize {
        self.pages.len().min(Book::get().pages.len())
    }

    /// Such as "3 of 24".
    pub fn book_count(&self) -> String {
        format!("{} of {}", self.pages_read(), Book::get().pages.len())
    }

    /// The indices of the pages that were found in a game.
    pub fn pages_found_in(&self, game: GameId) -> impl Iterator<Item = usize> {
        (0..self.pages_read()).filter(move |&index| self.pages[index].game == game)
    }

    /// The index of the page that lies at a place. In a new place it is the next unread, or `None` if all are read.
    pub fn pick_up_page(&mut self, place: PagePlace) -> Option<usize> {
        if !self.pages.contains(&place) && self.pages.len() < Book::get().pages.len() {
            self.pages.push(place);
        }
        self.page_at(place)
    }

    fn page_at(&self, place: PagePlace) -> Option<usize> {
        self.pages[..self.pages_read()].iter().position(|&found| found == place)
    }

    /// Remembers how a night ended. Returns whether the player came further than on any earlier night.
    pub fn end_night(&mut self, game: GameId, fate: Fate, at: RoadPosition, saved: u32) -> bool {
        // A game that has ended ends again each time that it is opened.
        if self.last_night.is_some_and(|night| night.game == game) {
            return false;
        }
        let is_repeat = self.last_night.is_some_and(|night| night.fate == fate);
        let is_furthest = self.furthest.is_some_and(|furthest| at > furthest);
        self.last_night = Some(LastNight { game, fate, at, saved, is_repeat });
        self.furthest = self.furthest.max(Some(at));
        is_furthest
    }

    /// The last night, unless the player escaped it.
    pub(super) fn last_fall(&self) -> Option<LastNight> {
        self.last_night.filter(|night| night.fate != Fate::Escaped)
    }

    /// The name of the stranger's drawing.
    pub fn stranger_art(&self) -> &'static str {
        if self.has_seen_kneeling { "stranger turned" } else { "stranger" }
    }
}
