//! Builds one leg, chunk by chunk, from its start to its campfire.

use super::chunk_builder::ChunkBuilder;
use super::encounters;
use super::leg_graph::LegOutline;
use super::pacing::{self, ChunkRole};
use super::settings::NightSettings;
use super::tables::{DETOURS, TABLES};
use crate::common::EnemyKind::{self, Echo, LostQuirkymal, Tenant, Wisp};
use crate::common::Ground::{Campfire, Log};
use crate::generate::chunk_grid::{ChunkEdge, ChunkGrid};
use crate::generate::placement;
use crate::generate::scenery::Landscape;
use crate::generate::set_piece::SetPiece;
use crate::generate::tile_content::TileContent::{self, Bare, Enemy, Flask};
use crate::generate::trail_route::Bends;
use crate::grid::Dice;
use crate::level::{Chunk, Side, Sweep};

/// The widths of a leg's first chunk, which has no dangers, and of its last.
const START_WIDTH: i32 = 12;
const CAMP_WIDTH: i32 = 26;
/// The percent chances of a warning sign in a quiet chunk, where it is mostly a false alarm, and in any other.
const OMEN_CHANCES: (u32, u32) = (40, 8);

/// A leg's chunks, its sweeps, and a line about it.
pub type BuiltLeg = (Vec<Chunk>, Vec<Sweep>, &'static str);

/// Builds the legs of one night, and keeps the state that they share.
pub struct LegBuilder {
    seed: u64,
    pub settings: NightSettings,
    /// The indices of the set pieces used so far, in all the night's legs.
    used_pieces: Vec<usize>,
    /// The chunks so far of the current leg.
    pub chunks: Vec<ChunkBuilder>,
}

impl LegBuilder {
    pub fn new(seed: u64, trials: NightSettings) -> Self {
        Self { seed, settings: trials, used_pieces: Vec::new(), chunks: Vec::new() }
    }

    pub fn build(&mut self, stage: &LegOutline) -> BuiltLeg {
        let mut dice = self.dice("pace", stage);
        let shape = &TABLES.paces[dice.below(TABLES.paces.len())];
        let beats = pacing::chunk_roles(shape, stage, &self.settings, &mut dice);
        let mut allowed = [stage.met, &[LostQuirkymal]].concat();
        self.add_start(stage);
        for (&beat, left) in beats.iter().zip((0..beats.len()).rev()) {
            // An Echo in the last chunk would have no time to act before the campfire.
            allowed.retain(|&kind| !stage.spared.contains(&kind) && (kind != Echo || left > 0));
            self.add_chunk(beat, stage, &allowed);
            allowed.extend(if let ChunkRole::FirstMeeting(kind) = beat { Some(kind) } else { None });
        }
        self.add_creature_pair(stage);
        encounters::thin_out(&mut self.chunks);
        self.add_flasks(&mut dice);
        let swept = pacing::swept_chunks(&beats, stage, &self.settings, &mut dice);
        let sweeps = swept.into_iter().filter_map(|beat| self.sweep(beat + 1, &mut dice)).collect();
        self.add_camp(stage);
        (self.finish(stage), sweeps, &shape.about)
    }

    /// A separate random stream for each purpose in each chunk of each leg.
    pub fn dice(&self, purpose: &str, stage: &LegOutline) -> Dice {
        Dice::new(self.seed, purpose, (stage.index << 16 | self.chunks.len()) as u64)
    }

    /// The next chunk, with only its trail and scenery. If `width` is given, the trail is straight.
    pub fn new_chunk(
        &self,
        stage: &LegOutline,
        width: Option<i32>,
        piece: Option<&'static SetPiece>,
        lie: Option<Landscape>,
    ) -> ChunkBuilder {
        let mut dice = self.dice("land", stage);
        let entry = self.chunks.last().map_or(ChunkEdge::FIRST, |lot| lot.plot.exit);
        let (plot, bends) = match width {
            Some(width) => (ChunkGrid::of_width(width, entry, &mut dice), Bends::Straight),
            None => (ChunkGrid::new(entry, &mut dice), Bends::MayLoop),
        };
        let lie = lie.or_else(|| dice.pick(&stage.region.lies).copied()).unwrap_or_default();
        let mut lot = ChunkBuilder::grow(plot, piece, bends, lie, dice);
        lot.chunk.weather = stage.last_leg.is_none().then_some(stage.region.weather);
        lot
    }

    pub fn add_start(&mut self, stage: &LegOutline) {
        let mut lot = self.new_chunk(stage, Some(START_WIDTH), None, None);
        lot.plot.set(lot.course.at(2), TileContent::Start);
        self.chunks.push(lot);
    }

    fn add_chunk(&mut self, beat: ChunkRole, stage: &LegOutline, allowed: &[EnemyKind]) {
        let pressure = self.settings.pressure;
        let mut lot = match beat {
            ChunkRole::Quiet => self.quiet_chunk(stage),
            ChunkRole::FirstMeeting(kind) => self.encounter_chunk(stage, vec![kind], 2),
            ChunkRole::Encounters(load) => self.encounter_chunk(stage, allowed.to_vec(), load),
            ChunkRole::Prize => {
                let mut lot = self.prize_chunk(stage, allowed.to_vec());
                encounters::scatter(&mut lot, stage, 1, |kinds| kinds == [stage.worst], &pressure);
                lot
            }
        };
        if let Some(party) = self.settings.party.filter(|_| !matches!(beat, ChunkRole::FirstMeeting(_))) {
            party.add_rewards(&mut lot.plot, &lot.course, &pressure, &mut lot.dice);
        }
        if lot.dice.chance(pressure.items) {
            placement::place_off_path(TileContent::Item, &mut lot.plot, &lot.course, &mut lot.dice);
        }
        if lot.chunk.signs.is_empty()
            && lot.dice.chance(if beat == ChunkRole::Quiet { OMEN_CHANCES.0 } else { OMEN_CHANCES.1 })
        {
            let index = lot.dice.below(lot.course.len());
            let omen = lot.dice.below(TABLES.omens.len());
            lot.add_sign(index, &TABLES.omens[omen]);
        }
        placement::place_logs(&mut lot.plot, &lot.course, &mut lot.dice);
        self.fill_logs(&mut lot, stage);
        self.chunks.push(lot);
    }

    fn quiet_chunk(&mut self, stage: &LegOutline) -> ChunkBuilder {
        let mut lot = self.encounter_chunk(stage, vec![LostQuirkymal], 0);
        if lot.dice.chance(TABLES.shrines) {
            placement::place_off_path(TileContent::Shrine, &mut lot.plot, &lot.course, &mut lot.dice);
        }
        lot
    }

    /// A chunk with `load` encounters. A set piece counts as two.
    fn encounter_chunk(&mut self, stage: &LegOutline, allowed: Vec<EnemyKind>, load: u32) -> ChunkBuilder {
        let mut dice = self.dice("scene", stage);
        let pressure = self.settings.pressure;
        let for_two = load > 0 && self.settings.party.is_some_and(|party| dice.chance(party.rooms));
        let wants_piece = for_two || load > 0 && dice.chance(TABLES.pieces);
        let mut choose =
            |for_two| encounters::choose_set_piece(stage, &allowed, for_two, &mut self.used_pieces, &mut dice);
        let piece = wants_piece.then(|| for_two.then(|| choose(true)).flatten().or_else(|| choose(false))).flatten();
        let mut lot = self.new_chunk(stage, None, piece, None);
        lot.draw_set_piece(allowed, &pressure);
        lot.chunk.name = piece.map(|piece| capitalised(&piece.name)).unwrap_or_default();
        if load > 2 {
            encounters::guard_short_cut(&mut lot, stage);
        }
        encounters::scatter(&mut lot, stage, load.saturating_sub(2 * u32::from(piece.is_some())), |_| true, &pressure);
        lot
    }

    /// A chunk that has the leg's prize far off the path, and a sign that says so.
    pub fn prize_chunk(&self, stage: &LegOutline, allowed: Vec<EnemyKind>) -> ChunkBuilder {
        let places = &DETOURS[&stage.prize];
        let place = &places[self.dice("detour", stage).below(places.len())];
        let mut lot = self.new_chunk(stage, None, Some(place), None);
        lot.draw_set_piece(allowed, &self.settings.pressure);
        lot.add_sign(8, &place.name);
        lot
    }

    /// Adds logs for a party, and puts Tenants in some of the logs.
    pub fn fill_logs(&self, lot: &mut ChunkBuilder, stage: &LegOutline) {
        if let Some(party) = self.settings.party {
            party.add_logs(&mut lot.plot);
        }
        // One is always left empty, for a Tenant to flee to.
        for log in lot.plot.all(Bare(Log)).into_iter().skip(1).filter(|_| lot.allowed.contains(&Tenant)) {
            if lot.dice.chance(self.settings.tenants(stage.worst == Tenant)) {
                lot.plot.set(log, Enemy(Tenant));
            }
        }
    }

    fn add_creature_pair(&mut self, stage: &LegOutline) {
        let NightSettings { pressure, .. } = self.settings;
        if self.settings.has_bad_company() {
            self.chunks
                .iter_mut()
                .rev()
                .any(|lot| encounters::scatter(lot, stage, 1, encounters::is_a_pair, &pressure) > 0);
        }
    }

    /// Adds flasks until the leg has its share. At some depths, some of the flasks then become Wisps.
    fn add_flasks(&mut self, dice: &mut Dice) {
        let share = dice.pick(&TABLES.flasks).map_or(0, |&flasks| flasks as usize * self.settings.players);
        // The prize does not count towards the share. It is in the only set piece that has no name.
        let others = self.chunks.iter().filter(|lot| !lot.course.has_piece() || !lot.chunk.name.is_empty());
        let mut flasks = others.map(|lot| lot.plot.all(Flask).len()).sum::<usize>();
        for _ in 0..4 * share {
            let index = 1 + dice.below(self.chunks.len() - 1);
            let ChunkBuilder { plot, course, .. } = &mut self.chunks[index];
            flasks += usize::from(flasks < share && placement::place_off_path(Flask, plot, course, dice));
        }
        for lot in self.chunks.iter_mut().filter(|lot| lot.allowed.contains(&Wisp)) {
            for flask in lot.plot.all(Flask).into_iter().filter(|_| dice.chance(self.settings.false_flasks())) {
                lot.plot.set(flask, Enemy(Wisp));
            }
        }
    }

    fn sweep(&self, chunk: usize, dice: &mut Dice) -> Option<Sweep> {
        let ChunkBuilder { plot, course, .. } = &self.chunks[chunk];
        let is_by_a_log = |index| plot.has_near(course.at(index), 2, &[Bare(Log), Enemy(Tenant)]);
        let from = if dice.chance(50) { Side::Behind } else { Side::Ahead };
        let after = f64::from(dice.between(0..=14)) / 2.0;
        course.inner(0).any(is_by_a_log).then_some(Sweep { after, from, chunk: Some(chunk), fair: true })
    }

    /// The goal lies just outside the firelight, so that nobody leaves by mistake.
    fn add_camp(&mut self, stage: &LegOutline) {
        let mut lot =
            self.new_chunk(stage, Some(CAMP_WIDTH), None, Some(Landscape { room: 3, ..Landscape::default() }));
        let fire = lot.course.len() - 12;
        lot.plot.clear(lot.course.at(fire), 6);
        lot.plot.set(lot.course.at(fire), Bare(Campfire));
        lot.add_goal(fire + 8);
        self.chunks.push(lot);
    }

    /// Returns the chunks of the current leg, and makes the builder ready for the next.
    pub fn finish(&mut self, stage: &LegOutline) -> Vec<Chunk> {
        self.chunks[0].chunk.look = Some(stage.region.look);
        self.chunks.drain(..).map(ChunkBuilder::finish).collect()
    }
}

/// The name with a capital first letter.
pub fn capitalised(name: &str) -> String {
    name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect()
}
