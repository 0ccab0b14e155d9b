//! One function for each row of the table of measures. Each plays its nights and prints the results.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use woodlands_core::common::{BoonId, Difficulty, DropPool, EnemyKind, LanternKind, Loadout, Tuning};
use woodlands_core::generate::creature_needed_by;
use woodlands_core::grid::Ticks;
use woodlands_core::sort;
use woodlands_game::bots::BotName;

use super::bot_night::{BotNight, NightResult};
use super::exploit::Exploit;
use super::seed_batch::{SeedBatch, escape_percent, mean};

/// A row's name, and what measures it.
type NamedMeasure = (&'static str, fn(&SeedBatch));

pub const MEASURES: [NamedMeasure; 9] = [
    ("fair", fair),
    ("timing", timing),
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
    sort::by_key(&mut sums, |&(_, sum)| std::cmp::Reverse(sum));
    let lines: Vec<_> = sums.iter().map(|(key, sum)| format!("{key:?} {:.1}", *sum as f64 / unit)).collect();
    lines.join(", ").replace("Some(", "").replace(')', "").replace("None", "other")
}

/// How many keys there are, and the percentage that each has.
fn shares<K: Ord + Debug>(keys: impl Iterator<Item = K>) -> String {
    let counts: Vec<_> = keys.map(|key| (key, 1)).collect();
    let count = counts.len();
    format!("{count}, in percent: {}", totals(counts.into_iter(), count as f64 / 100.0))
}

fn print_costs(results: &[NightResult]) {
    let minutes = mean(results, |it| Ticks(it.ticks).to_f64() / 60.0);
    println!("  {minutes:.1} minutes, {:.0} oil burnt or taken", mean(results, |it| it.losses.oil_lost as f64));
    let wounds = results.iter().flat_map(|it| it.wounds.iter().map(|(&by, &health)| (by, health)));
    println!("  health lost in a night: {}", totals(wounds, results.len() as f64));
}

fn outfitted(bot: BotName, lantern: LanternKind, depth: u8) -> BotNight {
    BotNight { loadout: Loadout { lantern, depth }, ..BotNight::of(bot) }
}

fn fair(seeds: &SeedBatch) {
    let outfits =
        LanternKind::ALL.map(|lantern| (lantern, 0)).into_iter().chain([(LanternKind::Storm, Loadout::MAX_DEPTH)]);
    for (lantern, depth) in outfits {
        let name = format!("careful, {} at depth {depth}", lantern.name());
        let Some(results) = seeds.rate(&name, outfitted(BotName::Careful, lantern, depth)) else { continue };
        print_costs(&results);
        print_variety(&results);
        print_losses(&results);
    }
}

fn print_losses<'a>(results: impl IntoIterator<Item = &'a NightResult>) {
    for lost in results.into_iter().filter(|result| !result.has_escaped()).take(20) {
        println!("  seed {}: {:?} {:?} in {}", lost.seed, lost.outcome, lost.killer, lost.end);
    }
}

/// Prints how much each night differs from that of the next seed.
fn print_variety(results: &[NightResult]) {
    let sweeps = mean(results, |it| it.sweeps as f64);
    let deviation = mean(results, |it| (it.sweeps as f64 - sweeps).powi(2)).sqrt();
    let share = |pair: &[NightResult]| {
        let [one, next] = [0, 1].map(|index| &pair[index].route.pieces);
        100.0 * one.intersection(next).count() as f64 / one.len().max(1) as f64
    };
    let shared = results.windows(2).map(share).sum::<f64>() / (results.len() - 1) as f64;
    let pieces = mean(results, |it| it.route.pieces.len() as f64);
    println!("  {sweeps:.1} sweeps, deviating by {deviation:.1}; {pieces:.1} set pieces, {shared:.0} % shared");
}

fn timing(seeds: &SeedBatch) {
    let Some(results) = seeds.play("careful", BotNight::of(BotName::Careful), seeds.count / 5) else { return };
    println!("  no danger is awake nearby for {:.1} % of the time", mean(&results, |it| it.timing.calm_percent()));
    let gaps: Vec<f64> = results.iter().flat_map(|it| it.timing.gaps_between_howls()).map(Ticks::to_f64).collect();
    let least = gaps.iter().copied().fold(f64::INFINITY, f64::min);
    let usual = gaps.iter().sum::<f64>() / gaps.len() as f64;
    println!("  {} gaps between howls before the last leg: {least:.1} s at least, {usual:.0} s on average", gaps.len());
}

fn hard(seeds: &SeedBatch) {
    if seeds.is_asked_for("novice at depth 0") {
        print_deaths(seeds.baseline());
        print_weathers(seeds.baseline());
    }
    let deepest = outfitted(BotName::Novice, LanternKind::Storm, Loadout::MAX_DEPTH);
    if let Some(results) = seeds.rate(&format!("novice at depth {}", Loadout::MAX_DEPTH), deepest) {
        print_deaths(&results);
    }
}

fn print_deaths(results: &[NightResult]) {
    let deaths = || results.iter().filter(|it| it.outcome.is_some() && !it.has_escaped());
    let early_deaths = || deaths().filter(|it| !it.has_reached_last_lamp);
    print_costs(results);
    println!("  deaths, by leg: {}", shares(deaths().map(|it| it.legs + 1)));
    println!("  deaths: {}", shares(deaths().map(|it| it.killer)));
    println!("  deaths before the Last Lamp: {}", shares(early_deaths().map(|it| it.killer)));
    let reached: Vec<_> = results.iter().filter(|it| it.has_reached_last_lamp).collect();
    let lost = reached.iter().filter(|it| !it.has_escaped()).count();
    let percent = 100.0 * lost as f64 / reached.len().max(1) as f64;
    println!("  the Last Lamp is lost by {lost} of the {} who reach it, or {percent:.1} %", reached.len());
    print_losses(results.iter().filter(|it| it.outcome.is_none()));
}

/// Prints the escape rate with and without each weather. A weather that needs a creature is also compared with the
/// other nights that have that creature.
fn print_weathers(results: &[NightResult]) {
    let weathers: BTreeSet<_> = results.iter().flat_map(|it| &it.route.weathers).collect();
    for &weather in weathers {
        let (with, mut without): (Vec<_>, Vec<_>) = results.iter().partition(|it| it.route.weathers.contains(&weather));
        let count = with.len();
        let [with, others] = [&with, &without].map(|it| escape_percent(it.iter().copied()));
        println!("  {weather:?}: {with:.1} % of {count} with it, {others:.1} % without");
        if let Some(kind) = creature_needed_by(weather) {
            without.retain(|it| it.route.kinds.contains(&kind));
            println!("    and {:.1} % without it but with {kind:?}", escape_percent(without));
        }
    }
}

fn habits(seeds: &SeedBatch) {
    for bot in
        BotName::ALL.into_iter().filter(|bot| !matches!(bot, BotName::Careful | BotName::Novice | BotName::Random))
    {
        seeds.rate(bot.described().0, BotNight::of(bot));
    }
}

/// Compare the one-player results with `novice` in [`hard`].
fn tricks(seeds: &SeedBatch) {
    let novice = BotNight::of(BotName::Novice);
    seeds.rate("novice, spending all", BotNight { exploit: Some(Exploit::Spending), ..novice });
    seeds.rate("novice, flicking", BotNight { exploit: Some(Exploit::Flicking), ..novice });
    seeds.rate("two novices, both walking", BotNight { players: 2, ..novice });
    seeds.rate("two novices, one camping", BotNight { players: 2, exploit: Some(Exploit::Camping), ..novice });
}

/// Compares each night in which a creature is ignored with the same night played normally.
fn creatures(seeds: &SeedBatch) {
    let careful = BotNight::of(BotName::Careful);
    let mut whole = BTreeMap::new();
    for kind in EnemyKind::in_bestiary() {
        let name = format!("careful, ignoring {kind:?}");
        let experiment = BotNight { ignored: Some(kind), ..careful };
        let Some(results) = seeds.play(&name, experiment, seeds.count / 5) else { continue };
        for result in &results {
            whole.entry(result.seed).or_insert_with(|| careful.run(result.seed).unwrap_or_default().losses);
        }
        let health = mean(&results, |it| it.losses.health_lost as f64 - whole[&it.seed].health_lost as f64);
        let oil = mean(&results, |it| it.losses.oil_lost as f64 - whole[&it.seed].oil_lost as f64);
        println!("  {health:+.1} health and {oil:+.1} oil lost");
    }
}

fn lanterns(seeds: &SeedBatch) {
    for lantern in LanternKind::ALL.into_iter().skip(1) {
        seeds.rate(&format!("novice, {}", lantern.name()), outfitted(BotName::Novice, lantern, 0));
    }
}

/// Gives each boon from the start, which is earlier than any campfire can. The result is compared with all the nights
/// that could have offered that boon.
fn boons(seeds: &SeedBatch) {
    let tuning = Tuning::of(Difficulty::Normal);
    let offered = tuning
        .content
        .boons
        .iter()
        .enumerate()
        .filter(|(_, it)| matches!(it.found, DropPool::Anywhere | DropPool::Night));
    for (index, boon) in offered {
        let experiment = BotNight { boon: Some(BoonId(index)), ..BotNight::of(BotName::Novice) };
        if let Some(results) = seeds.play(&format!("novice, with {}", boon.name), experiment, seeds.count / 5) {
            let without = escape_percent(seeds.baseline().iter().filter(|it| it.route.could_offer(boon)));
            let in_play = mean(&results, |it| 100.0 * f64::from(u8::from(it.has_boon_acted)));
            println!("  {:+.1} points, in play in {in_play:.0} %", escape_percent(&results) - without);
        }
    }
}

fn parties(seeds: &SeedBatch) {
    for players in [2, 4] {
        let experiment = BotNight { players, ..BotNight::of(BotName::Careful) };
        let Some(results) = seeds.play(&format!("{players} careful"), experiment, seeds.count / players as u64 / 2)
        else {
            continue;
        };
        print_losses(&results);
    }
}
