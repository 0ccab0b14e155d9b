//! Where the legs and roads of the route map go on the screen, and how strongly each is drawn.

use ratatui::layout::Rect;
use woodlands_core::common::EnemyKind;
use woodlands_core::level::{Look, Prize};
use woodlands_core::sort;

use super::lanes::{Lane, Lanes, Link};

/// The least room for a leg, in cells. A map that does not fit shows the part around the selected leg.
const MIN_PITCH: (i32, i32) = (11, 4);
const MAX_PITCH: (i32, i32) = (26, 9);

/// How strongly a leg or a road is drawn, from weakest to strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Emphasis {
    Unreachable,
    Reachable,
    BeyondSelected,
    Walked,
    Selected,
}

/// What the map shows of a leg.
pub struct Grove {
    pub look: Look,
    pub prize: Option<Prize>,
    /// Its worst creature, if the player has met that.
    pub creature: Option<EnemyKind>,
}

pub struct RouteLayout<'a> {
    pub area: Rect,
    /// The cells that each leg has, across and down.
    pub pitch: (i32, i32),
    /// The cell of the whole map's corner, and its height.
    corner: (i32, i32),
    height: i32,
    lanes: &'a Lanes,
    taken: &'a [usize],
    selected: Option<usize>,
    emphases: Vec<Emphasis>,
}

impl<'a> RouteLayout<'a> {
    /// `taken` ends with the leg that the player is on.
    pub fn new(area: Rect, lanes: &'a Lanes, taken: &'a [usize], selected: Option<usize>) -> Self {
        let columns = lanes.columns() as i32;
        let rows = lanes.widest() as i32;
        let width = i32::from(area.width);
        let height = i32::from(area.height);
        let pitch =
            ((width / columns).clamp(MIN_PITCH.0, MAX_PITCH.0), (height / rows).clamp(MIN_PITCH.1, MAX_PITCH.1));
        let whole = (pitch.0 * columns, height.clamp(pitch.1 * rows, MAX_PITCH.1 * rows));
        let focus = selected.or(taken.last().copied()).and_then(|leg| lanes.legs.get(leg)).copied().unwrap_or_default();
        let frame = |room: i32, whole: i32, focus: i32| match whole - room {
            spare @ ..=0 => -spare / 2,
            spare => -(focus - room / 2).clamp(0, spare),
        };
        let corner = (
            i32::from(area.x) + frame(width, whole.0, pitch.0 * focus.column as i32 + pitch.0 / 2),
            i32::from(area.y) + frame(height, whole.1, focus.centre_y(whole.1 as usize) as i32),
        );
        let emphases = emphases(lanes, taken, selected);
        Self { area, pitch, corner, height: whole.1, lanes, taken, selected, emphases }
    }

    /// The cell at the foot of a leg's trees. Its name and its marks are in the two rows below.
    pub fn cell(&self, lane: Lane) -> (i32, i32) {
        let across = self.pitch.0 * lane.column as i32 + self.pitch.0 / 2;
        (
            self.corner.0 + across,
            self.corner.1 + lane.centre_y(self.height as usize) as i32 - i32::from(self.pitch.1 < 5),
        )
    }

    /// Whether anything of a leg at this cell could show.
    fn may_show(&self, (x, y): (i32, i32)) -> bool {
        let within =
            |at: i32, start: u16, end: u16, margin: i32| at + margin >= start.into() && at - margin <= end.into();
        within(x, self.area.x, self.area.right(), self.pitch.0)
            && within(y, self.area.y, self.area.bottom(), self.pitch.1)
    }

    /// The legs that are on screen, each with its cell.
    pub fn legs(&self) -> impl Iterator<Item = (usize, (i32, i32), Emphasis)> {
        let legs = self.lanes.legs.iter().zip(&self.emphases).enumerate();
        legs.map(|(leg, (&lane, &it))| (leg, self.cell(lane), it)).filter(|&(_, cell, _)| self.may_show(cell))
    }

    pub fn current_cell(&self) -> Option<(i32, i32)> {
        Some(self.cell(*self.lanes.legs.get(*self.taken.last()?)?))
    }

    /// Each straight piece of road, with the strongest last.
    pub fn roads(&self) -> Vec<([(i32, i32); 2], Emphasis)> {
        let pieces = self.lanes.links.iter().flat_map(|link| {
            link.lanes.windows(2).map(move |ends| ([self.cell(ends[0]), self.cell(ends[1])], self.emphasis_of(link)))
        });
        let mut pieces: Vec<_> = pieces.filter(|(ends, _)| ends.iter().any(|&end| self.may_show(end))).collect();
        sort::by_key(&mut pieces, |&(_, emphasis)| emphasis);
        pieces
    }

    fn emphasis_of(&self, &Link { from, to, .. }: &Link) -> Emphasis {
        match self.emphases[from] {
            _ if self.taken.windows(2).any(|step| step == [from, to]) => Emphasis::Walked,
            _ if self.taken.last() == Some(&from) && self.selected == Some(to) => Emphasis::Selected,
            _ if self.taken.last() == Some(&from) => Emphasis::Reachable,
            Emphasis::Walked => Emphasis::Unreachable,
            emphasis => emphasis.min(Emphasis::BeyondSelected),
        }
    }
}

fn emphases(lanes: &Lanes, taken: &[usize], selected: Option<usize>) -> Vec<Emphasis> {
    let mut emphases = vec![Emphasis::Unreachable; lanes.legs.len()];
    let mut links: Vec<_> = lanes.links.iter().collect();
    sort::by_key(&mut links, |link| lanes.legs[link.from].column);
    for (start, emphasis) in [(taken.last().copied(), Emphasis::Reachable), (selected, Emphasis::BeyondSelected)] {
        for link in &links {
            if Some(link.from) == start || emphases[link.from] == emphasis {
                emphases[link.to] = emphasis;
            }
        }
    }
    for (leg, emphasis) in
        taken.iter().map(|&leg| (leg, Emphasis::Walked)).chain(selected.map(|leg| (leg, Emphasis::Selected)))
    {
        emphases.get_mut(leg).into_iter().for_each(|it| *it = emphasis);
    }
    emphases
}
