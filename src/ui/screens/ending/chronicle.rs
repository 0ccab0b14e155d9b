//! What the end screen says of a level with oil or legs: the road, what was carried, what hurt, and what was earned.

use ratatui::text::{Line, Span};

use crate::client::View;
use crate::common::Loadout;
use crate::profile::Reward;
use crate::protocol::Outcome;
use crate::render::canvas::Canvas;
use crate::render::route_map::shortened;
use crate::render::scene::Tileset;

/// The most legs that are named. Of a longer road, these are the last.
const MOST_NAMED: usize = 7;

#[derive(Clone, Copy)]
pub struct Chronicle<'a>(View<'a>);

impl<'a> Chronicle<'a> {
    pub fn of(view: View<'a>) -> Option<Self> {
        (!view.scorecard().parts.is_empty()).then_some(Self(view))
    }

    fn has_escaped(self) -> bool {
        self.0.me().ending.is_some_and(|ending| ending.outcome == Outcome::Escaped)
    }

    /// Each leg by name, with a star if it was walked unhurt.
    pub fn road(self, canvas: &Canvas, width: usize) -> Option<Line<'static>> {
        let view = self.0;
        let palette = canvas.palette;
        let legs: Vec<_> = view.road().legs().filter_map(|leg| view.legs().get(leg)).enumerate().collect();
        let named = &legs[legs.len().saturating_sub(MOST_NAMED)..];
        let length =
            |room| named.iter().map(|(_, chart)| shortened(chart.title(), room).chars().count() + 3).sum::<usize>();
        let room = (4..=24).rev().find(|&room| length(room) < width).unwrap_or(3);
        let mut line = Line::default();
        for &(nth, chart) in named {
            line.push_span(canvas.bold(shortened(chart.title(), room), Tileset::of(chart.look()).leaves()));
            line.push_span(match () {
                () if view.scorecard().was_unhurt(nth) => canvas.bold(" ✹ ", palette.lantern),
                () => canvas.span(" ─ ", palette.quiet),
            });
        }
        line.push_span(if self.has_escaped() {
            canvas.bold("»", palette.lantern)
        } else {
            canvas.bold("×", palette.danger)
        });
        (view.legs().len() > 1).then_some(line)
    }

    /// The same in a character a leg: `*` unhurt, `+` hurt, `x` the last.
    pub fn strip(self) -> String {
        let legs = &self.0.scorecard().unhurt;
        let has_escaped = self.has_escaped();
        let mark = |(nth, &unhurt): (usize, &bool)| match () {
            () if nth + 1 == legs.len() && !has_escaped => 'x',
            () if unhurt => '*',
            () => '+',
        };
        legs.iter().enumerate().map(mark).collect()
    }

    pub fn carried(self, canvas: &Canvas) -> Option<Line<'static>> {
        let me = self.0.me();
        let tuning = self.0.tuning();
        let boons = me.boons.iter().map(|&boon| tuning.boon(boon).name.clone());
        let items = me.pockets.iter().flatten().map(|&item| tuning.item(item).name.clone());
        listed(canvas, "Carried", boons.chain(items).chain(self.0.oil().map(|oil| format!("{oil} oil"))))
    }

    pub fn wounds(self, canvas: &Canvas) -> Option<Line<'static>> {
        let wounds =
            self.0.scorecard().wounds.iter().take(5).map(|&(kind, taken)| {
                format!("{} {taken}", kind.page().strikes_as.as_ref().unwrap_or(&kind.page().name))
            });
        listed(
            canvas,
            "Hurt by",
            wounds.chain(
                (self.has_escaped() && self.0.scorecard().wounds.is_empty()).then(|| "no creature at all".to_owned()),
            ),
        )
    }
}

fn listed(canvas: &Canvas, name: &str, things: impl Iterator<Item = String>) -> Option<Line<'static>> {
    let things = things.collect::<Vec<_>>().join(", ");
    let spans = [canvas.span(format!("{name} "), canvas.palette.quiet), canvas.span(&things, canvas.palette.text)];
    (!things.is_empty()).then(|| Line::from_iter(spans))
}

/// All that has just been opened, in one line.
pub fn earned(canvas: &Canvas, rewards: &[Reward]) -> Option<Line<'static>> {
    let names = rewards.iter().map(|&reward| match reward {
        Reward::Lantern(lantern) => format!("the {}", lantern.modifier().name),
        Reward::Depth(depth) => {
            let rule = Loadout { depth, ..Loadout::default() }.rules().last().map(|rule| format!(" ({})", rule.name));
            format!("depth {depth}{}", rule.unwrap_or_default())
        }
    });
    let names = canvas.bold(format!(" {}", names.collect::<Vec<_>>().join(", ")), canvas.palette.good);
    (!rewards.is_empty())
        .then(|| Line::from(vec![Span::styled(" Earned ", canvas.theme.banner(canvas.palette.good)), names]))
}
