//! The summary of a party's game: how it ended, and what each player did.

use ratatui::text::{Line, Span};
use woodlands_core::grid::Ticks;
use woodlands_core::parse::counted;
use woodlands_game::protocol::{PlayerId, PlayerSummary, Status};
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::player_colour;
use woodlands_output::render::player_name::{FULL_WIDTH, player_name};
use woodlands_output::render::theme::{Colour, Palette};

use super::Summary;

/// The headline of the night's other ending, and the line beneath it.
pub(super) const KNEELS: (&str, &str) =
    ("It kneels, and closes its eyes.", "The small one curls up against it. You keep watch, and the sun comes up.");

impl<'a> Summary<'a> {
    pub(super) fn escaped(self) -> impl Iterator<Item = &'a PlayerSummary> {
        self.view.party().player_summaries().iter().filter(|player| player.status == Status::Escaped)
    }

    /// The colours of those who came out.
    pub fn survivors(self, palette: &Palette) -> Vec<Colour> {
        self.escaped().map(|player| player_colour(player.who, &self.view, palette)).collect()
    }

    /// How it ended, and advice on what killed this player.
    pub(super) fn party_headline(self, canvas: &Canvas) -> Vec<Line<'static>> {
        let palette = canvas.palette;
        let players = self.view.party().player_summaries();
        let present = players.iter().filter(|player| player.status != Status::Away).count();
        if self.view.me().ending.is_some_and(|ending| ending.is_secret) {
            return vec![canvas.bold(KNEELS.0, palette.lantern).into(), canvas.span(KNEELS.1, palette.text).into()];
        }
        let headline = match self.escaped().count() {
            0 => canvas.bold("Nobody is left standing. The woods keep you all.", palette.danger),
            all if all == present => canvas.bold("Escaped, and nobody was left behind.", palette.lantern),
            some => canvas.bold(format!("{some} of {present} escaped. The woods keep the rest."), palette.lantern),
        };
        let killer = players.iter().find(|player| player.who == self.view.you()).and_then(|player| player.killer);
        // The headline names no creature, so the advice must.
        let counter = killer.map(|killer| format!("The {}: {}", killer.page().name, killer.page().counter));
        let counter = counter.map(|text| canvas.with_keys(&text, canvas.theme.ink(palette.quiet)));
        [headline.into()].into_iter().chain(counter).collect()
    }

    /// A line or more for each player, and then the party's score.
    pub(super) fn party_scores(self, canvas: &Canvas, width: usize) -> Vec<Line<'static>> {
        let view = self.view;
        let palette = canvas.palette;
        let widest = view
            .party()
            .player_summaries()
            .iter()
            .map(|player| self.name(canvas, player.who).width())
            .max()
            .unwrap_or(0);
        let mut lines = Vec::new();
        for player in view.party().player_summaries() {
            let gap = " ".repeat(widest - self.name(canvas, player.who).width());
            let score = canvas.span(format!("{gap} {:>5}  ", player.score), palette.quiet);
            let mut line = Line::from(vec![self.name(canvas, player.who), score]);
            let indent = " ".repeat(line.width());
            line.push_span(Self::fate_of(canvas, player));
            for sentence in self.actions(canvas, player) {
                if line.width() + 1 + sentence.width() > width {
                    lines.push(std::mem::replace(&mut line, Line::raw(indent.clone())));
                } else {
                    line.push_span(" ");
                }
                line.extend(sentence);
            }
            lines.push(line);
        }
        let total = view.party().player_summaries().iter().fold(0_u64, |sum, player| sum.saturating_add(player.score));
        let seed = self.seed.map(|seed| format!("  seed {seed}")).unwrap_or_default();
        let facts =
            canvas.span(format!("  {}  {}{seed}", Ticks(view.tick() + 1), view.hud().level_name()), palette.quiet);
        let mut line = Line::from(vec![canvas.bold(format!("Score {total}"), palette.text), facts]);
        line.extend(self.placing().map(|placing| canvas.bold(format!("  {placing}"), palette.good)));
        lines.push(line);
        lines
    }

    fn name(self, canvas: &Canvas, player: PlayerId) -> Span<'static> {
        player_name(canvas, &self.view, player, FULL_WIDTH)
    }

    fn fate_of(canvas: &Canvas, player: &PlayerSummary) -> Span<'static> {
        let palette = canvas.palette;
        match (player.status, player.killer) {
            (Status::Escaped, _) => canvas.span("Escaped.", palette.lantern),
            (_, Some(killer)) => canvas.span(format!("Taken by the {}.", killer.page().name), palette.danger),
            (Status::Away, _) => canvas.span("Was away at the end.", palette.quiet),
            _ => canvas.span("Left in the woods.", palette.danger),
        }
    }

    /// A sentence for each friend whom they raised, and for each other thing that they did.
    fn actions(self, canvas: &Canvas, player: &PlayerSummary) -> Vec<Line<'static>> {
        let plain = |text: String| canvas.span(text, canvas.palette.text);
        let raised = self.view.party().player_summaries().iter().filter_map(|friend| {
            let count = player.raised.iter().filter(|&&who| who == friend.who).count() as u32;
            let end = plain(if count == 1 { ".".to_owned() } else { format!(" {}.", times(count)) });
            (count > 0).then(|| Line::from(vec![plain("Raised ".to_owned()), self.name(canvas, friend.who), end]))
        });
        let others = [
            (player.freed, format!("Freed a friend {}.", times(player.freed))),
            (player.saved, format!("Saved {}.", counted(player.saved as usize, "Quirkymal"))),
            // The fall that killed a player is not worth a mention.
            (player.falls.saturating_sub(player.killer.is_some().into()), format!("Fell {}.", times(player.falls))),
        ];
        raised.chain(others.into_iter().filter(|&(count, _)| count > 0).map(|(_, text)| plain(text).into())).collect()
    }
}

fn times(count: u32) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{count} times"),
    }
}
