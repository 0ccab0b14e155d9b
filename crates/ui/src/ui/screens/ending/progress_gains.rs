//! What a game added to the player's journal, and what they are now nearest to earning.

use ratatui::text::{Line, Span};
use woodlands_core::common::EnemyKind;
use woodlands_core::parse::counted;
use woodlands_game::protocol::GameInfo;
use woodlands_output::render::canvas::Canvas;
use woodlands_party::profile::{CreatureRecord, Familiarity, Goal, KnownCreatures};

use crate::ui::Context;

/// The most creatures that are named. More are only counted.
const MAX_NAMED: usize = 4;

#[derive(Default)]
pub struct ProgressGains {
    /// Indices into the book.
    pages: Vec<usize>,
    met: Vec<EnemyKind>,
    mastered: Vec<EnemyKind>,
    is_furthest: bool,
    /// The nearest first. Only a night has any.
    goals: Vec<Goal>,
}

impl ProgressGains {
    pub fn gather(game: GameInfo, known_before: &KnownCreatures, is_furthest: bool, context: &mut Context) -> Self {
        let unlocks = (game.is_night && !context.is_ssh_guest).then(|| context.progress().earned);
        let known = &context.known_creatures;
        let risen_to = |level: Familiarity| {
            let has_reached = |by: &KnownCreatures, kind| by.of(kind).map(CreatureRecord::familiarity) >= Some(level);
            let kinds = EnemyKind::in_bestiary();
            kinds.filter(|&kind| has_reached(known, kind) && !has_reached(known_before, kind)).collect()
        };
        Self {
            pages: context.story.pages_found_in(game.id).collect(),
            met: risen_to(Familiarity::Glimpsed),
            mastered: risen_to(Familiarity::Mastered),
            is_furthest,
            goals: if game.is_night { Goal::all(unlocks.as_ref(), known, &context.story) } else { Vec::new() },
        }
    }

    pub fn has_pages(&self) -> bool {
        !self.pages.is_empty()
    }

    /// `saved` counts the Quirkymals that the rest of the screen does not mention.
    pub fn found(&self, canvas: &Canvas, saved: u32) -> Vec<Line<'static>> {
        let pages = match self.pages[..] {
            [] => None,
            [only] => Some(format!("page {} of the book", only + 1)),
            [first, .., last] => Some(format!("pages {} to {} of the book", first + 1, last + 1)),
        };
        let saved = (saved > 0).then(|| counted(saved as usize, "Quirkymal"));
        let things = pages.into_iter().chain(saved);
        let things = things.chain(named(&self.met, "the", "new creature"));
        let things: Vec<_> = things.chain(named(&self.mastered, "a trick for the", "trick")).collect();
        let list = canvas.bold(things.join(", "), canvas.palette.bone);
        let found = (!things.is_empty()).then(|| Line::from(vec![label(canvas, "Found"), list]));
        let record = vec![label(canvas, ""), canvas.bold("You have never come so far.", canvas.palette.good)];
        found.into_iter().chain(self.is_furthest.then(|| Line::from(record))).collect()
    }

    /// A line for each of the nearest goals.
    pub fn goals(&self, canvas: &Canvas, most: usize) -> Vec<Line<'static>> {
        let palette = canvas.palette;
        let line = |(nth, goal): (usize, &Goal)| {
            Line::from(vec![
                label(canvas, if nth == 0 { "Next" } else { "" }),
                canvas.bold(&goal.prize, palette.text),
                canvas.span(format!(", {} of {}. ", goal.done, goal.needs), palette.text),
                canvas.span(&goal.task, palette.quiet),
            ])
        };
        self.goals.iter().take(most).enumerate().map(line).collect()
    }
}

fn label(canvas: &Canvas, text: &str) -> Span<'static> {
    canvas.span(format!("{text:7}"), canvas.palette.quiet)
}

fn named(kinds: &[EnemyKind], before_name: &str, noun: &str) -> Vec<String> {
    if kinds.len() > MAX_NAMED {
        return vec![counted(kinds.len(), noun)];
    }
    kinds.iter().map(|kind| format!("{before_name} {}", kind.page().name)).collect()
}
