//! One function for each row of the table of measures. Each plays its nights and prints the results.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use super::outing::{Outing, Venture};
use super::seeds::{Seeds, escapes, mean};
use super::trick::Trick;
use crate::bots::BotName;
use crate::generate::night::creature_needed_by;
use crate::grid::Ticks;
use crate::rules::{BoonId, Difficulty, EnemyKind, LanternKind, Outfit, Provenance, Tuning};

/// A row's name, and what measures it.
type NamedRow = (&'static str, fn(&Seeds));

pub const ROWS: [NamedRow; 8] = [
    ("fair", fair),
    ("hard", hard),
    ("habits", habits),
    ("tricks", tricks),
    ("creatures", creatures),
    ("lanterns", lanterns),
    ("boons", boons),
    ("parties", parties),
];

/// Sums the counts by key, and lists the largest sum first.
fn totals<K: Ord + Debug>(counts: impl Iterator<Item = (K, u64)>, unit: f64) -> String {
    let mut sums = BTreeMap::<K, u64>::new();
    counts.for_each(|(key, count)| *sums.entry(key).or_default() += count);
    let mut sums: Vec<_> = sums.into_iter().collect();
    sums.sort_by_key(|&(_, sum)| std::cmp::Reverse(sum));
    let lines: Vec<_> = sums.iter().map(|(key, sum)| format!("{key:?} {:.1}", *sum as f64 / unit)).collect();
    lines.join(", ").replace("Some(", "").replace(')', "").replace("None", "other")
}

fn tell_costs(outings: &[Outing]) {
    let minutes = mean(outings, |it| Ticks(it.ticks).to_f64() / 60.0);
    println!("  {minutes:.1} minutes, {:.0} oil burnt or taken", mean(outings, |it| it.losses.oil_lost as f64));
    let wounds = outings.iter().flat_map(|it| it.wounds.iter().map(|(&by, &health)| (by, health)));
    println!("  health lost in a night: {}", totals(wounds, outings.len() as f64));
}

fn outfitted(bot: BotName, lantern: LanternKind, depth: u8) -> Venture {
    Venture { outfit: Outfit { lantern, depth }, ..Venture::of(bot) }
}

fn fair(seeds: &Seeds) {
    let outfits =
        LanternKind::ALL.map(|lantern| (lantern, 0)).into_iter().chain([(LanternKind::Storm, Outfit::DEEPEST)]);
    for (lantern, depth) in outfits {
        let name = format!("careful, {} at depth {depth}", lantern.name());
        let Some(outings) = seeds.rate(&name, outfitted(BotName::Careful, lantern, depth)) else { continue };
        tell_costs(&outings);
        tell_variety(&outings);
        tell_losses(&outings);
    }
}

fn tell_losses(outings: &[Outing]) {
    for lost in outings.iter().filter(|outing| !outing.has_escaped()).take(20) {
        println!("  seed {}: {:?} {:?} in {}", lost.seed, lost.outcome, lost.killer, lost.end);
    }
}

/// Prints how much each night differs from that of the next seed.
fn tell_variety(outings: &[Outing]) {
    let sweeps = mean(outings, |it| it.sweeps as f64);
    let deviation = mean(outings, |it| (it.sweeps as f64 - sweeps).powi(2)).sqrt();
    let share = |pair: &[Outing]| {
        let [one, next] = [0, 1].map(|index| &pair[index].itinerary.pieces);
        100.0 * one.intersection(next).count() as f64 / one.len().max(1) as f64
    };
    let shared = outings.windows(2).map(share).sum::<f64>() / (outings.len() - 1) as f64;
    let pieces = mean(outings, |it| it.itinerary.pieces.len() as f64);
    println!("  {sweeps:.1} sweeps, deviating by {deviation:.1}; {pieces:.1} set pieces, {shared:.0} % shared");
}

fn hard(seeds: &Seeds) {
    if seeds.is_asked_for("novice at depth 0") {
        tell_deaths(seeds.plain());
        tell_weathers(seeds.plain());
    }
    let deepest = outfitted(BotName::Novice, LanternKind::Storm, Outfit::DEEPEST);
    if let Some(outings) = seeds.rate(&format!("novice at depth {}", Outfit::DEEPEST), deepest) {
        tell_deaths(&outings);
    }
}

fn tell_deaths(outings: &[Outing]) {
    let deaths = || outings.iter().filter(|it| it.outcome.is_some() && !it.has_escaped());
    let percent = deaths().count() as f64 / 100.0;
    tell_costs(outings);
    println!("  % of deaths: {}", totals(deaths().map(|it| (it.killer, 1)), percent));
    println!("  % of deaths, by leg: {}", totals(deaths().map(|it| (it.legs + 1, 1)), percent));
}

/// Prints the escape rate with and without each weather. A weather that needs a creature is also compared with the
/// other nights that have that creature.
fn tell_weathers(outings: &[Outing]) {
    let weathers: BTreeSet<_> = outings.iter().flat_map(|it| &it.itinerary.weathers).collect();
    for &weather in weathers {
        let (with, mut without): (Vec<_>, Vec<_>) =
            outings.iter().partition(|it| it.itinerary.weathers.contains(&weather));
        let (count, [with, others]) = (with.len(), [&with, &without].map(|it| escapes(it.iter().copied())));
        println!("  {weather:?}: {with:.1} % of {count} with it, {others:.1} % without");
        if let Some(kind) = creature_needed_by(weather) {
            without.retain(|it| it.itinerary.kinds.contains(&kind));
            println!("    and {:.1} % without it but with {kind:?}", escapes(without));
        }
    }
}

fn habits(seeds: &Seeds) {
    for bot in
        BotName::ALL.into_iter().filter(|bot| !matches!(bot, BotName::Careful | BotName::Novice | BotName::Random))
    {
        seeds.rate(bot.described().0, Venture::of(bot));
    }
}

/// Compare the one-player results with `novice` in [`hard`].
fn tricks(seeds: &Seeds) {
    let novice = Venture::of(BotName::Novice);
    seeds.rate("novice, spending all", Venture { trick: Some(Trick::Spending), ..novice });
    seeds.rate("novice, flicking", Venture { trick: Some(Trick::Flicking), ..novice });
    seeds.rate("two novices, both walking", Venture { players: 2, ..novice });
    seeds.rate("two novices, one camping", Venture { players: 2, trick: Some(Trick::Camping), ..novice });
}

/// Compares each night in which a creature is ignored with the same night played normally.
fn creatures(seeds: &Seeds) {
    let (careful, mut whole) = (Venture::of(BotName::Careful), BTreeMap::new());
    for &kind in EnemyKind::ALL {
        let (name, venture) = (format!("careful, ignoring {kind:?}"), Venture { ignored: Some(kind), ..careful });
        let Some(outings) = seeds.play(&name, venture, seeds.count / 5) else { continue };
        for outing in &outings {
            whole.entry(outing.seed).or_insert_with(|| careful.set_out(outing.seed).unwrap_or_default().losses);
        }
        let health = mean(&outings, |it| it.losses.health_lost as f64 - whole[&it.seed].health_lost as f64);
        let oil = mean(&outings, |it| it.losses.oil_lost as f64 - whole[&it.seed].oil_lost as f64);
        println!("  {health:+.1} health and {oil:+.1} oil lost");
    }
}

fn lanterns(seeds: &Seeds) {
    for lantern in LanternKind::ALL.into_iter().skip(1) {
        seeds.rate(&format!("novice, {}", lantern.name()), outfitted(BotName::Novice, lantern, 0));
    }
}

/// Gives each boon from the start, which is earlier than any campfire can. The result is compared with all the nights
/// that could have offered that boon.
fn boons(seeds: &Seeds) {
    let tuning = Tuning::of(Difficulty::Normal);
    let offered =
        tuning.boons.iter().enumerate().filter(|(_, it)| matches!(it.found, Provenance::Anywhere | Provenance::Night));
    for (index, boon) in offered {
        let venture = Venture { boon: Some(BoonId(index)), ..Venture::of(BotName::Novice) };
        if let Some(outings) = seeds.play(&format!("novice, with {}", boon.name), venture, seeds.count / 5) {
            let without = escapes(seeds.plain().iter().filter(|it| it.itinerary.could_offer(boon)));
            let in_play = mean(&outings, |it| 100.0 * f64::from(u8::from(it.has_boon_acted)));
            println!("  {:+.1} points, in play in {in_play:.0} %", escapes(&outings) - without);
        }
    }
}

fn parties(seeds: &Seeds) {
    for players in [2, 4] {
        let venture = Venture { players, ..Venture::of(BotName::Careful) };
        let Some(outings) = seeds.play(&format!("{players} careful"), venture, seeds.count / players as u64 / 2) else {
            continue;
        };
        tell_losses(&outings);
    }
}
