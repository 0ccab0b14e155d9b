//! The system that works a level's props. It runs just after the light is cast, and casts it again if that changes.
//!
//! At rest it only compares where everyone stands with the last tick. What it keeps for that follows from the saved
//! state, so a restored game goes on exactly as the first would have.

use woodlands_core::common::{Effect, PropNumbers};
use woodlands_core::grid::{Patch, Rect, RectIndex};
use woodlands_core::level::PropKind;

use super::braziers::Braziers;
use super::sensors::{self, Footing};
use super::visibility::{Sight, SightKey};
use super::{apply_requests, damp_braziers, gates, named_enemies, news, questions};
use crate::server::prelude::*;
use crate::server::systems::UpdateObservers;

pub struct WorkProps {
    numbers: PropNumbers,
    /// How far from a player's cell a light or a prop can matter to them, in tiles.
    range: i32,
    footings: Vec<Footing>,
    /// The areas and plates that are on. `None` before the first tick.
    pressed: Option<Vec<SwitchId>>,
    braziers: Option<Braziers>,
    /// The cell that each player looks from.
    cells: Vec<Tile>,
    untold: Vec<(Player, SwitchId)>,
    sight: SightKey,
    lit_places: Vec<SwitchId>,
}

/// What has changed in this tick.
#[derive(Default)]
#[allow(clippy::struct_excessive_bools, reason = "the flags are independent")]
struct Changes {
    footings: bool,
    cells: bool,
    braziers: bool,
    /// The ground, a lamp or an enemy has, so the light must be cast again.
    scene: bool,
}

impl WorkProps {
    pub fn new(tuning: &Tuning) -> Self {
        Self {
            numbers: tuning.section("props"),
            range: tuning.waking_range().max(tuning.together.share).tiles() + Patch::RADIUS + RectIndex::CELL,
            footings: Vec::new(),
            pressed: None,
            braziers: None,
            cells: Vec::new(),
            untold: Vec::new(),
            sight: SightKey::default(),
            lit_places: Vec::new(),
        }
    }
}

impl RunNow<'_> for WorkProps {
    fn run_now(&mut self, world: &World) {
        let switches = &mut *world.fetch_mut::<Switches>();
        let leg = world.fetch::<GameContext>().leg;
        let mut changes = self.follow_players(world);
        if switches.state.sensed_leg.replace(leg) != Some(leg) {
            changes = Changes { footings: true, cells: true, ..changes };
        }
        let first_change = switches.changed.len();
        switches.changed.extend(switches.state.used.drain(..).map(|(_, id)| id));
        changes.braziers = damp_braziers::advance(world, switches, leg);
        if !switches.requests.is_empty() || !switches.state.questions.is_empty() {
            let before = switches.state.flipped.clone();
            changes.footings |= !switches.requests.is_empty();
            changes.scene |= switches.requests.iter().any(|it| matches!(it, Request::Effect(Effect::Teleport(_), _)));
            self.carry_out_requests(world, switches);
            let flipped: Vec<_> = before.symmetric_difference(&switches.state.flipped).copied().collect();
            self.follow_switches(world, switches, &flipped, &mut changes);
        }
        if changes.footings {
            let first = switches.changed.len();
            sensors::sense_footings(switches, leg, &self.footings, &mut self.pressed);
            let plates =
                switches.changed[first..].iter().filter(|&&id| switches.switch_index.switches[id].is(PropKind::Plate));
            plates.for_each(|&id| sound_change(world, switches, id));
        }
        self.change_scene(world, switches, leg, &mut changes);
        let has_changed = changes.cells || changes.scene || switches.has_news || switches.changed.len() > first_change;
        self.look(world, switches, leg, changes.cells, has_changed);
    }

    fn setup(&mut self, world: &mut World) {
        <(Read<Switches>, Read<LegFirstId>, Sight)>::setup(world);
    }
}

impl WorkProps {
    fn follow_players(&mut self, world: &World) -> Changes {
        let (party, weights, positions, stances): (
            Read<Party>,
            Read<Weights>,
            ReadStorage<Position>,
            ReadStorage<Stance>,
        ) = world.system_data();
        let players = party.0.iter().filter(|it| it.is_in_woods()).map(|it| Footing {
            tile: positions[it.player].0.tile(),
            stands: it.stands().then_some(it.player.id),
            presses: !stances[it.player].airborne,
        });
        let others = weights.all.iter().map(|(at, _)| Footing { tile: at.tile(), stands: None, presses: true });
        let cells = party.all().map(|it| RectIndex::cell_of(positions[party.viewpoint(it)].0.tile()));
        Changes {
            footings: update(&mut self.footings, players.chain(others)) || self.pressed.is_none(),
            cells: update(&mut self.cells, cells),
            ..Changes::default()
        }
    }

    fn carry_out_requests(&self, world: &World, switches: &mut Switches) {
        for request in std::mem::take(&mut switches.requests) {
            apply_requests::carry_out(world, switches, request);
        }
        if let Some(flag) = questions::time_out(world, &mut switches.state, self.numbers.answer) {
            apply_requests::turn(world, switches, &flag, true);
        }
        questions::ask(world, &mut switches.state, self.numbers.answer);
    }

    /// Makes enemies and braziers follow the switches that have flipped.
    fn follow_switches(&mut self, world: &World, switches: &Switches, flipped: &[SwitchId], changes: &mut Changes) {
        named_enemies::match_switches(world, switches, flipped.iter().copied());
        for &id in flipped {
            let switch = &switches.switch_index.switches[id];
            changes.scene |= matches!(switch.thing, Thing::Enemy(_));
            if let Some(braziers) = self.braziers.as_mut().filter(|_| switch.is(PropKind::Brazier)) {
                braziers.set(id, switches.is_on(id));
                changes.braziers = true;
            }
            sound_change(world, switches, id);
        }
    }

    /// Lights the braziers first, because an unseen gate and a `Send` must reckon with their light.
    fn change_scene(&mut self, world: &World, switches: &mut Switches, leg: usize, changes: &mut Changes) {
        if changes.cells || changes.braziers {
            let regions: Vec<_> = self.cells.iter().map(|&cell| self.region(cell)).collect();
            let braziers = self.braziers.get_or_insert_with(|| Braziers::new(switches, self.numbers.brazier));
            changes.scene |= braziers.light(world, switches, leg, &regions);
        }
        if changes.scene {
            UpdateObservers.run_now(world);
        }
        let waiting = switches.state.waiting_gates.clone();
        let has_gate_changed = !waiting.is_empty() && gates::settle(world, switches);
        let has_moved = !switches.state.waiting_moves.is_empty() && named_enemies::settle_moves(world, switches);
        if has_gate_changed || has_moved {
            waiting.difference(&switches.state.waiting_gates).for_each(|&id| sound_change(world, switches, id));
            UpdateObservers.run_now(world);
            changes.scene = true;
        }
    }

    /// Works out what is in light for the rules, and what each player can see to have changed.
    fn look(&mut self, world: &World, switches: &mut Switches, leg: usize, has_new_cells: bool, has_changed: bool) {
        if std::mem::take(&mut switches.has_news) || has_new_cells {
            let party = world.fetch::<Party>();
            let of_player = |(player, &cell): (Player, &Tile)| {
                news::untold(switches, leg, player, self.region(cell)).into_iter().map(move |id| (player, id))
            };
            self.untold = party.all().zip(&self.cells).flat_map(of_player).collect();
        }
        let watches = !switches.switch_index.watched.is_empty();
        if !watches && self.untold.is_empty() {
            return;
        }
        let sight = world.system_data::<Sight>();
        let is_new_sight = sight.update(&mut self.sight) || has_changed;
        if is_new_sight {
            let outbox = &mut *world.fetch_mut::<Outbox>();
            self.untold.retain(|&(player, id)| !news::tell(switches, &sight, player, id, outbox));
        }
        if watches && is_new_sight {
            self.lit_places = sensors::lit_places(switches, leg, &sight);
        }
        if watches && (is_new_sight || switches.switch_index.watches_enemies) {
            let mut seen = self.lit_places.clone();
            if switches.switch_index.watches_enemies {
                seen.extend(sensors::lit_enemies(world, switches, leg, &sight));
            }
            sensors::set_seen(switches, seen);
        }
    }

    fn region(&self, cell: Tile) -> Rect {
        Rect::around(Tile::new(cell.col * RectIndex::CELL, cell.row * RectIndex::CELL), self.range)
    }
}

/// Makes a list hold these values, and returns true if it did not.
fn update<T: PartialEq>(list: &mut Vec<T>, values: impl Iterator<Item = T>) -> bool {
    let mut length = 0;
    let mut has_changed = false;
    for value in values {
        if list.get(length) != Some(&value) {
            list.truncate(length);
            list.push(value);
            has_changed = true;
        }
        length += 1;
    }
    has_changed |= length < list.len();
    list.truncate(length);
    has_changed
}

fn sound_change(world: &World, switches: &Switches, id: SwitchId) {
    let switch = &switches.switch_index.switches[id];
    let noun = match switch.prop().filter(|prop| !prop.unseen).map(|prop| prop.kind) {
        Some(PropKind::Brazier) => "brazier",
        Some(PropKind::Lever) => "lever",
        Some(PropKind::Plate) => "plate",
        Some(PropKind::Gate) => "gate",
        _ => return,
    };
    if switch.leg == Some(world.fetch::<GameContext>().leg) {
        apply_requests::sound(
            world,
            &format!("{noun}_{}", if switches.is_on(id) { "on" } else { "off" }),
            switch.bounds,
        );
    }
}

/// Makes a leg that has just been laid out agree with the switches.
pub fn begin_leg(world: &mut World) {
    if !world.fetch::<Switches>().switch_index.is_used {
        return;
    }
    let mut switches = world.fetch_mut::<Switches>();
    switches.state.told.clear();
    gates::begin_leg(world, &mut switches);
    lay_out(world, &switches);
    named_enemies::match_switches(world, &switches, switches.switch_index.enemies.values().copied());
    drop(switches);
    world.maintain();
}

/// Gives a leg that has just been laid out its saved switches. The snapshot's own lists then say which enemies are there.
pub fn restore(world: &World, saved: Option<SwitchState>) -> Result<(), String> {
    let mut switches = world.fetch_mut::<Switches>();
    let Some(state) = saved else { return Ok(()) };
    if !switches.switch_index.is_used || !state.fits(&switches.switch_index) {
        return Err("it has the state of a switch that its level does not have".to_owned());
    }
    switches.state = state;
    lay_out(world, &switches);
    // Clients already know where the enemies that were sent are.
    world.write_storage::<NeedsPositionBroadcast>().clear();
    Ok(())
}

fn lay_out(world: &World, switches: &Switches) {
    let everywhere = world.fetch::<GameContext>().terrain().bounds();
    gates::paint(world, switches, everywhere);
    switches.state.moved.keys().for_each(|&id| named_enemies::rehome(world, switches, id));
}
