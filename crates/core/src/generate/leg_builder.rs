//! The chunks of the leg that is being built, and the ways to add one.

use std::ops::RangeInclusive;

use super::chunk_builder::ChunkBuilder;
use super::chunk_tiles::{ChunkEdge, ChunkTiles};
use super::encounters;
use super::enterable_places::{PLACES, Place};
use super::leg_graph::LegOutline;
use super::omens::Omens;
use super::pacing::Beat;
use super::placement;
use super::settings::NightSettings;
use super::tables::TABLES;
use super::tile_content::TileContent::{self, Bare, Enemy};
use super::trail_route::Bends;
use crate::common::Ground::{Campfire, Log};
use crate::common::{Content, EnemyKind, PieceGroup, Property, SceneryMix, SetPiece};
use crate::grid::{Dice, Tile};
use crate::level::{Chunk, Sweep};

/// The widths of a leg's first chunk, which has no dangers, and of its last.
const START_WIDTH: i32 = 12;
const CAMP_WIDTH: i32 = 26;
/// The tiles of trail before a camp's goal.
pub const CAMP_TRAIL: i32 = CAMP_WIDTH - 4;
/// The least and greatest widths of an ordinary chunk, and of a peak.
const WIDTHS: RangeInclusive<i32> = 42..=50;
const PEAK_WIDTHS: RangeInclusive<i32> = 56..=62;
/// The width of a climb and of a switchback, and how many rows each goes north or south.
const CLIMB: (i32, i32) = (28, 42);
const SWITCHBACK: (i32, i32) = (38, 24);

/// A leg's chunks, its sweeps, and a line about it.
pub type BuiltLeg = (Vec<Chunk>, Vec<Sweep>, &'static str);

/// Builds the legs of one night, and keeps the state that they share.
pub struct LegBuilder {
    seed: u64,
    pub settings: NightSettings,
    /// The names of the set pieces used so far, in all the night's legs.
    used_pieces: Vec<&'static str>,
    /// One for each leg, by its index.
    places: Vec<&'static Place>,
    pub omens: Omens,
    /// The chunks so far of the current leg.
    pub chunks: Vec<ChunkBuilder>,
}

impl LegBuilder {
    pub fn new(seed: u64, settings: NightSettings) -> Self {
        let mut places: Vec<_> = PLACES.places.iter().collect();
        Dice::new(seed, "places", 0).shuffle(&mut places);
        Self { seed, settings, used_pieces: Vec::new(), places, omens: Omens::new(seed), chunks: Vec::new() }
    }

    pub fn place_of(&self, leg: &LegOutline) -> &'static Place {
        self.places[leg.index]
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
        let bends = if width.is_some() { Bends::Straight } else { Bends::MayLoop };
        self.shaped_chunk(leg, bends, width, piece, landscape)
    }

    /// The same with a trail of any shape. A climb and a switchback have widths of their own.
    pub fn shaped_chunk(
        &self,
        leg: &LegOutline,
        bends: Bends,
        width: Option<i32>,
        piece: Option<&'static SetPiece>,
        landscape: Option<SceneryMix>,
    ) -> ChunkBuilder {
        let mut dice = self.dice("land", leg);
        let entry = self.chunks.last().map_or(ChunkEdge::FIRST, |chunk| chunk.grid.next_entry());
        let grid = if let Bends::Climb | Bends::Switchback = bends {
            let (width, rows) = if bends == Bends::Climb { CLIMB } else { SWITCHBACK };
            // Turning back towards the first row keeps the leg's map small.
            let drift: i32 = self.chunks.iter().map(|it| it.grid.neighbour_tops.1 - it.grid.neighbour_tops.0).sum();
            let goes_north = drift > 0 || drift == 0 && dice.chance(50);
            ChunkTiles::sloping(width, entry, Some(if goes_north { -rows } else { rows }), &mut dice)
        } else {
            ChunkTiles::of_width(width.unwrap_or_else(|| dice.between(WIDTHS)), entry, &mut dice)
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

    /// Adds the chunk of any beat but a rest.
    pub fn add_dangers(&mut self, beat: Beat, leg: &LegOutline, allowed: Vec<EnemyKind>) {
        let density = self.settings.density;
        let mut chunk = match beat {
            Beat::FirstMeeting(kind) => self.encounter_chunk(leg, vec![kind], 2, false),
            Beat::Build(load) => self.encounter_chunk(leg, allowed, load, false),
            Beat::Peak(load) => self.encounter_chunk(leg, allowed, load, true),
            Beat::Prize | Beat::Rest { .. } => {
                let mut chunk = self.prize_chunk(leg, allowed);
                encounters::scatter(&mut chunk, leg, 1, |kinds| kinds == [leg.worst], &density);
                chunk
            }
        };
        if let Some(party) = self.settings.party.filter(|_| !matches!(beat, Beat::FirstMeeting(_))) {
            party.add_rewards(&mut chunk.grid, &chunk.route, &density, &mut chunk.dice);
        }
        if chunk.dice.chance(density.items) {
            placement::place_off_path(TileContent::Item, &mut chunk.grid, &chunk.route, &mut chunk.dice);
        }
        self.add_with_logs(chunk, leg);
    }

    pub fn add_with_logs(&mut self, mut chunk: ChunkBuilder, leg: &LegOutline) {
        placement::place_logs(&mut chunk.grid, &chunk.route, &mut chunk.dice);
        self.fill_logs(&mut chunk, leg);
        self.chunks.push(chunk);
    }

    /// A chunk with `load` encounters. A set piece counts as two.
    fn encounter_chunk(&mut self, leg: &LegOutline, allowed: Vec<EnemyKind>, load: u32, is_peak: bool) -> ChunkBuilder {
        let mut dice = self.dice("scene", leg);
        let density = self.settings.density;
        let for_two = self.settings.party.is_some_and(|party| dice.chance(party.rooms));
        let wants_piece = for_two || is_peak || dice.chance(TABLES.pieces);
        let mut choose = |needs| encounters::choose_set_piece(leg, &allowed, needs, &mut self.used_pieces, &mut dice);
        let for_two = for_two.then(|| choose((true, false))).flatten();
        let piece = for_two.or_else(|| wants_piece.then(|| choose((false, is_peak))).flatten());
        let may_climb = piece.is_none() && !is_peak && allowed.len() > 1 && leg.may_turn();
        let bends = if may_climb && dice.chance(TABLES.turns.among_dangers) { Bends::Climb } else { Bends::MayLoop };
        let width = is_peak.then(|| dice.between(PEAK_WIDTHS));
        let mut chunk = self.shaped_chunk(leg, bends, width, piece, None);
        chunk.draw_set_piece(allowed, &density);
        chunk.fields.name = piece.map(|piece| capitalised(&piece.name)).unwrap_or_default();
        let mut placed = 2 * u32::from(piece.is_some());
        if is_peak {
            placed += encounters::mix_kinds(&mut chunk, leg, &density);
        }
        if load > 2 {
            encounters::guard_short_cut(&mut chunk, leg);
        }
        let is_wanted = |kinds: &[EnemyKind]| !is_peak || kinds.iter().any(|it| !it.has(Property::CanBeRescued));
        encounters::scatter(&mut chunk, leg, load.saturating_sub(placed), is_wanted, &density);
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
        let corners = self.corners();
        self.omens.add(leg, &mut self.chunks, &corners);
        let place = |(index, mut chunk): (usize, ChunkBuilder)| {
            let is_level = corners[index].row == index.checked_sub(1).map_or(0, |before| corners[before].row);
            chunk.fields.at = (!is_level).then_some(corners[index]);
            chunk.finish()
        };
        self.chunks.drain(..).enumerate().map(place).collect()
    }

    /// Where each chunk's top left tile must be for their trails to meet. The highest is in row 0.
    fn corners(&self) -> Vec<Tile> {
        let mut next = Tile::default();
        let corner = |ChunkBuilder { grid, .. }: &ChunkBuilder| {
            let corner = next.offset(0, -grid.neighbour_tops.0);
            next = corner.offset(grid.width(), grid.neighbour_tops.1);
            corner
        };
        let corners: Vec<Tile> = self.chunks.iter().map(corner).collect();
        let top = corners.iter().map(|corner| corner.row).min().unwrap_or_default();
        corners.into_iter().map(|corner| corner.offset(0, -top)).collect()
    }
}

/// The name with a capital first letter.
pub fn capitalised(name: &str) -> String {
    name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect()
}
