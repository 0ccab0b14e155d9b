//! The summary's lines about the journey: the road, what was carried, what hurt, and what was earned.

use ratatui::text::{Line, Span};
use woodlands_core::common::{EnemyKind, Loadout};
use woodlands_core::sort;
use woodlands_game::protocol::Outcome;
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::glyphs::Tileset;
use woodlands_output::render::route_map::shortened;
use woodlands_output::render::wrapping::NO_BREAK;
use woodlands_party::profile::Reward;

use super::Summary;

/// The most legs that are named. Of a longer road, these are the last.
const MAX_NAMED_LEGS: usize = 7;
/// The most causes of harm that are listed. Of more, the smallest are summed.
const MAX_NAMED_CAUSES: usize = 5;

impl Summary<'_> {
    fn has_own_escape(self) -> bool {
        self.view.me().ending.is_some_and(|ending| ending.outcome == Outcome::Escaped)
    }

    /// Each leg by name, with a star if it was walked unhurt.
    pub(super) fn road(self, canvas: &Canvas, width: usize) -> Option<Line<'static>> {
        let view = self.view;
        let palette = canvas.palette;
        let legs: Vec<_> = view.road().legs().filter_map(|leg| view.legs().get(leg)).enumerate().collect();
        let named = &legs[legs.len().saturating_sub(MAX_NAMED_LEGS)..];
        let length =
            |room| named.iter().map(|(_, leg)| shortened(leg.title(), room).chars().count() + 3).sum::<usize>();
        let room = (4..=24).rev().find(|&room| length(room) < width).unwrap_or(3);
        let mut line = Line::default();
        for &(nth, leg) in named {
            line.push_span(canvas.bold(shortened(leg.title(), room), Tileset::of(leg.look()).leaves()));
            line.push_span(match () {
                () if view.hud().scorecard().was_unhurt(nth) => canvas.bold(" ✹ ", palette.lantern),
                () => canvas.span(" ─ ", palette.quiet),
            });
        }
        line.push_span(if self.has_own_escape() {
            canvas.bold("»", palette.lantern)
        } else {
            canvas.bold("×", palette.danger)
        });
        view.options().has_legs.then_some(line)
    }

    /// One character for each leg: `*` unhurt, `+` hurt, `x` the last.
    pub(super) fn leg_marks(self) -> String {
        let legs = &self.view.hud().scorecard().unhurt;
        let has_escaped = self.has_own_escape();
        let mark = |(nth, &unhurt): (usize, &bool)| match () {
            () if nth + 1 == legs.len() && !has_escaped => 'x',
            () if unhurt => '*',
            () => '+',
        };
        legs.iter().enumerate().map(mark).collect()
    }

    pub(super) fn carried(self, canvas: &Canvas) -> Option<Line<'static>> {
        let me = self.view.me();
        let tuning = self.view.tuning();
        let boons = me.boons.iter().map(|&boon| tuning.boon(boon).name.clone());
        let items = me.pockets.iter().flatten().map(|&item| tuning.item(item).name.clone());
        listed(canvas, "Carried", boons.chain(items).chain(self.view.oil().map(|oil| format!("{oil} oil"))))
    }

    /// All the health that was lost, largest cause first.
    pub(super) fn wounds(self, canvas: &Canvas) -> Option<Line<'static>> {
        let card = self.view.hud().scorecard();
        let name = |kind: EnemyKind| kind.page().strikes_as.as_ref().unwrap_or(&kind.page().name).as_str();
        let mut causes: Vec<_> = card.wounds.iter().map(|&(kind, taken)| (name(kind), taken)).collect();
        causes.extend([("dry lantern", card.other_harm.burnt), ("bleeding", card.other_harm.bled)]);
        causes.retain(|&(_, taken)| taken > 0);
        sort::by_key(&mut causes, |&(_, taken)| std::cmp::Reverse(taken));
        if causes.len() > MAX_NAMED_CAUSES {
            let rest = causes.drain(MAX_NAMED_CAUSES - 1..).fold(0, |sum: u32, (_, taken)| sum.saturating_add(taken));
            causes.push(("others", rest));
        }
        let nothing = (causes.is_empty() && self.has_own_escape()).then(|| "no creature at all".to_owned());
        listed(canvas, "Hurt by", causes.iter().map(|(name, taken)| format!("{name}{NO_BREAK}{taken}")).chain(nothing))
    }

    /// Everything that has just been unlocked, in one line.
    pub(super) fn earned(self, canvas: &Canvas) -> Option<Line<'static>> {
        let rewards = &self.awards.rewards;
        let names = rewards.iter().map(|&reward| match reward {
            Reward::Lantern(lantern) => format!("the {}", lantern.modifier().name),
            Reward::Depth(depth) => {
                let rule =
                    Loadout { depth, ..Loadout::default() }.rules().last().map(|rule| format!(" ({})", rule.name));
                format!("depth {depth}{}", rule.unwrap_or_default())
            }
        });
        let names = canvas.bold(format!(" {}", names.collect::<Vec<_>>().join(", ")), canvas.palette.good);
        (!rewards.is_empty())
            .then(|| Line::from(vec![Span::styled(" Earned ", canvas.theme.banner(canvas.palette.good)), names]))
    }
}

fn listed(canvas: &Canvas, name: &str, things: impl Iterator<Item = String>) -> Option<Line<'static>> {
    let things = things.collect::<Vec<_>>().join(", ");
    let spans = [canvas.span(format!("{name} "), canvas.palette.quiet), canvas.span(&things, canvas.palette.text)];
    (!things.is_empty()).then(|| Line::from_iter(spans))
}
