//! The errors that make a level unplayable, each with its place in the file and a likely fix.

use super::enemy_positions::place_of;
use super::limits::{MAX_CHUNKS, TOO_LARGE};
use super::{Chunk, ChunkArea, Enemy, LegPlan, Look, Placement, Plan};
use crate::common::{Difficulty, EnemyKind, Ground, Loadout, Terrain, Tuning};
use crate::grid::{Rect, Tile};
use crate::parse::{Finding, ValuePath, counted, grouped, with_article};

/// The longest that a sweep may wait, in seconds.
const MAX_SWEEP_DELAY: f64 = 86_400.0;
const MAX_OIL: u16 = 1000;

/// Checks the fields that have nothing to do with the ground.
pub fn fields(plan: &Plan, findings: &mut Vec<Finding>) {
    if plan.format != Plan::FORMAT {
        let fix = "write `format: 1`";
        findings.push(Finding::error(ValuePath::top("format"), format!("there is no format {}", plan.format)).fix(fix));
    }
    if plan.oil.is_some_and(|oil| oil > MAX_OIL) {
        let fix = "write `oil: 100` for a full lantern, or leave it out for one that burns none";
        findings.push(Finding::error(ValuePath::top("oil"), "a lantern holds 0 to 1,000 oil").fix(fix));
    }
    if plan.depth > Loadout::MAX_DEPTH {
        findings.push(Finding::error(ValuePath::top("depth"), "depths go from 0 to 10").fix("leave it out for 0"));
    }
}

pub fn sweeps(leg: LegPlan, findings: &mut Vec<Finding>) {
    for (index, sweep) in leg.sweeps.iter().enumerate() {
        let place = |field| ValuePath::top("sweeps").item(index).field(field);
        if !(0.0..=MAX_SWEEP_DELAY).contains(&sweep.after) {
            let fix = "count the seconds from the start";
            push_finding(findings, Finding::error(place("after"), "a sweep comes after 0 to 86,400 seconds").fix(fix));
        }
        if !(0.0..=MAX_SWEEP_DELAY).contains(&sweep.rest) {
            let fix = "count the seconds from its howl";
            push_finding(findings, Finding::error(place("rest"), "a rest lasts 0 to 86,400 seconds").fix(fix));
        }
        if let Some(chunk) = sweep.chunk.filter(|&chunk| chunk >= leg.chunks.len()) {
            let fix = format!("chunks count from 0, and this {} has {}", level_or_leg(leg), leg.chunks.len());
            push_finding(findings, Finding::error(place("chunk"), format!("there is no chunk {chunk}")).fix(fix));
        }
    }
}

/// The noun for it in a message.
fn level_or_leg(leg: LegPlan) -> &'static str {
    if leg.index == 0 { "level" } else { "leg" }
}

/// Positions the chunks, or fails if they do not fit on one grid. Subtracts the grid's area from `room`.
pub fn regions(leg: LegPlan, room: &mut usize, findings: &mut Vec<Finding>) -> Option<Vec<ChunkArea>> {
    let chunks = ValuePath::top("chunks");
    if !(1..=MAX_CHUNKS).contains(&leg.chunks.len()) {
        let cause = format!(
            "a {} has 1 to {} chunks, and this one has {}",
            level_or_leg(leg),
            grouped(MAX_CHUNKS),
            leg.chunks.len()
        );
        findings.push(Finding::error(chunks, cause).fix("a chunk is written `Chunk(rows: [\"@===>\"])`"));
        return None;
    }
    let mut regions: Vec<ChunkArea> = Vec::new();
    let mut all: Option<Rect> = None;
    for (index, region) in side_by_side(leg.chunks).enumerate() {
        let bounds = region.bounds;
        let place = chunks.item(index);
        let is_amid_others = all.is_some_and(|all| all.intersection(bounds).area() > 0);
        if bounds.corner.steps_to(Tile::default()) > Terrain::MAX_COORDINATE
            || all.insert(all.map_or(bounds, |all| all.union(bounds))).area() > *room
        {
            let fix = "keep the chunks near each other, and near (0, 0)";
            findings.push(Finding::error(place.field("at"), TOO_LARGE).fix(fix));
            return None;
        }
        if bounds.area() == 0 {
            let fix = "give it a row, as in `\"=====\"`";
            push_finding(findings, Finding::error(place.field("rows"), "this chunk has no tiles").fix(fix));
        }
        let overlaps = |other: &ChunkArea| other.bounds.intersection(bounds).area() > 0;
        if let Some(other) = is_amid_others.then(|| regions.iter().position(overlaps)).flatten() {
            let Rect { corner, width, height } = regions[other].bounds;
            let fix = format!(
                "chunk {other} is {width} by {height} tiles at ({}, {}); move one of them with `at`",
                corner.col, corner.row
            );
            push_finding(
                findings,
                Finding::error(place.field("at"), format!("chunk {index} overlaps chunk {other}")).fix(fix),
            );
        }
        regions.push(region);
    }
    *room -= all.map_or(0, Rect::area);
    Some(regions)
}

/// Where each chunk lies, and how it looks.
fn side_by_side(chunks: &[Chunk]) -> impl Iterator<Item = ChunkArea> {
    chunks.iter().scan((Tile::default(), Look::default()), |(next, look), chunk| {
        let width = chunk.rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let bounds = Rect::new(chunk.at.unwrap_or(*next), width as u32, chunk.rows.len() as u32);
        *next = bounds.corner.offset(width as i32, 0);
        *look = chunk.look.unwrap_or(*look);
        Some(ChunkArea { bounds, look: *look })
    })
}

/// Checks a chunk's lists.
pub fn contents(
    chunk: &Chunk,
    bounds: Rect,
    place: &ValuePath,
    ground: impl Fn(Tile) -> Ground,
    findings: &mut Vec<Finding>,
) {
    positions(chunk, bounds, place, ground, findings);
    for (index, enemy) in chunk.enemies.iter().enumerate() {
        unused_fields(enemy, || place.field("enemies").item(index), findings);
    }
    for (index, _) in chunk.signs.iter().enumerate().filter(|(_, sign)| !(0.0..=10_000.0).contains(&sign.within)) {
        let finding =
            Finding::error(place.field("signs").item(index).field("within"), "a sign shows within 0 to 10,000 studs");
        push_finding(findings, finding.fix("leave it out for 8 studs, which is 4 tiles"));
    }
}

/// All that a chunk lists must lie inside it, and what stands must stand on open ground.
fn positions(
    chunk: &Chunk,
    bounds: Rect,
    place: &ValuePath,
    ground: impl Fn(Tile) -> Ground,
    findings: &mut Vec<Finding>,
) {
    let mut check = |at: Tile, what: &str, must_stand: bool, place: &dyn Fn() -> ValuePath| {
        let tile = bounds.corner.offset(at.col, at.row);
        if !bounds.contains(tile) {
            push_finding(findings, outside(place(), at, bounds));
        } else if must_stand && !ground(tile).is_walkable() {
            push_finding(findings, in_obstacle(place(), what, at, ground(tile)));
        }
    };
    for (index, enemy) in chunk.enemies.iter().enumerate() {
        let place = || place.field("enemies").item(index);
        check(enemy.at, "the enemy", true, &|| place().field("at"));
        for (stop, &at) in enemy.patrol.iter().enumerate() {
            check(at, "the patrol's stop", true, &|| place().field("patrol").item(stop));
        }
    }
    for (index, item) in chunk.items.iter().enumerate() {
        check(item.at, "the item", true, &|| place.field("items").item(index).field("at"));
    }
    for (index, shrine) in chunk.shrines.iter().enumerate() {
        check(shrine.at, "the shrine", true, &|| place.field("shrines").item(index).field("at"));
    }
    for (index, sign) in chunk.signs.iter().enumerate() {
        check(sign.at, "the sign", false, &|| place.field("signs").item(index).field("at"));
    }
}

pub fn outside(place: ValuePath, Tile { col, row }: Tile, chunk: Rect) -> Finding {
    let fix = format!(
        "places are (col, row) from (0, 0), and this chunk has {} and {}",
        counted(chunk.width as usize, "column"),
        counted(chunk.height as usize, "row")
    );
    Finding::error(place, format!("({col}, {row}) is outside the chunk")).fix(fix)
}

pub fn in_obstacle(place: ValuePath, what: &str, Tile { col, row }: Tile, ground: Ground) -> Finding {
    Finding::error(place, format!("{what} at ({col}, {row}) is in {}", obstacle(ground)))
        .fix("move it to open ground; places are (col, row) from (0, 0)")
}

fn obstacle(ground: Ground) -> &'static str {
    match ground {
        Ground::Rock => "a rock",
        Ground::Water => "water",
        Ground::Thorns => "thorns",
        _ => "a tree",
    }
}

/// Checks for fields that the enemy's kind does not use.
fn unused_fields(enemy: &Enemy, place: impl Fn() -> ValuePath, findings: &mut Vec<Finding>) {
    let one = |kind: EnemyKind| with_article(&kind.noun());
    if let Some(fix) = &enemy.kind.definition().level.instead {
        push_finding(
            findings,
            Finding::error(place().field("kind"), format!("{} cannot be placed", one(enemy.kind))).fix(fix),
        );
    }
    let fields = [
        ("hostile", enemy.hostile.is_some()),
        ("lethal", enemy.lethal.is_some()),
        ("mimic", enemy.mimic.is_some()),
        ("patrol", !enemy.patrol.is_empty()),
    ];
    let takes = |kind: EnemyKind, field| kind.definition().level.fields.iter().any(|taken| taken == field);
    for (field, _) in fields.into_iter().filter(|&(field, is_given)| is_given && !takes(enemy.kind, field)) {
        let kinds = EnemyKind::ALL.iter().filter(|&&kind| takes(kind, field));
        let kinds: Vec<_> = kinds.map(|&kind| one(kind)).collect();
        let finding = Finding::error(place().field(field), format!("{} takes no `{field}`", one(enemy.kind)));
        push_finding(findings, finding.fix(format!("remove it: `{field}` is for {}", kinds.join(" or "))));
    }
}

/// A creature that never enters a safe zone may not start in one.
pub fn safe_zones(enemies: &[Placement], terrain: &Terrain, regions: &[ChunkArea], findings: &mut Vec<Finding>) {
    let radius = Tuning::of(Difficulty::Normal).campfire.radius;
    let is_by_a_fire = |at: Tile| terrain.campfires_near(at.centre(), radius).next().is_some();
    let shy = enemies.iter().filter(|placed| placed.enemy.kind.definition().level.shuns_fire);
    for placed in shy.filter(|placed| is_by_a_fire(placed.enemy.at)).take(Finding::MAX) {
        let cause = format!("this {} is in a safe zone", placed.enemy.kind.noun());
        let fix = format!("move it more than {} tiles from the campfire", radius.tiles());
        push_finding(findings, Finding::error(placed.place(regions), cause).fix(fix));
    }
}

/// There must be one start, and a goal.
pub fn start_and_goal(
    leg: LegPlan,
    starts: &[Tile],
    goal: Option<Tile>,
    regions: &[ChunkArea],
    findings: &mut Vec<Finding>,
) {
    let rows_of = |chunk| ValuePath::top("chunks").item(chunk).field("rows");
    if starts.is_empty() {
        findings.push(
            Finding::error(rows_of(0), format!("the {} has no start", level_or_leg(leg)))
                .fix("put `@` where the trail begins"),
        );
    }
    for &extra in starts.iter().skip(1) {
        let fix = "keep one `@`, and make the others `=`";
        push_finding(findings, Finding::error(place_of(regions, extra), "a second start").fix(fix));
    }
    if goal.is_none() {
        let fix = "put `>` where the trail ends";
        findings.push(
            Finding::error(rows_of(regions.len() - 1), format!("the {} has no goal", level_or_leg(leg))).fix(fix),
        );
    }
}

pub fn broken_trail(regions: &[ChunkArea], end: Tile) -> Finding {
    Finding::error(place_of(regions, end), "the trail does not reach the goal: it comes nearest here")
        .fix("join it to `>` with `=`; where two chunks meet, their trails must be in the same or the next row")
}

pub fn push_finding(findings: &mut Vec<Finding>, finding: Finding) {
    if findings.len() < Finding::MAX {
        findings.push(finding);
    }
}
