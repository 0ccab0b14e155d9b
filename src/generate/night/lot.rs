//! One chunk while it is being generated, and its conversion to a level's `Chunk`.

use crate::generate::course::{Bends, Course};
use crate::generate::feature::Feature::{self, Bare};
use crate::generate::piece::Piece;
use crate::generate::plot::Plot;
use crate::generate::pressure::Pressure;
use crate::generate::scenery::{self, Lie};
use crate::grid::{Dice, Rect, Tile};
use crate::level::{Chunk, Enemy, Item, Shrine, Sign};
use crate::rules::EnemyKind::{self, GigglingBush, Tenant, Weaver};
use crate::rules::Ground::{Bush, Goal, Grass, Log, Trail};

/// The longest thread, in tiles.
const THREAD: u32 = 8;

pub struct ChunkLot {
    pub plot: Plot,
    pub course: Course,
    pub dice: Dice,
    /// The creatures that may be in it.
    pub allowed: Vec<EnemyKind>,
    /// The chunk's other fields, such as its name, weather and signs.
    pub chunk: Chunk,
}

impl ChunkLot {
    /// Lays the trail, and grows the forest round it.
    pub fn grow(mut plot: Plot, piece: Option<&'static Piece>, bends: Bends, lie: Lie, mut dice: Dice) -> Self {
        let course = Course::lay(&mut plot, piece, bends, &mut dice);
        scenery::grow(&mut plot, lie, &mut dice);
        Self { plot, course, dice, allowed: Vec::new(), chunk: Chunk::default() }
    }

    /// Draws its set piece, with only those of its creatures that are allowed.
    pub fn furnish(&mut self, allowed: Vec<EnemyKind>, pressure: &Pressure) {
        self.allowed = allowed;
        self.course.stamp_piece(&mut self.plot, pressure, &mut self.dice);
        for (tile, thing) in self.plot.things() {
            if let Some(kind) = thing.kind().filter(|kind| !self.allowed.contains(kind)) {
                self.evict(tile, kind);
            }
        }
    }

    /// Takes a creature away, and leaves the ground that it stood on.
    pub fn evict(&mut self, tile: Tile, kind: EnemyKind) {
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
        let danger = |(_, thing)| if let Feature::Enemy(kind) = thing { Some(kind) } else { None };
        self.plot.things().into_iter().filter_map(danger).collect()
    }

    /// Adds a sign at this index along the trail.
    pub fn post(&mut self, index: usize, text: &str) {
        self.chunk.signs.push(Sign { at: self.course.at(index), text: text.to_owned(), within: 10.0 });
    }

    /// Draws the goal across all the walkable ground at this index along the trail, so that nobody can miss it.
    pub fn close(&mut self, index: usize) {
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
        let knots = self.plot.all(Feature::Knot);
        for (at, thing) in self.plot.things() {
            match thing {
                Feature::Flask => self.chunk.items.push(Item { kind: "oil".into(), at }),
                Feature::Shrine => {
                    self.chunk.shrines.push(Shrine { at, bargain: None });
                    self.clear_cover(at);
                }
                Feature::Enemy(Weaver) => {
                    let near = knots.iter().filter(|knot| knot.steps_to(at) <= THREAD);
                    let knot = near.min_by_key(|knot| knot.centre().distance_squared(at.centre()));
                    let weaver = knot.map(|&knot| Enemy { patrol: vec![at, knot], ..Enemy::new(Weaver, at) });
                    self.chunk.enemies.extend(weaver);
                    self.evict(at, Weaver);
                }
                _ => {}
            }
        }
        Chunk { rows: self.plot.rows(), ..self.chunk }
    }
}
