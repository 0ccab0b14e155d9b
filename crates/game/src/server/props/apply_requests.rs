//! Carries out what players, items and rules have asked of the level in this tick.

use woodlands_core::common::Effect;
use woodlands_core::grid::Rect;
use woodlands_core::level::PropKind;
use woodlands_core::parse::{printable, printable_lines};

use super::visibility::Sight;
use super::{damp_braziers, named_enemies, questions};
use crate::server::enemies::SweepClocks;
use crate::server::prelude::*;

/// The most questions that can wait their turn. Later ones are dropped.
const MAX_QUESTIONS: usize = 16;

pub fn carry_out(world: &World, switches: &mut Switches, request: Request) {
    match request {
        Request::Effect(effect, player) => apply(world, switches, effect, player),
        Request::Work(id, player) if switches.switch_index.switches[id].is_damp() => {
            damp_braziers::turn_to(world, switches.switch_index.switches[id].bounds.corner, player);
        }
        Request::Work(id, player) | Request::Kindled(id, player) => work(world, switches, id, player),
        Request::Answer(answer, player) => {
            let flag = questions::answer(world, &mut switches.state, player, answer);
            flag.inspect(|flag| turn(world, switches, flag, true));
        }
        Request::Land(at) => {
            let here = switches.switch_index.props.within(world.fetch::<GameContext>().leg, Rect::around(at.tile(), 0));
            let plates = here.into_iter().filter(|&id| switches.switch_index.switches[id].is(PropKind::Plate));
            switches.state.weighted.extend(plates);
        }
    }
}

fn work(world: &World, switches: &mut Switches, id: SwitchId, player: Player) {
    let switch_index = switches.switch_index.clone();
    let Some(prop) = switch_index.switches[id].prop() else { return };
    switches.set(id, prop.kind != PropKind::Lever || !switches.is_on(id));
    switches.state.used.push((player.id, id));
    switches.changed.push(id);
    if prop.kind == PropKind::Note {
        world.fetch_mut::<Outbox>().to(player).push(SyncEvent::NoteRead { text: prop.text.clone() });
    }
}

fn apply(world: &World, switches: &mut Switches, effect: Effect, player: Option<Player>) {
    match effect {
        Effect::TurnOn(name) => turn(world, switches, &name, true),
        Effect::TurnOff(name) => turn(world, switches, &name, false),
        Effect::Ask(text, answers) if !answers.is_empty() => {
            let questions = &mut switches.state.questions;
            let question = (text, answers);
            if questions.len() < MAX_QUESTIONS && !questions.contains(&question) {
                questions.push(question);
            }
        }
        Effect::Say(text) | Effect::Ask(text, _) => {
            let mut outbox = world.fetch_mut::<Outbox>();
            let events = if let Some(player) = player { outbox.to(player) } else { &mut outbox.for_all };
            events.push(SyncEvent::Narrated { text: printable(&text) });
        }
        Effect::Send(name, area) => send(switches, &name, &area),
        Effect::Checkpoint => {
            let is_first = !std::mem::replace(&mut switches.wants_checkpoint, true);
            if is_first {
                world.fetch_mut::<Outbox>().for_all.push(SyncEvent::CheckpointSet);
            }
        }
        Effect::Sound(recipe, name) => play(world, switches, &printable(&recipe), &name),
        Effect::Howl(from) => world.fetch_mut::<SweepClocks>().call(&world.fetch(), from),
        Effect::Escape(text) => escape(world, &text, player),
        Effect::Teleport(area) => teleport(world, switches, &area, player),
        _ => {}
    }
}

/// Sets a switch as a rule asks. Only footsteps set an area or a plate, but a rule can clear what was thrown on one.
pub fn turn(world: &World, switches: &mut Switches, name: &str, is_on: bool) {
    let Some(id) = switches.switch_index.named(name) else { return };
    let switch = &switches.switch_index.switches[id];
    let is_here = switch.leg == Some(world.fetch::<GameContext>().leg);
    match switch.prop().map(|prop| prop.kind) {
        Some(PropKind::Plate) if !is_on => drop(switches.state.weighted.remove(&id)),
        Some(PropKind::Area | PropKind::Plate) => {}
        Some(PropKind::Gate) if switches.is_on(id) == is_on => drop(switches.state.waiting_gates.remove(&id)),
        Some(PropKind::Gate) if is_here => drop(switches.state.waiting_gates.insert(id)),
        _ => drop(switches.set(id, is_on)),
    }
}

fn send(switches: &mut Switches, name: &str, area: &str) {
    let switch_index = &switches.switch_index;
    let Some((id, area)) = switch_index.named(name).zip(switch_index.named(area)) else { return };
    let sent = &switch_index.switches[id];
    if (matches!(sent.thing, Thing::Enemy(_)) || sent.is(PropKind::Figure))
        && sent.leg == switch_index.switches[area].leg
    {
        switches.state.waiting_moves.insert(id, area);
    }
}

/// A flag has no place, so its sound is all round each player.
fn play(world: &World, switches: &Switches, recipe: &str, name: &str) {
    let Some(id) = switches.switch_index.named(name) else { return };
    if switches.switch_index.switches[id].leg.is_none() {
        let (party, positions, mut outbox): (Read<Party>, ReadStorage<Position>, Write<Outbox>) = world.system_data();
        for player in party.all() {
            let at = positions[party.viewpoint(player)].0;
            outbox.to(player).push(SyncEvent::Sounded { recipe: recipe.to_owned(), at });
        }
    } else if let Some(place) = named_enemies::place_of(world, switches, id) {
        sound(world, recipe, place);
    }
}

/// Plays a recipe to everyone in hearing of a place.
pub fn sound(world: &World, recipe: &str, place: Rect) {
    let (party, sight, mut outbox): (Read<Party>, Sight, Write<Outbox>) = world.system_data();
    for player in party.all() {
        let heard = sight.heard_at(player, place);
        outbox.to(player).extend(heard.map(|at| SyncEvent::Sounded { recipe: recipe.to_owned(), at }));
    }
}

/// They land on the open tile that is nearest to the area's middle. A debuff ends, or it would walk them back.
fn teleport(world: &World, switches: &Switches, area: &str, only: Option<Player>) {
    let Some(area) = switches.switch_index.named(area).and_then(|id| named_enemies::place_of(world, switches, id))
    else {
        return;
    };
    let (mut members, mut debuffs): (PartyAccess, WriteStorage<Attached>) = world.system_data();
    let now = members.game.now;
    let Some(tile) = named_enemies::nearest_to_middle(area, |tile| members.game.terrain().is_walkable(tile)) else {
        return;
    };
    let moved: Vec<_> = members.party.standing().filter(|it| only.is_none_or(|only| only.id == it.id)).collect();
    for player in moved {
        members.release_holds(player);
        members.teleport(player, tile.centre());
        (&mut debuffs).join().filter(|debuff| debuff.target == player.id).for_each(|debuff| debuff.until = now);
    }
}

fn escape(world: &World, text: &str, only: Option<Player>) {
    let (mut game, party, mut outbox): (WriteExpect<GameContext>, Read<Party>, Write<Outbox>) = world.system_data();
    for player in party.standing().filter(|player| only.is_none_or(|only| only.id == player.id)) {
        if !game.escaping.contains(&player.id) {
            game.escaping.push(player.id);
            outbox.to(player).extend((!text.is_empty()).then(|| SyncEvent::Outro { text: printable_lines(text) }));
        }
    }
}
