//! The route map: the legs that were walked, and all the legs ahead.

mod lanes;
mod lettered;
mod painted;
mod plot;

use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};

use super::canvas::Canvas;
use super::colour_of;
use crate::client::View;
use crate::level::Prize;
use crate::profile::Lore;
use crate::protocol::Chart;
use crate::rules::EnemyKind;
use lanes::Lanes;
use plot::{AtlasPlot, Prospect};

pub struct Atlas {
    lanes: Lanes,
    /// Where each leg was last drawn.
    drawn: Vec<(usize, Rect)>,
}

impl Atlas {
    pub fn new(view: &View) -> Self {
        let ways: Vec<_> = view.charts().iter().map(|chart| chart.ways.as_slice()).collect();
        Self { lanes: Lanes::new(&ways), drawn: Vec::new() }
    }

    /// How many legs the longest road has.
    pub fn length(&self) -> usize {
        self.lanes.columns()
    }

    pub fn leg_at(&self, cell: Position) -> Option<usize> {
        self.drawn.iter().find(|(_, area)| area.contains(cell)).map(|&(leg, _)| leg)
    }

    /// `selected` is the leg that the player has highlighted. The roads that lead on from it are lit.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: &View, considered: Option<usize>, lore: &Lore) {
        let taken: Vec<_> = view.road().legs().collect();
        let (plot, charts) = (AtlasPlot::new(area, &self.lanes, &taken, considered), view.charts());
        if canvas.theme.has_pixels {
            painted::draw(canvas, &plot, |leg| charts[leg].look());
        } else {
            lettered::draw(canvas, &plot, |leg| charts[leg].look());
        }
        self.drawn.clear();
        for (leg, (x, y), prospect) in plot.legs() {
            let room = plot.pitch.0 as usize - 1;
            centred(canvas, area, (x, y + 1), label(canvas, &charts[leg], prospect, room).into());
            centred(canvas, area, (x, y + 2), marks(canvas, view, leg, prospect, lore));
            let corner = [x - 5, y - 1].map(|at| at.clamp(0, u16::MAX.into()) as u16);
            self.drawn.push((leg, Rect::new(corner[0], corner[1], 11, 4).intersection(area)));
        }
    }
}

/// Writes a line with its middle at a cell. One that does not fit in the area is left out.
fn centred(canvas: &mut Canvas, area: Rect, (x, y): (i32, i32), line: Line) {
    let width = line.width() as u16;
    if let (Ok(x), Ok(y)) = (u16::try_from(x - i32::from(width / 2)), u16::try_from(y)) {
        let row = Rect::new(x, y, width, 1);
        if area.intersection(row) == row {
            canvas.fill(row, canvas.palette.night);
            canvas.line(row, 0, line);
        }
    }
}

fn label(canvas: &Canvas, chart: &Chart, prospect: Prospect, room: usize) -> Span<'static> {
    let (palette, name) = (canvas.palette, shortened(chart.title(), room));
    match prospect {
        Prospect::Forgone => canvas.span(name, palette.memory.towards(palette.quiet, 25)),
        Prospect::Possible => canvas.span(name, palette.quiet),
        Prospect::Beyond => canvas.span(name, palette.text),
        Prospect::Walked => canvas.bold(name, palette.bark),
        Prospect::Considered => Span::styled(name, canvas.theme.banner(palette.lantern)),
    }
}

/// Fits a name into `room` columns. It drops leading words first, and cuts the name only if that is not enough.
pub fn shortened(name: &str, room: usize) -> String {
    let endings = std::iter::once(name).chain(name.match_indices(' ').map(|(at, _)| &name[at + 1..]));
    let fitting = endings.clone().find(|ending| ending.chars().count() <= room && ending.chars().count() > 2);
    fitting.map_or_else(
        || {
            if name.chars().count() <= room {
                name.to_owned()
            } else {
                name.chars().take(room.saturating_sub(1)).chain(['…']).collect()
            }
        },
        str::to_owned,
    )
}

/// The marks under a leg. A leg ahead shows its prize, worst creature and votes; a walked leg, a star if unhurt.
fn marks(canvas: &Canvas, view: &View, leg: usize, prospect: Prospect, lore: &Lore) -> Line<'static> {
    let (chart, palette) = (&view.charts()[leg], canvas.palette);
    let marks = match prospect {
        Prospect::Forgone => Vec::new(),
        Prospect::Walked => {
            let nth = view.road().legs().position(|walked| walked == leg);
            Vec::from_iter(
                nth.filter(|&nth| view.scorecard().was_unhurt(nth)).map(|_| canvas.bold("✹", palette.lantern)),
            )
        }
        _ => {
            let prize = chart.prize.map(|it| prize(canvas, it).0);
            let way_out = chart.ways.is_empty().then(|| canvas.bold("»", palette.lantern));
            let way = view.chart().ways.iter().position(|&to| to == leg);
            let votes = way.into_iter().flat_map(|way| voters(canvas, view, way));
            prize
                .into_iter()
                .chain(chart.worst.map(|it| worst(canvas, it, lore).0))
                .chain(way_out)
                .chain(votes)
                .collect()
        }
    };
    marks.into_iter().flat_map(|mark| [Span::raw(" "), mark]).skip(1).collect()
}

/// One mark for each player who voted for `way`.
pub fn voters(canvas: &Canvas, view: &View, way: usize) -> Vec<Span<'static>> {
    let voters = view.road().votes.iter().filter(|&&(_, chosen)| chosen == way).take(4);
    let colour = |who| if view.is_together() { colour_of(who, view, canvas.palette) } else { canvas.palette.bone };
    voters.map(|&(who, _)| canvas.bold("@", colour(who))).collect()
}

/// The mark and the name of a prize.
pub fn prize(canvas: &Canvas, prize: Prize) -> (Span<'static>, &'static str) {
    let palette = canvas.palette;
    match prize {
        Prize::Oil => (canvas.bold("◊", palette.warning), "oil"),
        Prize::Item => (canvas.bold("◆", palette.good), "an item"),
        Prize::Quirkymal => (canvas.bold("ö", palette.friend), "a Quirkymal"),
        Prize::Shrine => (canvas.bold("∩", palette.mind), "a shrine"),
    }
}

/// The mark and the name of a creature, or a question mark if the player has not met it.
pub fn worst(canvas: &Canvas, kind: EnemyKind, lore: &Lore) -> (Span<'static>, &'static str) {
    if lore.has_met(kind) {
        (canvas.bold(&kind.page().glyph, canvas.palette.ink(kind.page().ink)), &kind.page().name)
    } else {
        (canvas.bold("?", canvas.palette.danger), "something new")
    }
}
