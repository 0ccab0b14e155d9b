//! Warns about sweeps that can catch a player with no hiding place in reach.

use std::borrow::Cow;

use crate::common::{Ground, Terrain, Tuning, TuningKey};
use crate::grid::{BitGrid, Direction, Rect, Speed, Studs, Ticks, Tile};
use crate::level::layout::PartialLayout;
use crate::level::{Sweep, Trail};
use crate::parse::{Finding, ValuePath};

static HOWL: TuningKey<Ticks> = TuningKey::named("monster.howl");

/// `gates` may be closed when a sweep comes, so a log behind one is no cover.
pub fn sweeps_without_cover(
    level: &PartialLayout,
    gates: &[Rect],
    sweeps: &[Sweep],
    trail: &Trail,
    tuning: &Tuning,
) -> Vec<Finding> {
    if sweeps.is_empty() {
        return Vec::new();
    }
    let mut terrain = Cow::Borrowed(&level.terrain);
    for &gate in gates {
        terrain.to_mut().paint_gates(&level.terrain, gate, std::iter::once((gate, Ground::Thorns)));
    }
    let cover = Cover::of(level, &terrain, trail, tuning);
    let warnings = sweeps.iter().enumerate().filter_map(|(index, sweep)| {
        let (cause, fix) = if sweep.fair { cover.never_comes(sweep) } else { cover.catches(sweep) }?;
        Some(Finding::warning(ValuePath::top("sweeps").item(index), cause).fix(fix))
    });
    warnings.take(Finding::MAX).collect()
}

/// Which parts of the trail have a hiding place that can be reached during a howl.
struct Cover<'a> {
    trail: &'a Trail,
    level: &'a PartialLayout,
    sprint: Speed,
    /// In tiles.
    reach: i32,
    /// The nodes with nowhere to hide, in order, each with its chunk.
    bare: Vec<(usize, usize)>,
    /// For each chunk that the trail runs through: its first node, and whether any is near a log.
    chunks: Vec<Option<(usize, bool)>>,
}

impl<'a> Cover<'a> {
    fn of(level: &'a PartialLayout, terrain: &Terrain, trail: &'a Trail, tuning: &Tuning) -> Self {
        let player = tuning.player;
        let howl = tuning.get(&HOWL);
        let reach = covered(player.walk, howl).tiles();
        let shelters = |ground: Ground| ground.hides() || ground == Ground::Campfire;
        // The goal counts as cover, unless the level has no other cover at all.
        let has_cover = terrain.bounds().tiles().any(|tile| shelters(terrain.ground(tile)));
        let near_cover = near(terrain, reach, |ground| shelters(ground) || has_cover && ground == Ground::Goal);
        // A fair sweep allows for a player who walks backwards.
        let near_log = near(terrain, covered(player.walk * player.backwards, howl).tiles(), |it| it == Ground::Log);
        let mut bare = Vec::new();
        let mut chunks = vec![None; level.regions.len()];
        let mut chunk = 0;
        for (index, &node) in trail.nodes().iter().enumerate() {
            chunk = crate::level::client_map::chunk_at(&level.regions, node, chunk).unwrap_or(chunk);
            chunks[chunk].get_or_insert((index, false)).1 |= near_log.contains(node);
            bare.extend((terrain.is_walkable(node) && !near_cover.contains(node)).then_some((index, chunk)));
        }
        Self { trail, level, sprint: player.sprint, reach, bare, chunks }
    }

    /// A fair sweep waits until a player is near a log, so it never comes if there is none.
    fn never_comes(&self, sweep: &Sweep) -> Option<(String, String)> {
        let (has_log, place) = match sweep.chunk {
            Some(chunk) => ((*self.chunks.get(chunk)?)?.1, format!(" in chunk {chunk}")),
            None => (self.chunks.iter().flatten().any(|&(_, has_log)| has_log), String::new()),
        };
        let cause = format!("this fair sweep has no hiding place to wait for: no hollow log is near the trail{place}");
        (!has_log).then(|| (cause, format!("put an `o` beside the trail{place}; a bush will not do for a fair sweep")))
    }

    /// Any other sweep can find the player anywhere from where its timer started to as far as they can have run.
    fn catches(&self, sweep: &Sweep) -> Option<(String, String)> {
        let first = sweep.chunk.map_or(Some(0), |chunk| Some((*self.chunks.get(chunk)?)?.0))?;
        let furthest = self.trail.along(first) + covered(self.sprint, Ticks::from_f64(sweep.after));
        let next_bare = self.bare.get(self.bare.partition_point(|&(node, _)| node < first));
        let &(node, chunk) = next_bare.filter(|&&(node, _)| self.trail.along(node) <= furthest)?;
        let at = self.trail.nodes()[node];
        let corner = self.level.regions[chunk].bounds.corner;
        let col = at.col - corner.col;
        let row = at.row - corner.row;
        Some((
            format!("this sweep can find a player with no hiding place in reach, at ({col}, {row}) in chunk {chunk}"),
            format!("put an `o` or a `*` within {} tiles' walk of there, or change when it comes", self.reach),
        ))
    }
}

fn covered(speed: Speed, time: Ticks) -> Studs {
    Studs(speed.stride().0 * i64::from(time.0))
}

/// The tiles that are at most `steps` on foot from wanted ground.
fn near(terrain: &Terrain, steps: i32, is_wanted: impl Fn(Ground) -> bool) -> BitGrid {
    let wanted = || terrain.bounds().tiles().filter(|&tile| is_wanted(terrain.ground(tile)));
    let mut near = BitGrid::new(terrain.bounds());
    wanted().for_each(|tile| near.insert(tile));
    let mut spread = |from: &mut dyn Iterator<Item = Tile>| {
        let mut edge = Vec::new();
        for (tile, next) in from.flat_map(|tile| Direction::ALL.map(|way| (tile, tile.step(way)))) {
            if !near.contains(next) && terrain.step(tile, next).is_some() {
                near.insert(next);
                edge.push(next);
            }
        }
        edge
    };
    let mut edge = spread(&mut wanted());
    for _ in 1..steps {
        edge = spread(&mut edge.into_iter());
    }
    near
}
