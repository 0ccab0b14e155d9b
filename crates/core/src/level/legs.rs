//! A level's legs, and the ways between them. Legs count from 0, which is the level's own chunks.

use std::collections::BTreeMap;

use super::{Chunk, Leg, Plan, Sweep};
use crate::parse::{Finding, ValuePath, did_you_mean, excerpt};

/// The most ways out of one leg. Each needs a digit key on the map screen.
pub const MAX_WAYS: usize = 9;

/// A view of any leg of a plan, including the first.
#[derive(Clone, Copy)]
pub struct LegPlan<'a> {
    pub index: usize,
    pub name: &'a str,
    pub chunks: &'a [Chunk],
    pub sweeps: &'a [Sweep],
    pub ways: &'a [String],
}

impl Plan {
    pub fn leg(&self, index: usize) -> LegPlan<'_> {
        match self.listed_leg(index) {
            Some(Leg { name, chunks, sweeps, ways, .. }) => LegPlan { index, name, chunks, sweeps, ways },
            None => LegPlan { index: 0, name: "", chunks: &self.chunks, sweeps: &self.sweeps, ways: &self.ways },
        }
    }

    /// `None` for the first.
    pub fn listed_leg(&self, index: usize) -> Option<&Leg> {
        self.legs.get(index.checked_sub(1)?)
    }

    pub fn all_legs(&self) -> impl Iterator<Item = LegPlan<'_>> {
        (0..=self.legs.len()).map(|index| self.leg(index))
    }

    pub fn all_chunks(&self) -> impl Iterator<Item = &Chunk> {
        self.all_legs().flat_map(|leg| leg.chunks)
    }
}

impl LegPlan<'_> {
    /// The path to it in the level file.
    pub fn place(self) -> ValuePath {
        self.index.checked_sub(1).map_or_else(ValuePath::default, |listed| ValuePath::top("legs").item(listed))
    }

    /// Runs a check whose paths are relative to the leg, and prefixes its findings with the leg's own path.
    pub(super) fn checking<T>(self, findings: &mut Vec<Finding>, check: impl FnOnce(&mut Vec<Finding>) -> T) -> T {
        let before = findings.len();
        let checked = check(findings);
        for finding in &mut findings[before..] {
            finding.at = self.place().join(&finding.at);
        }
        checked
    }
}

/// The indices of the legs that each leg leads to. Records an error for each bad way or leg.
pub(super) fn ways(plan: &Plan, findings: &mut Vec<Finding>) -> Vec<Vec<usize>> {
    let mut found = Vec::new();
    let by_name = names(plan, &mut found);
    let ways: Vec<_> = plan.all_legs().map(|leg| ways_from(leg, &by_name, &mut found)).collect();
    // A misspelt way also makes its leg unreachable, so report only the misspelling.
    if found.is_empty() {
        check_loops(plan, &ways, &mut found);
        found.extend(unreachable_legs(plan, &ways));
    }
    findings.extend(found.into_iter().take(Finding::MAX));
    ways
}

fn names<'a>(plan: &'a Plan, found: &mut Vec<Finding>) -> BTreeMap<&'a str, usize> {
    let mut by_name = BTreeMap::new();
    for leg in plan.all_legs().skip(1) {
        let place = leg.place().field("name");
        if leg.name.trim().is_empty() {
            found.push(Finding::error(place, "this leg has no name").fix("give it one, for `ways` to call it by"));
        } else if *by_name.entry(leg.name).or_insert(leg.index) != leg.index {
            let cause = format!("a second leg named `{}`", excerpt(leg.name));
            found.push(Finding::error(place, cause).fix("give each leg a name of its own"));
        }
    }
    by_name
}

fn ways_from(leg: LegPlan, by_name: &BTreeMap<&str, usize>, found: &mut Vec<Finding>) -> Vec<usize> {
    let place = |nth| leg.place().field("ways").item(nth);
    if leg.ways.len() > MAX_WAYS {
        let cause = format!("too many ways: the limit is {MAX_WAYS} from one leg, and this is one more");
        found.push(Finding::error(place(MAX_WAYS), cause).fix("fork again at the end of the next leg"));
    }
    let follow = |(nth, name): (usize, &String)| {
        let there = by_name.get(name.as_str()).copied();
        if there.is_none() && found.len() < Finding::MAX {
            let known: Vec<_> = by_name.keys().copied().collect();
            let fix = if known.is_empty() { "add it to `legs`".to_owned() } else { did_you_mean(name, &known) };
            let cause = format!("unknown way `{}`: there is no leg of that name", excerpt(name));
            found.push(Finding::error(place(nth), cause).fix(fix));
        }
        there
    };
    leg.ways.iter().take(MAX_WAYS).enumerate().filter_map(follow).collect()
}

/// Searches depth first. A way back to a leg on the current path is a loop.
fn check_loops(plan: &Plan, ways: &[Vec<usize>], found: &mut Vec<Finding>) {
    let mut tried = vec![0; ways.len()];
    let mut is_on_road = vec![false; ways.len()];
    for first in 0..ways.len() {
        let mut road = vec![first];
        while let Some(&here) = road.last() {
            let nth = tried[here];
            let next = ways[here].get(tried[here]);
            tried[here] = nth + 1;
            is_on_road[here] = next.is_some();
            match next {
                None => drop(road.pop()),
                Some(&next) if !is_on_road[next] => road.push(next),
                Some(&next) => {
                    let cause = format!("this way makes a loop: it leads back to `{}`", excerpt(plan.leg(next).name));
                    let finding = Finding::error(plan.leg(here).place().field("ways").item(nth), cause);
                    found.push(finding.fix("lead it onwards, as no leg is walked twice"));
                }
            }
        }
    }
}

fn unreachable_legs<'a>(plan: &'a Plan, ways: &[Vec<usize>]) -> impl Iterator<Item = Finding> + use<'a> {
    let mut is_led_to = vec![false; ways.len()];
    ways.iter().flatten().for_each(|&leg| is_led_to[leg] = true);
    plan.all_legs().skip(1).filter(move |leg| !is_led_to[leg.index]).map(|leg| {
        let cause = format!("nothing leads to the leg `{}`", excerpt(leg.name));
        Finding::error(leg.place().field("name"), cause).fix("name it in the `ways` of the level or of another leg")
    })
}
