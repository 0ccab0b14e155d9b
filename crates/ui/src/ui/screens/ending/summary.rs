//! The text of the end screen.

mod journey;
mod party;
mod solo;

use ratatui::text::Line;
use woodlands_game::client::View;
use woodlands_game::protocol::{Ending, Outcome};
use woodlands_output::render::Page;
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::standings;
use woodlands_party::profile::{Awards, Placing};
use woodlands_session::session::SessionInfo;

use super::progress_gains::ProgressGains;

/// On a shorter screen, the lines about each member of a party need most of the room.
const MIN_HEIGHT_FOR_DETAILS: u16 = 30;

#[derive(Clone, Copy)]
pub struct Summary<'a> {
    /// The game as it ended.
    pub view: View<'a>,
    pub awards: &'a Awards,
    /// `None` in a party.
    pub solo: Option<(&'a SessionInfo, Ending)>,
    /// From the result. A party is not told it earlier.
    pub seed: Option<u64>,
}

impl Summary<'_> {
    /// In a party, whether anyone has.
    pub fn has_escaped(self) -> bool {
        match self.solo {
            Some((_, ending)) => ending.outcome == Outcome::Escaped,
            None => self.escaped().next().is_some(),
        }
    }

    /// The Quirkymals that were saved, by the whole party if there is one.
    pub fn saved(self) -> u32 {
        match self.solo {
            Some((_, ending)) => ending.saved,
            None => self.view.party().player_summaries().iter().fold(0, |sum, player| sum.saturating_add(player.saved)),
        }
    }

    /// How the game ended, with advice after a death, and with the level's outro if that is short.
    pub fn headline(self, canvas: &Canvas, width: u16) -> Vec<Line<'static>> {
        let mut lines = match self.solo {
            Some((info, ending)) => self.solo_headline(canvas, info, ending),
            None => self.party_headline(canvas),
        };
        if let Some(outro) = Page::outro(&self.view).filter(Page::is_short) {
            lines.splice(1..1, outro.rows(canvas, width));
        }
        lines
    }

    /// The first page, below the headline: what was found and earned, what is nearly earned, and how the game went.
    pub fn details(self, canvas: &Canvas, width: usize, gains: &ProgressGains) -> Vec<Line<'static>> {
        let is_roomy = self.solo.is_some() || canvas.area().height >= MIN_HEIGHT_FOR_DETAILS;
        // An escape's headline counts them, and so does a party's table.
        let saved = self.solo.filter(|_| !self.has_escaped()).map_or(0, |(_, ending)| ending.saved);
        let mut lines = gains.found(canvas, saved);
        lines.extend(self.earned(canvas));
        lines.extend(gains.goals(canvas, if is_roomy { 2 } else { 1 }));
        lines.extend(standings(canvas, &self.view, width));
        lines.extend(match self.solo {
            Some((info, ending)) => self.solo_record(canvas, info, ending),
            None => self.party_scores(canvas, width),
        });
        lines
    }

    /// The page behind it: the road, what was carried, what hurt, and the player's own score as a sum.
    pub fn sums(self, canvas: &Canvas, width: usize) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        if self.has_scorecard() {
            lines.extend(self.road(canvas, width));
            lines.extend(self.carried(canvas));
            lines.extend(self.wounds(canvas));
        }
        lines.extend(self.view.me().ending.into_iter().flat_map(|ending| self.score_sum(canvas, ending)));
        let facts = self.solo.map(|(info, ending)| canvas.span(self.facts(info, ending), canvas.palette.quiet));
        lines.extend(facts.map(Line::from));
        lines
    }

    /// Whether the score has a night's parts.
    pub fn has_scorecard(self) -> bool {
        !self.view.hud().scorecard().parts.is_empty()
    }

    fn placing(self) -> Option<String> {
        match self.awards.placing {
            Some(Placing::BestTime) => Some("Best time!".to_owned()),
            Some(Placing::Rank(1)) => Some("Your best run!".to_owned()),
            Some(Placing::Rank(rank)) => Some(format!("Rank {rank}")),
            None => self.awards.is_practice.then(|| "Practice, not counted".to_owned()),
        }
    }
}
