//! Builds one leg, chunk by chunk, from its start to its campfire.

use super::lore::{DETOURS, LORE};
use super::lot::ChunkLot;
use super::pace::{self, Beat};
use super::road::Stage;
use super::scenes;
use super::trials::Trials;
use crate::generate::course::Bends;
use crate::generate::encounter;
use crate::generate::feature::Feature::{self, Bare, Enemy, Flask};
use crate::generate::piece::Piece;
use crate::generate::plot::{Edge, Plot};
use crate::generate::scenery::Lie;
use crate::grid::Dice;
use crate::level::{Chunk, Side, Sweep};
use crate::rules::EnemyKind::{self, Echo, LostQuirkymal, Tenant, Wisp};
use crate::rules::Ground::{Campfire, Log};

/// The widths of a leg's first chunk, which has no dangers, and of its last.
const THRESHOLD: i32 = 12;
const CAMP: i32 = 26;
/// The percent chances of a warning sign in a quiet chunk, where it is mostly a false alarm, and in any other.
const OMENS: (u32, u32) = (40, 8);

/// A leg's chunks, its sweeps, and a line about it.
pub type Survey = (Vec<Chunk>, Vec<Sweep>, &'static str);

/// Builds the legs of one night, and keeps the state that they share.
pub struct Surveyor {
    seed: u64,
    pub trials: Trials,
    /// The indices of the set pieces used so far, in all the night's legs.
    used: Vec<usize>,
    /// The chunks so far of the current leg.
    pub lots: Vec<ChunkLot>,
}

impl Surveyor {
    pub fn new(seed: u64, trials: Trials) -> Self {
        Self { seed, trials, used: Vec::new(), lots: Vec::new() }
    }

    pub fn survey(&mut self, stage: &Stage) -> Survey {
        let mut dice = self.dice("pace", stage);
        let shape = &LORE.paces[dice.below(LORE.paces.len())];
        let beats = pace::beats(shape, stage, &self.trials, &mut dice);
        let mut allowed = [stage.met, &[LostQuirkymal]].concat();
        self.set_out(stage);
        for (&beat, left) in beats.iter().zip((0..beats.len()).rev()) {
            // An Echo in the last chunk would have no time to act before the campfire.
            allowed.retain(|&kind| !stage.spared.contains(&kind) && (kind != Echo || left > 0));
            self.play(beat, stage, &allowed);
            allowed.extend(if let Beat::Debut(kind) = beat { Some(kind) } else { None });
        }
        self.add_bad_company(stage);
        scenes::thin_out(&mut self.lots);
        self.stock(&mut dice);
        let swept = pace::swept(&beats, stage, &self.trials, &mut dice);
        let sweeps = swept.into_iter().filter_map(|beat| self.sweep(beat + 1, &mut dice)).collect();
        self.camp(stage);
        (self.finish(stage), sweeps, &shape.about)
    }

    /// A separate random stream for each purpose in each chunk of each leg.
    pub fn dice(&self, purpose: &str, stage: &Stage) -> Dice {
        Dice::new(self.seed, purpose, (stage.index << 16 | self.lots.len()) as u64)
    }

    /// The next chunk, with only its trail and scenery. If `width` is given, the trail is straight.
    pub fn grow(&self, stage: &Stage, width: Option<i32>, piece: Option<&'static Piece>, lie: Option<Lie>) -> ChunkLot {
        let (mut dice, entry) = (self.dice("land", stage), self.lots.last().map_or(Edge::FIRST, |lot| lot.plot.exit));
        let (plot, bends) = match width {
            Some(width) => (Plot::of_width(width, entry, &mut dice), Bends::Straight),
            None => (Plot::new(entry, &mut dice), Bends::MayLoop),
        };
        let lie = lie.or_else(|| dice.pick(&stage.tract.lies).copied()).unwrap_or_default();
        let mut lot = ChunkLot::grow(plot, piece, bends, lie, dice);
        lot.chunk.weather = stage.climax.is_none().then_some(stage.tract.weather);
        lot
    }

    pub fn set_out(&mut self, stage: &Stage) {
        let mut lot = self.grow(stage, Some(THRESHOLD), None, None);
        lot.plot.set(lot.course.at(2), Feature::Start);
        self.lots.push(lot);
    }

    fn play(&mut self, beat: Beat, stage: &Stage, allowed: &[EnemyKind]) {
        let pressure = self.trials.pressure;
        let mut lot = match beat {
            Beat::Lull => self.lull(stage),
            Beat::Debut(kind) => self.scene(stage, vec![kind], 2),
            Beat::Press(load) => self.scene(stage, allowed.to_vec(), load),
            Beat::Detour => {
                let mut lot = self.detour(stage, allowed.to_vec());
                scenes::scatter(&mut lot, stage, 1, |kinds| kinds == [stage.worst], &pressure);
                lot
            }
        };
        if let Some(party) = self.trials.party.filter(|_| !matches!(beat, Beat::Debut(_))) {
            party.provide(&mut lot.plot, &lot.course, &pressure, &mut lot.dice);
        }
        if lot.dice.chance(pressure.items) {
            encounter::leave_aside(Feature::Item, &mut lot.plot, &lot.course, &mut lot.dice);
        }
        if lot.chunk.signs.is_empty() && lot.dice.chance(if beat == Beat::Lull { OMENS.0 } else { OMENS.1 }) {
            let (index, omen) = (lot.dice.below(lot.course.len()), lot.dice.below(LORE.omens.len()));
            lot.post(index, &LORE.omens[omen]);
        }
        encounter::logs(&mut lot.plot, &lot.course, &mut lot.dice);
        self.let_logs(&mut lot, stage);
        self.lots.push(lot);
    }

    fn lull(&mut self, stage: &Stage) -> ChunkLot {
        let mut lot = self.scene(stage, vec![LostQuirkymal], 0);
        if lot.dice.chance(LORE.shrines) {
            encounter::leave_aside(Feature::Shrine, &mut lot.plot, &lot.course, &mut lot.dice);
        }
        lot
    }

    /// A chunk with `load` encounters. A set piece counts as two.
    fn scene(&mut self, stage: &Stage, allowed: Vec<EnemyKind>, load: u32) -> ChunkLot {
        let (mut dice, pressure) = (self.dice("scene", stage), self.trials.pressure);
        let for_two = load > 0 && self.trials.party.is_some_and(|party| dice.chance(party.rooms));
        let wants_piece = for_two || load > 0 && dice.chance(LORE.pieces);
        let mut choose = |for_two| scenes::piece(stage, &allowed, for_two, &mut self.used, &mut dice);
        let piece = wants_piece.then(|| for_two.then(|| choose(true)).flatten().or_else(|| choose(false))).flatten();
        let mut lot = self.grow(stage, None, piece, None);
        lot.furnish(allowed, &pressure);
        lot.chunk.name = piece.map(|piece| title(&piece.name)).unwrap_or_default();
        if load > 2 {
            scenes::guard_short_cut(&mut lot, stage);
        }
        scenes::scatter(&mut lot, stage, load.saturating_sub(2 * u32::from(piece.is_some())), |_| true, &pressure);
        lot
    }

    /// A chunk that has the leg's prize far off the path, and a sign that says so.
    pub fn detour(&self, stage: &Stage, allowed: Vec<EnemyKind>) -> ChunkLot {
        let places = &DETOURS[&stage.prize];
        let place = &places[self.dice("detour", stage).below(places.len())];
        let mut lot = self.grow(stage, None, Some(place), None);
        lot.furnish(allowed, &self.trials.pressure);
        lot.post(8, &place.name);
        lot
    }

    /// Adds logs for a party, and puts Tenants in some of the logs.
    pub fn let_logs(&self, lot: &mut ChunkLot, stage: &Stage) {
        if let Some(party) = self.trials.party {
            party.widen_cover(&mut lot.plot);
        }
        // One is always left empty, for a Tenant to flee to.
        for log in lot.plot.all(Bare(Log)).into_iter().skip(1).filter(|_| lot.allowed.contains(&Tenant)) {
            if lot.dice.chance(self.trials.tenants(stage.worst == Tenant)) {
                lot.plot.set(log, Enemy(Tenant));
            }
        }
    }

    fn add_bad_company(&mut self, stage: &Stage) {
        let Trials { pressure, .. } = self.trials;
        if self.trials.has_bad_company() {
            self.lots.iter_mut().rev().any(|lot| scenes::scatter(lot, stage, 1, scenes::is_a_pair, &pressure) > 0);
        }
    }

    /// Adds flasks until the leg has its share. At some depths, some of the flasks then become Wisps.
    fn stock(&mut self, dice: &mut Dice) {
        let share = dice.pick(&LORE.flasks).map_or(0, |&flasks| flasks as usize * self.trials.players);
        // The prize does not count towards the share. It is in the only set piece that has no name.
        let others = self.lots.iter().filter(|lot| !lot.course.has_piece() || !lot.chunk.name.is_empty());
        let mut flasks = others.map(|lot| lot.plot.all(Flask).len()).sum::<usize>();
        for _ in 0..4 * share {
            let index = 1 + dice.below(self.lots.len() - 1);
            let ChunkLot { plot, course, .. } = &mut self.lots[index];
            flasks += usize::from(flasks < share && encounter::leave_aside(Flask, plot, course, dice));
        }
        for lot in self.lots.iter_mut().filter(|lot| lot.allowed.contains(&Wisp)) {
            for flask in lot.plot.all(Flask).into_iter().filter(|_| dice.chance(self.trials.false_flasks())) {
                lot.plot.set(flask, Enemy(Wisp));
            }
        }
    }

    fn sweep(&self, chunk: usize, dice: &mut Dice) -> Option<Sweep> {
        let ChunkLot { plot, course, .. } = &self.lots[chunk];
        let is_by_a_log = |index| plot.has_near(course.at(index), 2, &[Bare(Log), Enemy(Tenant)]);
        let from = if dice.chance(50) { Side::Behind } else { Side::Ahead };
        let after = f64::from(dice.between(0..=14)) / 2.0;
        course.inner(0).any(is_by_a_log).then_some(Sweep { after, from, chunk: Some(chunk), fair: true })
    }

    /// The goal lies just outside the firelight, so that nobody leaves by mistake.
    fn camp(&mut self, stage: &Stage) {
        let mut lot = self.grow(stage, Some(CAMP), None, Some(Lie { room: 3, ..Lie::default() }));
        let fire = lot.course.len() - 12;
        lot.plot.clear(lot.course.at(fire), 6);
        lot.plot.set(lot.course.at(fire), Bare(Campfire));
        lot.close(fire + 8);
        self.lots.push(lot);
    }

    /// Returns the chunks of the current leg, and makes the builder ready for the next.
    pub fn finish(&mut self, stage: &Stage) -> Vec<Chunk> {
        self.lots[0].chunk.look = Some(stage.tract.look);
        self.lots.drain(..).map(ChunkLot::finish).collect()
    }
}

/// The name with a capital first letter.
pub fn title(name: &str) -> String {
    name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect()
}
