//! The errors in where a level's props are, and what they are made of.

use super::layout::PartialLayout;
use super::validate::{self, push_finding};
use super::{Chunk, Plan, Prop, glyph};
use crate::common::{Ground, drawing_files};
use crate::grid::{Rect, Tile};
use crate::parse::{Finding, ValuePath, did_you_mean, excerpt};

pub fn errors(plan: &Plan, layouts: &[PartialLayout]) -> Vec<Finding> {
    let mut found = Vec::new();
    let mut drawings = None;
    for (leg, layout) in plan.all_legs().zip(layouts) {
        for (index, (chunk, region)) in leg.chunks.iter().zip(&layout.regions).enumerate() {
            let place = || leg.place().field("chunks").item(index);
            nameless_absentees(chunk, place, &mut found);
            for (nth, prop) in chunk.props.iter().enumerate() {
                let place = place().field("props").item(nth);
                position(prop, &place, region.bounds, layout, &mut found);
                let finding = match prop {
                    _ if found.len() >= Finding::MAX => return found,
                    Prop::Gate { ground, .. } => gate_ground(*ground, &place),
                    Prop::Figure { art, .. } => {
                        drawing(art, &place, drawings.get_or_insert_with(drawing_files::figure_names))
                    }
                    _ => None,
                };
                found.extend(finding);
            }
        }
    }
    found
}

fn nameless_absentees(chunk: &Chunk, place: impl Fn() -> ValuePath, found: &mut Vec<Finding>) {
    for (index, _) in chunk.enemies.iter().enumerate().filter(|(_, enemy)| enemy.absent && enemy.name.is_none()) {
        let place = place().field("enemies").item(index).field("absent");
        let finding = Finding::error(place, "this enemy is absent and has no name, so no rule can bring it");
        push_finding(found, finding.fix("give it a `name`, for `TurnOn` to call it by"));
    }
}

fn position(prop: &Prop, place: &ValuePath, chunk: Rect, layout: &PartialLayout, found: &mut Vec<Finding>) {
    let tile = |at: Tile| chunk.corner.offset(at.col, at.row);
    let (from, to) = prop.corners();
    if matches!(prop, Prop::Area { .. } | Prop::Gate { .. }) {
        for (field, corner) in [("from", from), ("to", to)].into_iter().filter(|&(_, at)| !chunk.contains(tile(at))) {
            push_finding(found, validate::outside(place.field(field), corner, chunk));
        }
        let start = layout.trail.as_ref().map(|trail| trail.nodes()[0]);
        let covers = |start| prop.bounds_in(chunk).contains(start);
        if matches!(prop, Prop::Gate { on: false, .. }) && start.is_some_and(covers) {
            let finding = Finding::error(place.clone(), "this gate is closed on the start");
            push_finding(found, finding.fix("move it off the `@`, or let it start open with `on: true`"));
        }
        return;
    }
    let ground = layout.terrain.ground(tile(from));
    // Scenery may stand in water or thorns. What needs no light may also stand where none could reach it.
    let can_stand = ground.is_walkable()
        || prop.is_moonlit()
        || matches!(prop, Prop::Figure { .. }) && matches!(ground, Ground::Water | Ground::Thorns);
    if !chunk.contains(tile(from)) {
        push_finding(found, validate::outside(place.field("at"), from, chunk));
    } else if !can_stand {
        let what = format!("the {:?}", prop.kind()).to_lowercase();
        push_finding(found, validate::in_obstacle(place.field("at"), &what, from, ground));
    }
}

fn gate_ground(ground: char, place: &ValuePath) -> Option<Finding> {
    if Prop::GATE_GROUNDS.contains(ground) {
        return None;
    }
    let choices = glyph::NAMES.iter().filter(|(glyph, _)| Prop::GATE_GROUNDS.contains(*glyph));
    let choices: Vec<_> = choices.map(|(glyph, name)| format!("`'{glyph}'` for {name}")).collect();
    let cause = format!("a gate cannot be made of `{}`", ground.escape_debug());
    Some(Finding::error(place.field("ground"), cause).fix(format!("write one of {}", choices.join(", "))))
}

fn drawing(art: &str, place: &ValuePath, known: &[&str]) -> Option<Finding> {
    let cause = (!known.contains(&art)).then(|| format!("unknown drawing `{}`", excerpt(art)))?;
    Some(Finding::error(place.field("art"), cause).fix(did_you_mean(art, known)))
}
