//! The route map: the legs that were walked, and all the legs ahead.

mod lanes;
pub(super) mod layout;

use lanes::Lanes;
use layout::{Emphasis, Grove, RouteLayout};
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use woodlands_core::common::EnemyKind;
use woodlands_core::level::Prize;
use woodlands_game::client::View;
use woodlands_game::protocol::LegInfo;
use woodlands_party::profile::KnownCreatures;

use super::canvas::Canvas;
use super::{player_colour, renderer_for};

/// In fewer rows for each leg, a creature in blocks could not be recognised.
const ROWS_FOR_BLOCK_DRAWINGS: i32 = 7;

pub struct RouteMap {
    lanes: Lanes,
    /// Where each leg was last drawn.
    leg_areas: Vec<(usize, Rect)>,
    /// Whether prizes and creatures were last drawn in the groves, in place of their marks.
    has_drawings: bool,
}

impl RouteMap {
    pub fn new(view: &View) -> Self {
        let ways: Vec<_> = view.legs().iter().map(|info| info.ways.as_slice()).collect();
        Self { lanes: Lanes::new(&ways), leg_areas: Vec::new(), has_drawings: false }
    }

    /// How many legs the longest road has.
    pub fn length(&self) -> usize {
        self.lanes.columns()
    }

    pub fn leg_at(&self, cell: Position) -> Option<usize> {
        self.leg_areas.iter().find(|(_, area)| area.contains(cell)).map(|&(leg, _)| leg)
    }

    /// `selected` is the leg that the player has highlighted. The roads that lead on from it are lit.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        view: &View,
        selected: Option<usize>,
        known: &KnownCreatures,
    ) {
        let taken: Vec<_> = view.road().legs().collect();
        let layout = RouteLayout::new(area, &self.lanes, &taken, selected);
        let legs = view.legs();
        let renderer = renderer_for(canvas.theme);
        self.has_drawings =
            renderer.features().draws_icons && (canvas.image.is_some() || layout.pitch.1 >= ROWS_FOR_BLOCK_DRAWINGS);
        let grove = |info: &LegInfo| Grove {
            look: info.look(),
            prize: info.prize.filter(|_| self.has_drawings),
            creature: info.worst.filter(|&kind| self.has_drawings && known.has_met(kind)),
        };
        renderer.draw_route_map(canvas, &layout, &legs.iter().map(grove).collect::<Vec<_>>());
        self.leg_areas.clear();
        for (leg, (x, y), emphasis) in layout.legs() {
            let room = layout.pitch.0 as usize - 1;
            draw_centred(canvas, area, (x, y + 1), label(canvas, &legs[leg], emphasis, room).into());
            draw_centred(canvas, area, (x, y + 2), self.marks(canvas, view, leg, emphasis, known));
            let corner = [x - 5, y - 1].map(|at| at.clamp(0, u16::MAX.into()) as u16);
            self.leg_areas.push((leg, Rect::new(corner[0], corner[1], 11, 4).intersection(area)));
        }
    }

    /// The marks under a leg. A leg ahead shows its prize, worst creature and votes; a walked leg, a star if unhurt.
    fn marks(
        &self,
        canvas: &Canvas,
        view: &View,
        leg: usize,
        emphasis: Emphasis,
        known: &KnownCreatures,
    ) -> Line<'static> {
        let info = &view.legs()[leg];
        let palette = canvas.palette;
        let marks = match emphasis {
            Emphasis::Unreachable => Vec::new(),
            Emphasis::Walked => {
                let nth = view.road().legs().position(|walked| walked == leg);
                Vec::from_iter(
                    nth.filter(|&nth| view.hud().scorecard().was_unhurt(nth))
                        .map(|_| canvas.bold("✹", palette.lantern)),
                )
            }
            _ => {
                let prize = info.prize.and_then(|it| self.prize_mark(canvas, it).0);
                let way_out = info.ways.is_empty().then(|| canvas.bold("»", palette.lantern));
                let way = view.current_leg().ways.iter().position(|&to| to == leg);
                let votes = way.into_iter().flat_map(|way| vote_marks(canvas, view, way));
                prize
                    .into_iter()
                    .chain(info.worst.and_then(|it| self.creature_mark(canvas, it, known).0))
                    .chain(way_out)
                    .chain(votes)
                    .collect()
            }
        };
        marks.into_iter().flat_map(|mark| [Span::raw(" "), mark]).skip(1).collect()
    }

    /// The mark of a prize, unless the map has its drawing, and its name.
    pub fn prize_mark(&self, canvas: &Canvas, prize: Prize) -> (Option<Span<'static>>, &'static str) {
        let palette = canvas.palette;
        let (glyph, colour, name) = match prize {
            Prize::Oil => ("◊", palette.warning, "oil"),
            Prize::Item => ("◆", palette.good, "an item"),
            Prize::Quirkymal => ("ö", palette.friend, "a Quirkymal"),
            Prize::Shrine => ("∩", palette.mind, "a shrine"),
        };
        ((!self.has_drawings).then(|| canvas.bold(glyph, colour)), name)
    }

    /// The same for a creature. One that the player has not met is a question mark.
    pub fn creature_mark(
        &self,
        canvas: &Canvas,
        kind: EnemyKind,
        known: &KnownCreatures,
    ) -> (Option<Span<'static>>, &'static str) {
        let page = kind.page();
        if known.has_met(kind) {
            ((!self.has_drawings).then(|| canvas.bold(&page.glyph, canvas.palette.ink(page.ink))), &page.name)
        } else {
            (Some(canvas.bold("?", canvas.palette.danger)), "something new")
        }
    }
}

/// Writes a line with its middle at a cell. One that does not fit in the area is left out.
fn draw_centred(canvas: &mut Canvas, area: Rect, (x, y): (i32, i32), line: Line) {
    let width = line.width() as u16;
    if let (Ok(x), Ok(y)) = (u16::try_from(x - i32::from(width / 2)), u16::try_from(y)) {
        let row = Rect::new(x, y, width, 1);
        if area.intersection(row) == row {
            canvas.fill(row, canvas.palette.night);
            canvas.line(row, 0, line);
        }
    }
}

fn label(canvas: &Canvas, info: &LegInfo, emphasis: Emphasis, room: usize) -> Span<'static> {
    let palette = canvas.palette;
    let name = shortened(info.title(), room);
    match emphasis {
        Emphasis::Unreachable => canvas.span(name, palette.memory.towards(palette.quiet, 25)),
        Emphasis::Reachable => canvas.span(name, palette.quiet),
        Emphasis::BeyondSelected => canvas.span(name, palette.text),
        Emphasis::Walked => canvas.bold(name, palette.bark),
        Emphasis::Selected => Span::styled(name, canvas.theme.banner(palette.lantern)),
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

/// One mark for each player who voted for `way`.
pub fn vote_marks(canvas: &Canvas, view: &View, way: usize) -> Vec<Span<'static>> {
    let voters = view.road().votes.iter().filter(|&&(_, chosen)| chosen == way).take(4);
    let colour =
        |who| if view.options().is_party { player_colour(who, view, canvas.palette) } else { canvas.palette.bone };
    voters.map(|&(who, _)| canvas.bold("@", colour(who))).collect()
}
