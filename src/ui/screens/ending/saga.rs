//! What the end screen says of a party: how it went for all, and each player's tale.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::client::View;
use crate::grid::Ticks;
use crate::parse::counted;
use crate::protocol::{PlayerId, PlayerSummary, Status};
use crate::render::canvas::Canvas;
use crate::render::player_colour;
use crate::render::theme::{Colour, Palette};

#[derive(Clone, Copy)]
pub struct Saga<'a>(pub View<'a>);

impl<'a> Saga<'a> {
    fn escaped(self) -> impl Iterator<Item = &'a PlayerSummary> {
        self.0.player_summaries().iter().filter(|deeds| deeds.status == Status::Escaped)
    }

    pub fn has_escaped(self) -> bool {
        self.escaped().next().is_some()
    }

    /// The colours of those who came out.
    pub fn survivors(self, palette: &Palette) -> Vec<Colour> {
        self.escaped().map(|deeds| player_colour(deeds.who, &self.0, palette)).collect()
    }

    pub fn saved(self) -> u32 {
        self.0.player_summaries().iter().fold(0, |sum, deeds| sum.saturating_add(deeds.saved))
    }

    /// How it ended, and the counter to what felled this player.
    pub fn fate(self, canvas: &Canvas) -> Vec<Line<'static>> {
        let palette = canvas.palette;
        let tales = self.0.player_summaries();
        let present = tales.iter().filter(|deeds| deeds.status != Status::Away).count();
        let headline = match self.escaped().count() {
            0 => canvas.bold("Nobody is left standing. The woods keep you all.", palette.danger),
            all if all == present => canvas.bold("Escaped, and nobody was left behind.", palette.lantern),
            some => canvas.bold(format!("{some} of {present} escaped. The woods keep the rest."), palette.lantern),
        };
        let killer = tales.iter().find(|deeds| deeds.who == self.0.you()).and_then(|deeds| deeds.killer);
        let counter = killer.map(|killer| canvas.with_keys(&killer.page().counter, canvas.theme.ink(palette.quiet)));
        [headline.into()].into_iter().chain(counter).collect()
    }

    /// Two rows for each player if one will not do, and then the party's score.
    pub fn tally(self, canvas: &Canvas, width: usize) -> Vec<Line<'static>> {
        let view = self.0;
        let palette = canvas.palette;
        let widest = view.player_summaries().iter().map(|deeds| view.name_of(deeds.who).width()).max().unwrap_or(0);
        let mut lines = Vec::new();
        for deeds in view.player_summaries() {
            let gap = " ".repeat(widest - view.name_of(deeds.who).width());
            let score = canvas.span(format!("{gap} {:>5}  ", deeds.score), palette.quiet);
            let mut line = Line::from(vec![self.name(canvas, deeds.who), score]);
            let indent = " ".repeat(line.width());
            line.push_span(Self::end_of(canvas, deeds));
            for sentence in self.doings(canvas, deeds) {
                if line.width() + 1 + sentence.width() > width {
                    lines.push(std::mem::replace(&mut line, Line::raw(indent.clone())));
                } else {
                    line.push_span(" ");
                }
                line.extend(sentence);
            }
            lines.push(line);
        }
        let total = view.player_summaries().iter().fold(0_u64, |sum, deeds| sum.saturating_add(deeds.score));
        let facts = canvas.span(format!("  {}  {}", Ticks(view.tick() + 1), view.level_name()), palette.quiet);
        lines.push(Line::from(vec![canvas.bold(format!("Score {total}"), palette.text), facts]));
        lines
    }

    fn name(self, canvas: &Canvas, player: PlayerId) -> Span<'static> {
        canvas.bold(self.0.name_of(player), player_colour(player, &self.0, canvas.palette))
    }

    fn end_of(canvas: &Canvas, deeds: &PlayerSummary) -> Span<'static> {
        let palette = canvas.palette;
        match (deeds.status, deeds.killer) {
            (Status::Escaped, _) => canvas.span("Escaped.", palette.lantern),
            (_, Some(killer)) => canvas.span(format!("Taken by the {}.", killer.page().name), palette.danger),
            (Status::Away, _) => canvas.span("Was away at the end.", palette.quiet),
            _ => canvas.span("Left in the woods.", palette.danger),
        }
    }

    /// A sentence for each friend whom they raised, and for each other kind of deed.
    fn doings(self, canvas: &Canvas, deeds: &PlayerSummary) -> Vec<Line<'static>> {
        let plain = |text: String| canvas.span(text, canvas.palette.text);
        let raised = self.0.player_summaries().iter().filter_map(|friend| {
            let count = deeds.raised.iter().filter(|&&who| who == friend.who).count() as u32;
            let end = plain(if count == 1 { ".".to_owned() } else { format!(" {}.", times(count)) });
            (count > 0).then(|| Line::from(vec![plain("Raised ".to_owned()), self.name(canvas, friend.who), end]))
        });
        let others = [
            (deeds.freed, format!("Freed a friend {}.", times(deeds.freed))),
            (deeds.saved, format!("Saved {}.", counted(deeds.saved as usize, "Quirkymal"))),
            // That one who was taken fell once goes without saying.
            (deeds.falls.saturating_sub(deeds.killer.is_some().into()), format!("Fell {}.", times(deeds.falls))),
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
