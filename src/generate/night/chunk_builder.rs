//! One chunk while it is being generated, and its conversion to a level's `Chunk`.

use crate::common::EnemyKind::{self, GigglingBush, Tenant, Weaver};
use crate::common::Ground::{Bush, Goal, Grass, Log, Trail};
use crate::generate::chunk_grid::ChunkGrid;
use crate::generate::density::Density;
use crate::generate::scenery::{self, Landscape};
use crate::generate::set_piece::SetPiece;
use crate::generate::tile_content::TileContent::{self, Bare};
use crate::generate::trail_route::{Bends, TrailRoute};
use crate::grid::{Dice, Rect, Tile};
use crate::level::{Chunk, Enemy, Item, Shrine, Sign};

/// The longest thread, in tiles.
const MAX_THREAD_TILES: u32 = 8;

pub struct ChunkBuilder {
    pub plot: ChunkGrid,
    pub course: TrailRoute,
    pub dice: Dice,
    /// The creatures that may be in it.
    pub allowed: Vec<EnemyKind>,
    /// The chunk's other fields, such as its name, weather and signs.
    pub chunk: Chunk,
}

impl ChunkBuilder {
    /// Lays the trail, and grows the forest round it.
    pub fn grow(
        mut plot: ChunkGrid,
        piece: Option<&'static SetPiece>,
        bends: Bends,
        lie: Landscape,
        mut dice: Dice,
    ) -> Self {
        let course = TrailRoute::lay(&mut plot, piece, bends, &mut dice);
        scenery::grow(&mut plot, lie, &mut dice);
        Self { plot, course, dice, allowed: Vec::new(), chunk: Chunk::default() }
    }

    /// Draws its set piece, with only those of its creatures that are allowed.
    pub fn draw_set_piece(&mut self, allowed: Vec<EnemyKind>, pressure: &Density) {
        self.allowed = allowed;
        self.course.stamp_piece(&mut self.plot, pressure, &mut self.dice);
        for (tile, thing) in self.plot.things() {
            if let Some(kind) = thing.kind().filter(|kind| !self.allowed.contains(kind)) {
                self.remove_creature(tile, kind);
            }
        }
    }

    /// Takes a creature away, and leaves the ground that it stood on.
    pub fn remove_creature(&mut self, tile: Tile, kind: EnemyKind) {
        let is_trail = |cols, rows| self.plot.get(tile.offset(cols, rows)) == Bare(Trail);
        let ground = match kind {
            GigglingBush => Bush,
            Tenant => Log,
            _ if is_trail(-1, 0) && is_trail(1, 0) || is_trail(0, -1) && is_trail(0, 1) => Trail,
            _ => Grass,
        };
        self.plot.set(tile, Bare(ground));
    }

    /// The creatures in it that are not harmless twins.
    pub fn dangers(&self) -> Vec<EnemyKind> {
        let danger = |(_, thing)| if let TileContent::Enemy(kind) = thing { Some(kind) } else { None };
        self.plot.things().into_iter().filter_map(danger).collect()
    }

    /// Adds a sign at this index along the trail.
    pub fn add_sign(&mut self, index: usize, text: &str) {
        self.chunk.signs.push(Sign { at: self.course.at(index), text: text.to_owned(), within: 10.0 });
    }

    /// Draws the goal across all the walkable ground at this index along the trail, so that nobody can miss it.
    pub fn add_goal(&mut self, index: usize) {
        let goal = self.course.at(index);
        for way in [-1, 1] {
            let across = (0..).map(|rows| goal.offset(0, way * rows));
            let open = |tile: &Tile| matches!(self.plot.get(*tile), Bare(ground) if ground.is_walkable());
            across.take_while(open).collect::<Vec<_>>().into_iter().for_each(|tile| self.plot.set(tile, Bare(Goal)));
        }
    }

    /// The same key dives into a bush and takes a bargain, so no bush may be in reach of a shrine.
    fn clear_cover(&mut self, shrine: Tile) {
        for tile in Rect::around(shrine, 3).tiles() {
            if self.plot.get(tile) == Bare(Bush) {
                self.plot.set(tile, Bare(Grass));
            }
        }
    }

    pub fn finish(mut self) -> Chunk {
        let knots = self.plot.all(TileContent::Knot);
        for (at, thing) in self.plot.things() {
            match thing {
                TileContent::Flask => self.chunk.items.push(Item { kind: "oil".into(), at }),
                TileContent::Shrine => {
                    self.chunk.shrines.push(Shrine { at, bargain: None });
                    self.clear_cover(at);
                }
                TileContent::Enemy(Weaver) => {
                    let near = knots.iter().filter(|knot| knot.steps_to(at) <= MAX_THREAD_TILES);
                    let knot = near.min_by_key(|knot| knot.centre().distance_squared(at.centre()));
                    let weaver = knot.map(|&knot| Enemy { patrol: vec![at, knot], ..Enemy::new(Weaver, at) });
                    self.chunk.enemies.extend(weaver);
                    self.remove_creature(at, Weaver);
                }
                _ => {}
            }
        }
        Chunk { rows: self.plot.rows(), ..self.chunk }
    }
}
