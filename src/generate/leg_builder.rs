//! Builds one leg, chunk by chunk, from its start to its campfire.

use super::chunk_builder::ChunkBuilder;
use super::chunk_grid::{ChunkEdge, ChunkGrid};
use super::encounters;
use super::leg_graph::LegOutline;
use super::pacing::{self, ChunkRole};
use super::placement;
use super::settings::NightSettings;
use super::tables::TABLES;
use super::tile_content::TileContent::{self, Bare, Enemy, Flask};
use super::trail_route::Bends;
use crate::common::Ground::{Campfire, Log};
use crate::common::{Content, EnemyKind, PieceGroup, Property, SceneryMix, SetPiece};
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
    /// The names of the set pieces used so far, in all the night's legs.
    used_pieces: Vec<&'static str>,
    /// The chunks so far of the current leg.
    pub chunks: Vec<ChunkBuilder>,
}

impl LegBuilder {
    pub fn new(seed: u64, settings: NightSettings) -> Self {
        Self { seed, settings, used_pieces: Vec::new(), chunks: Vec::new() }
    }

    pub fn build(&mut self, leg: &LegOutline) -> BuiltLeg {
        let mut dice = self.dice("pace", leg);
        let shape = &TABLES.paces[dice.below(TABLES.paces.len())];
        let roles = pacing::chunk_roles(shape, leg, &self.settings, &mut dice);
        let mut allowed = [leg.met, &[EnemyKind::with(Property::CanBeRescued)]].concat();
        self.add_start(leg);
        for (&role, left) in roles.iter().zip((0..roles.len()).rev()) {
            // An Echo in the last chunk would have no time to act before the campfire.
            allowed.retain(|&kind| !leg.spared.contains(&kind) && (!kind.has(Property::FollowsTracks) || left > 0));
            self.add_chunk(role, leg, &allowed);
            allowed.extend(if let ChunkRole::FirstMeeting(kind) = role { Some(kind) } else { None });
        }
        self.add_creature_pair(leg);
        encounters::thin_out(&mut self.chunks);
        self.add_flasks(&mut dice);
        let swept = pacing::swept_chunks(&roles, leg, &self.settings, &mut dice);
        let sweeps = swept.into_iter().filter_map(|role| self.sweep(role + 1, &mut dice)).collect();
        self.add_camp(leg);
        (self.finish(leg), sweeps, &shape.about)
    }

    /// A separate random stream for each purpose in each chunk of each leg.
    pub fn dice(&self, purpose: &str, leg: &LegOutline) -> Dice {
        Dice::new(self.seed, purpose, (leg.index << 16 | self.chunks.len()) as u64)
    }

    /// The next chunk, with only its trail and scenery. If `width` is given, the trail is straight.
    pub fn new_chunk(
        &self,
        leg: &LegOutline,
        width: Option<i32>,
        piece: Option<&'static SetPiece>,
        landscape: Option<SceneryMix>,
    ) -> ChunkBuilder {
        let mut dice = self.dice("land", leg);
        let entry = self.chunks.last().map_or(ChunkEdge::FIRST, |chunk| chunk.grid.exit);
        let (grid, bends) = match width {
            Some(width) => (ChunkGrid::of_width(width, entry, &mut dice), Bends::Straight),
            None => (ChunkGrid::new(entry, &mut dice), Bends::MayLoop),
        };
        let landscape = landscape.or_else(|| dice.pick(&leg.region.landscapes).copied()).unwrap_or_default();
        let mut chunk = ChunkBuilder::grow(grid, piece, bends, landscape, dice);
        chunk.fields.weather = leg.last_leg.is_none().then_some(leg.region.weather);
        chunk
    }

    pub fn add_start(&mut self, leg: &LegOutline) {
        let mut chunk = self.new_chunk(leg, Some(START_WIDTH), None, None);
        chunk.grid.set(chunk.route.at(2), TileContent::Start);
        self.chunks.push(chunk);
    }

    fn add_chunk(&mut self, role: ChunkRole, leg: &LegOutline, allowed: &[EnemyKind]) {
        let density = self.settings.density;
        let mut chunk = match role {
            ChunkRole::Quiet => self.quiet_chunk(leg),
            ChunkRole::FirstMeeting(kind) => self.encounter_chunk(leg, vec![kind], 2),
            ChunkRole::Encounters(load) => self.encounter_chunk(leg, allowed.to_vec(), load),
            ChunkRole::Prize => {
                let mut chunk = self.prize_chunk(leg, allowed.to_vec());
                encounters::scatter(&mut chunk, leg, 1, |kinds| kinds == [leg.worst], &density);
                chunk
            }
        };
        if let Some(party) = self.settings.party.filter(|_| !matches!(role, ChunkRole::FirstMeeting(_))) {
            party.add_rewards(&mut chunk.grid, &chunk.route, &density, &mut chunk.dice);
        }
        if chunk.dice.chance(density.items) {
            placement::place_off_path(TileContent::Item, &mut chunk.grid, &chunk.route, &mut chunk.dice);
        }
        if chunk.fields.signs.is_empty()
            && chunk.dice.chance(if role == ChunkRole::Quiet { OMEN_CHANCES.0 } else { OMEN_CHANCES.1 })
        {
            let index = chunk.dice.below(chunk.route.len());
            let omen = chunk.dice.below(TABLES.omens.len());
            chunk.add_sign(index, &TABLES.omens[omen]);
        }
        placement::place_logs(&mut chunk.grid, &chunk.route, &mut chunk.dice);
        self.fill_logs(&mut chunk, leg);
        self.chunks.push(chunk);
    }

    fn quiet_chunk(&mut self, leg: &LegOutline) -> ChunkBuilder {
        let mut chunk = self.encounter_chunk(leg, vec![EnemyKind::with(Property::CanBeRescued)], 0);
        if chunk.dice.chance(TABLES.shrines) {
            placement::place_off_path(TileContent::Shrine, &mut chunk.grid, &chunk.route, &mut chunk.dice);
        }
        chunk
    }

    /// A chunk with `load` encounters. A set piece counts as two.
    fn encounter_chunk(&mut self, leg: &LegOutline, allowed: Vec<EnemyKind>, load: u32) -> ChunkBuilder {
        let mut dice = self.dice("scene", leg);
        let density = self.settings.density;
        let for_two = load > 0 && self.settings.party.is_some_and(|party| dice.chance(party.rooms));
        let wants_piece = for_two || load > 0 && dice.chance(TABLES.pieces);
        let mut choose =
            |for_two| encounters::choose_set_piece(leg, &allowed, for_two, &mut self.used_pieces, &mut dice);
        let piece = wants_piece.then(|| for_two.then(|| choose(true)).flatten().or_else(|| choose(false))).flatten();
        let mut chunk = self.new_chunk(leg, None, piece, None);
        chunk.draw_set_piece(allowed, &density);
        chunk.fields.name = piece.map(|piece| capitalised(&piece.name)).unwrap_or_default();
        if load > 2 {
            encounters::guard_short_cut(&mut chunk, leg);
        }
        encounters::scatter(&mut chunk, leg, load.saturating_sub(2 * u32::from(piece.is_some())), |_| true, &density);
        chunk
    }

    /// A chunk that has the leg's prize far off the path, and a sign that says so.
    pub fn prize_chunk(&self, leg: &LegOutline, allowed: Vec<EnemyKind>) -> ChunkBuilder {
        let places = Content::set_pieces(PieceGroup::Detour(leg.prize));
        let place = &places[self.dice("detour", leg).below(places.len())];
        let mut chunk = self.new_chunk(leg, None, Some(place), None);
        chunk.draw_set_piece(allowed, &self.settings.density);
        chunk.add_sign(8, &place.name);
        chunk
    }

    /// Adds logs for a party, and puts Tenants in some of the logs.
    pub fn fill_logs(&self, chunk: &mut ChunkBuilder, leg: &LegOutline) {
        if let Some(party) = self.settings.party {
            party.add_logs(&mut chunk.grid);
        }
        let tenant = EnemyKind::with(Property::LivesInLog);
        // One is always left empty, for a Tenant to flee to.
        for log in chunk.grid.all(Bare(Log)).into_iter().skip(1).filter(|_| chunk.allowed.contains(&tenant)) {
            if chunk.dice.chance(self.settings.tenants(leg.worst == tenant)) {
                chunk.grid.set(log, Enemy(tenant));
            }
        }
    }

    fn add_creature_pair(&mut self, leg: &LegOutline) {
        let NightSettings { density, .. } = self.settings;
        if self.settings.has_creature_pairs() {
            self.chunks
                .iter_mut()
                .rev()
                .any(|chunk| encounters::scatter(chunk, leg, 1, encounters::is_a_pair, &density) > 0);
        }
    }

    /// Adds flasks until the leg has its share. At some depths, some of the flasks then become Wisps.
    fn add_flasks(&mut self, dice: &mut Dice) {
        let share = dice.pick(&TABLES.flasks).map_or(0, |&flasks| flasks as usize * self.settings.players);
        // The prize does not count towards the share. It is in the only set piece that has no name.
        let others = self.chunks.iter().filter(|chunk| !chunk.route.has_piece() || !chunk.fields.name.is_empty());
        let mut flasks = others.map(|chunk| chunk.grid.all(Flask).len()).sum::<usize>();
        for _ in 0..4 * share {
            let index = 1 + dice.below(self.chunks.len() - 1);
            let ChunkBuilder { grid, route, .. } = &mut self.chunks[index];
            flasks += usize::from(flasks < share && placement::place_off_path(Flask, grid, route, dice));
        }
        let wisp = EnemyKind::with(Property::PosesAsFlask);
        for chunk in self.chunks.iter_mut().filter(|chunk| chunk.allowed.contains(&wisp)) {
            for flask in chunk.grid.all(Flask).into_iter().filter(|_| dice.chance(self.settings.false_flasks())) {
                chunk.grid.set(flask, Enemy(wisp));
            }
        }
    }

    fn sweep(&self, chunk: usize, dice: &mut Dice) -> Option<Sweep> {
        let ChunkBuilder { grid, route, .. } = &self.chunks[chunk];
        let logs = [Bare(Log), Enemy(EnemyKind::with(Property::LivesInLog))];
        let is_by_a_log = |index| grid.has_near(route.at(index), 2, &logs);
        let from = if dice.chance(50) { Side::Behind } else { Side::Ahead };
        let after = f64::from(dice.between(0..=14)) / 2.0;
        route.inner(0).any(is_by_a_log).then_some(Sweep { after, from, chunk: Some(chunk), fair: true })
    }

    /// The goal lies just outside the firelight, so that nobody leaves by mistake.
    pub fn add_camp(&mut self, leg: &LegOutline) {
        let mut chunk =
            self.new_chunk(leg, Some(CAMP_WIDTH), None, Some(SceneryMix { room: 3, ..SceneryMix::default() }));
        let fire = chunk.route.len() - 12;
        chunk.grid.clear(chunk.route.at(fire), 6);
        chunk.grid.set(chunk.route.at(fire), Bare(Campfire));
        chunk.add_goal(fire + 8);
        self.chunks.push(chunk);
    }

    /// Returns the chunks of the current leg, and makes the builder ready for the next.
    pub fn finish(&mut self, leg: &LegOutline) -> Vec<Chunk> {
        self.chunks[0].fields.look = Some(leg.region.look);
        self.chunks.drain(..).map(ChunkBuilder::finish).collect()
    }
}

/// The name with a capital first letter.
pub fn capitalised(name: &str) -> String {
    name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect()
}
