//! What a hidden player sees from inside their log or bush.

use woodlands_core::common::{EnemyKind, Ground, Property, Side};
use woodlands_core::grid::Studs;
use woodlands_game::client::View;

/// How far something goes while it crosses half of the opening.
const HALF_CROSSING: f32 = 11.0;
/// A sweep is drawn this many studs ahead of itself, because its howl ends soon after it has passed.
const SWEEP_LEAD: f32 = 6.0;
/// Further than this from the middle of the opening, nothing of a passer shows.
const OUT_OF_SIGHT: f32 = 1.7;
/// How near a creature that is seen must be, to fill the opening.
const NEAR: Studs = Studs::whole(14);

#[derive(Clone, Copy, Debug)]
pub struct Hideout {
    pub is_log: bool,
    pub passer: Option<Passer>,
}

#[derive(Clone, Copy, Debug)]
pub struct Passer {
    /// `None` for a sweep, which is placed by its howl and is never seen whole.
    pub kind: Option<EnemyKind>,
    /// From -1 at the left of the opening to 1 at its right, and a little beyond.
    pub across: f32,
    pub heads_west: bool,
}

impl Hideout {
    pub(super) fn of(view: &View) -> Option<Self> {
        let is_log = view.ground_at(view.at().tile()) == Some(Ground::Log);
        view.is_hiding().then(|| Self { is_log, passer: sweep(view).or_else(|| prowler(view)) })
    }
}

fn sweep(view: &View) -> Option<Passer> {
    let howl = view.howl().filter(|howl| howl.is_charging)?;
    let heads_west = howl.from == Side::Ahead;
    let to_come = (howl.distance.to_f64() as f32 - SWEEP_LEAD) / HALF_CROSSING;
    let across = if heads_west { to_come } else { -to_come };
    (across.abs() < OUT_OF_SIGHT).then_some(Passer { kind: None, across, heads_west })
}

fn prowler(view: &View) -> Option<Passer> {
    let is_tall = |kind: EnemyKind| kind.has(Property::Looms) && !kind.has(Property::SweepsTrail);
    let it = view.creatures().find(|it| it.is_seen() && is_tall(it.kind()) && it.at().is_within(NEAR, view.at()))?;
    let across = Studs(it.at().x - view.at().x).to_f64() as f32 / HALF_CROSSING;
    Some(Passer { kind: Some(it.kind()), across, heads_west: false })
}
