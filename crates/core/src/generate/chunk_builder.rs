//! One chunk while it is being generated, and its conversion to a level's `Chunk`.

use super::chunk_tiles::{ChunkTiles, line};
use super::density::Density;
use super::scenery;
use super::tile_content::TileContent::{self, Bare};
use super::trail_route::{Bends, TrailRoute};
use crate::common::Ground::{self, Bush, Goal, Grass, Trail};
use crate::common::{EnemyKind, SceneryMix, SetPiece};
use crate::grid::{Dice, Rect, Tile};
use crate::level::{Chunk, Enemy, Item, Shrine, Sign};

/// The longest thread, in tiles.
const MAX_THREAD_TILES: u32 = 8;
/// A thread across the trail needs another danger this many tiles away or nearer.
const THREAD_COMPANY_TILES: u32 = 12;

pub struct ChunkBuilder {
    pub grid: ChunkTiles,
    pub route: TrailRoute,
    pub dice: Dice,
    /// The creatures that may be in it.
    pub allowed: Vec<EnemyKind>,
    /// The chunk's other fields, such as its name, weather and signs.
    pub fields: Chunk,
}

impl ChunkBuilder {
    /// Lays the trail, and grows the forest round it.
    pub fn grow(
        mut grid: ChunkTiles,
        piece: Option<&'static SetPiece>,
        bends: Bends,
        landscape: SceneryMix,
        mut dice: Dice,
    ) -> Self {
        let route = TrailRoute::lay(&mut grid, piece, bends, &mut dice);
        scenery::grow(&mut grid, landscape, &mut dice);
        Self { grid, route, dice, allowed: Vec::new(), fields: Chunk::default() }
    }

    /// Draws its set piece, with only those of its creatures that are allowed.
    pub fn draw_set_piece(&mut self, allowed: Vec<EnemyKind>, density: &Density) {
        self.allowed = allowed;
        self.route.draw_piece(&mut self.grid, density, &mut self.dice);
        for (tile, thing) in self.grid.things() {
            if let Some(kind) = thing.kind().filter(|kind| !self.allowed.contains(kind)) {
                self.remove_creature(tile, kind);
            }
        }
    }

    /// Takes a creature away, and leaves the ground that it stood on.
    pub fn remove_creature(&mut self, tile: Tile, kind: EnemyKind) {
        let is_trail = |cols, rows| self.grid.get(tile.offset(cols, rows)) == Bare(Trail);
        let placement = &kind.definition().level;
        let ground = match placement.ground.or(placement.lives_in).and_then(Ground::from_glyph) {
            Some(own) => own,
            _ if is_trail(-1, 0) && is_trail(1, 0) || is_trail(0, -1) && is_trail(0, 1) => Trail,
            _ => Grass,
        };
        self.grid.set(tile, Bare(ground));
    }

    /// The creatures in it that are not harmless twins.
    pub fn dangers(&self) -> Vec<EnemyKind> {
        let danger = |(_, thing)| if let TileContent::Enemy(kind) = thing { Some(kind) } else { None };
        self.grid.things().into_iter().filter_map(danger).collect()
    }

    /// The same, with each kind once.
    pub fn danger_kinds(&self) -> Vec<EnemyKind> {
        let mut kinds = self.dangers();
        kinds.sort_unstable();
        kinds.dedup();
        kinds
    }

    /// Takes away the Weavers that [`Self::finish`] would leave out.
    pub fn remove_idle_weavers(&mut self) {
        for (at, thing) in self.grid.things() {
            let weaver = thing.kind().filter(|kind| kind.definition().level.thread.is_some());
            if let Some(kind) = weaver.filter(|_| self.knot_for(at).is_none()) {
                self.remove_creature(at, kind);
            }
        }
    }

    /// Where the thread of a Weaver ends, unless it would be only a wait.
    fn knot_for(&self, weaver: Tile) -> Option<Tile> {
        let near = self.grid.all(TileContent::Knot).into_iter().filter(|it| it.steps_to(weaver) <= MAX_THREAD_TILES);
        let knot = near.min_by_key(|knot| knot.centre().distance_squared(weaver.centre()));
        knot.filter(|&knot| !self.is_only_a_wait(weaver, knot))
    }

    /// Adds a sign at this index along the trail.
    pub fn add_sign(&mut self, index: usize, text: &str) {
        self.fields.signs.push(Sign { at: self.route.at(index), text: text.to_owned(), within: 10.0 });
    }

    /// Draws the goal across all the walkable ground at this index along the trail, so that nobody can miss it.
    pub fn add_goal(&mut self, index: usize) {
        let goal = self.route.at(index);
        for way in [-1, 1] {
            let across = (0..).map(|rows| goal.offset(0, way * rows));
            let open = |tile: &Tile| matches!(self.grid.get(*tile), Bare(ground) if ground.is_walkable());
            across.take_while(open).collect::<Vec<_>>().into_iter().for_each(|tile| self.grid.set(tile, Bare(Goal)));
        }
    }

    /// The same key dives into a bush and takes a bargain, so no bush may be in reach of a shrine.
    fn clear_cover(&mut self, shrine: Tile) {
        for tile in Rect::around(shrine, 3).tiles() {
            if self.grid.get(tile) == Bare(Bush) {
                self.grid.set(tile, Bare(Grass));
            }
        }
    }

    /// Whether a thread bars the trail with no other danger near, so that burning it would only be a wait.
    fn is_only_a_wait(&self, weaver: Tile, knot: Tile) -> bool {
        let own = self.grid.get(weaver);
        let is_company = |&(tile, thing): &(Tile, TileContent)| {
            matches!(thing, TileContent::Enemy(_)) && thing != own && tile.steps_to(weaver) <= THREAD_COMPANY_TILES
        };
        line(weaver, knot).any(|tile| self.grid.get(tile) == Bare(Trail)) && !self.grid.things().iter().any(is_company)
    }

    pub fn finish(mut self) -> Chunk {
        for (at, thing) in self.grid.things() {
            match thing {
                TileContent::Flask => self.fields.items.push(Item { kind: "oil".into(), at }),
                TileContent::Shrine => {
                    self.fields.shrines.push(Shrine { at, bargain: None });
                    self.clear_cover(at);
                }
                TileContent::Enemy(kind) if kind.definition().level.thread.is_some() => {
                    let weaver = self.knot_for(at).map(|knot| Enemy { patrol: vec![at, knot], ..Enemy::new(kind, at) });
                    self.fields.enemies.extend(weaver);
                    self.remove_creature(at, kind);
                }
                _ => {}
            }
        }
        Chunk { rows: self.grid.rows(), ..self.fields }
    }
}
