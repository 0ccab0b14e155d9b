//! The objects of a scene: campfires, items, oil flasks, lamps, shrines and a thrown item.

use woodlands_core::common::ItemId;
use woodlands_core::grid::{Point, Ratio, Studs, Tile};
use woodlands_game::client::{TileLight, View};

use super::ground::GroundLayer;
use super::props::{PropFigure, PropShape};

#[derive(Clone, Copy)]
pub struct Campfire {
    pub tile: Tile,
    /// The radius of its safe zone.
    pub radius: Studs,
    /// How many saved Quirkymals rest by it.
    pub resting: usize,
}

pub struct ItemFigure<'a> {
    pub at: Point,
    pub name: &'a str,
    /// If not, it is only remembered.
    pub is_lit: bool,
}

pub struct LampFigure {
    pub at: Point,
    pub has_cone: bool,
}

pub struct ShrineFigure {
    pub at: Point,
    /// From how far it can be used.
    pub reach: Studs,
    pub is_spent: bool,
}

#[derive(Clone, Copy)]
pub struct ThrowFigure {
    pub from: Point,
    pub to: Point,
    /// How far the animation has run.
    pub progress: Ratio,
}

pub struct Objects<'a> {
    /// Those outside the scene's area too, if their light may reach it.
    pub campfires: Vec<Campfire>,
    pub items: Vec<ItemFigure<'a>>,
    /// Oil flasks shine through trees and on unknown ground.
    pub flasks: Vec<Point>,
    pub lamps: Vec<LampFigure>,
    pub shrines: Vec<ShrineFigure>,
    pub throw: Option<ThrowFigure>,
}

impl<'a> Objects<'a> {
    pub(super) fn new(view: &View<'a>, ground: &GroundLayer, props: &[PropFigure]) -> Self {
        let tuning = view.tuning();
        let area = ground.area;
        let radius = tuning.campfire.radius;
        let campfires = view.picture().campfires(Studs::whole(i64::from(area.width + area.height) * 2)).map(|tile| {
            let resting =
                view.picture().saved_positions().iter().filter(|at| at.is_within(radius, tile.centre())).count();
            Campfire { tile, radius, resting }
        });
        let items = view.items(area.width as i32).filter(|&(_, item)| item != ItemId::OIL).map(|(tile, item)| {
            let is_lit = ground.light(tile) >= TileLight::Glow;
            ItemFigure { at: tile.centre(), name: &tuning.item(item).name, is_lit }
        });
        // A creature's lamp is part of its sprite, and so is a brazier's.
        let is_brazier = |at: Point| props.iter().any(|it| it.shape == PropShape::Brazier && it.at.tile() == at.tile());
        let lamps = view.picture().lamps().filter(|(lamp, _)| !lamp.is_eerie && !is_brazier(lamp.at));
        let shrines = view.shrines().filter(|shrine| area.contains(shrine.tile)).map(|shrine| ShrineFigure {
            at: shrine.tile.centre(),
            reach: tuning.player.reach,
            is_spent: shrine.is_spent,
        });
        Self {
            campfires: campfires.collect(),
            items: items.collect(),
            flasks: view.flasks().collect(),
            lamps: lamps.map(|(lamp, _)| LampFigure { at: lamp.at, has_cone: lamp.lens.cone > 0 }).collect(),
            shrines: shrines.collect(),
            throw: view.picture().recent_throw().map(|(from, to, progress)| ThrowFigure { from, to, progress }),
        }
    }
}
