//! Applies each player's commands, where the player is able to act.

use woodlands_core::common::{BoonId, ModifierId, dive_target};

use crate::protocol::{Action, Assist, Command, PartyEvent, Status, Ware};
use crate::server::prelude::*;

pub struct ApplyCommands;

#[derive(SystemData)]
pub struct CommandData<'a> {
    game: ReadExpect<'a, GameContext>,
    party: Read<'a, Party>,
    registry: Lazy<'a, Read<'a, EntityRegistry>>,
    bodies: Bodies<'a>,
    inventory: Inventory<'a>,
    held: LazyWrite<'a, Held>,
    around: Surroundings<'a>,
    rescues: LazyWrite<'a, Rescue>,
    helping: LazyWrite<'a, Helping>,
    reported: LazyWrite<'a, ReportedSeen>,
    stances: LazyRead<'a, Stance>,
    states: LazyRead<'a, EnemyState>,
}

impl<'a> Skippable<'a> for CommandData<'a> {
    type Check = Read<'a, Inbox>;

    fn is_due(inbox: Self::Check) -> bool {
        !inbox.0.is_empty()
    }
}

impl<'a> System<'a> for ApplyCommands {
    type SystemData = (IfDue<CommandData<'a>>, Write<'a, Inbox>, Read<'a, Party>);

    fn run(&mut self, (IfDue(data), mut inbox, party): Self::SystemData) {
        let Some(mut data) = data else { return };
        for &PlayerEntry { player, .. } in
            party.0.iter().filter(|it| it.ending.is_none() && it.member_state.away_since.is_none())
        {
            for (_, command) in inbox.0.extract_if(.., |(from, _)| *from == player.id) {
                data.apply(player, command);
            }
        }
        inbox.0.clear();
    }
}

impl<'a> CommandData<'a> {
    fn apply(&mut self, player: Player, command: Command) {
        let now = self.game.now;
        let stats = &self.inventory.stats[player];
        match command {
            Command::Sees(mut creatures) => {
                creatures.retain(|&id| id < self.registry.next_id);
                self.reported[player] = ReportedSeen::new(creatures);
            }
            // `ApplyPartyCommands` has already handled these.
            Command::Say(_) | Command::Seat(_) | Command::Act(Action::Point) => {}
            Command::Act(Action::Shutter(shut)) => self.set_shutter(player, shut),
            Command::Act(Action::Answer(answer)) => self.around.switches.request(Request::Answer(answer, player)),
            Command::Act(action) if !self.party.stands(player) => self.steer(player, action),
            Command::Act(Action::Jump | Action::Interact) if self.held[player].is_held() => {}
            Command::Act(Action::Use(_)) if self.held[player].has(HeldBy::Compulsion) => {}
            Command::Act(Action::Jump) => self.bodies.change(player, |body| body.jump(now, stats)),
            Command::Act(Action::Struggle) => self.struggle(player),
            Command::Act(Action::Interact) => self.interact(player),
            Command::Act(Action::Use(slot)) => self.use_item(player, slot),
            Command::Act(Action::Choose(index)) => self.choose_boon(player, index),
            Command::Act(Action::Buy(index)) => self.buy(player, index),
            Command::Act(Action::Give(slot)) => self.give_item(player, slot),
            Command::Act(action) => self.steer(player, action),
        }
    }

    fn steer(&mut self, player: Player, action: Action) {
        let eye = self.bodies.positions[self.party.viewpoint(player)].0;
        self.bodies.change(player, |body| action.apply_to_intent(&mut body.intent, eye));
    }

    fn send_event(&mut self, player: Player, event: SyncEvent) {
        self.inventory.outbox.to(player).push(event);
    }

    /// This works even while the player is held or downed.
    fn set_shutter(&mut self, player: Player, shut: bool) {
        let Inventory { flames, stats, .. } = &mut self.inventory;
        flames[player].shutter.set(shut, self.game.now, &stats[player]);
    }

    fn struggle(&mut self, player: Player) {
        let game = &self.game;
        let held = &mut self.held[player];
        let Some(drag) = held.get::<Drag>().filter(|drag| game.now >= drag.next_struggle) else { return };
        let progress = (drag.progress + self.inventory.stats[player].struggle).clamped();
        held.set(Drag { progress, next_struggle: game.now + game.holds.drag.struggle_gap, ..drag });
        self.send_event(player, SyncEvent::DragProgress { progress });
    }

    /// Does the first that applies: help a friend, rescue a Quirkymal, use a shrine, work a prop, hide or swap an
    /// item. During a howl, hiding comes before a prop.
    fn interact(&mut self, player: Player) {
        let now = self.game.now;
        let at = self.bodies.positions[player].0;
        let is_in_need = |it: Player| self.party.status(it) == Status::Downed || self.held[it].is_held();
        if let Some(friend) = self.friend_in_reach(player, is_in_need).filter(|_| !self.helping.contains(player.entity))
        {
            return self.help(player, friend);
        }
        if let Some(downed) = self.downed_in_reach(at).filter(|_| !self.rescues.contains(player.entity)) {
            let until = now + self.inventory.stats[player].rescue;
            insert(&mut self.rescues, player.entity, Rescue { of: downed, until });
            self.bodies.change(player, |body| body.intent.walk = None);
            return self.send_event(player, SyncEvent::RescueStarted { quirkymal: downed, until });
        }
        if let Some(shrine) = self.shrine_in_reach(player, at) {
            return self.bargain(player, shrine);
        }
        let hidden = || self.party.standing().filter(|&it| it.id != player.id && self.stances[it].hiding);
        let inside = |log| hidden().filter(|&it| self.bodies.positions[it].0.tile() == log).count();
        let is_full = |log| self.game.is_full(log, || inside(log));
        let cover = dive_target(self.game.terrain(), at, self.game.tuning.player.reach, is_full);
        let prop =
            self.around.switches.prop_in_reach(self.game.leg, self.game.terrain(), at, self.game.tuning.player.reach);
        if let Some(prop) = prop.filter(|_| cover.is_none() || !self.around.is_howl()) {
            return self.around.switches.request(Request::Work(prop, player));
        }
        if cover.is_none() || self.stances[player].hiding {
            self.inventory.swap_item(player, at);
        }
        if let Some(cover) = cover {
            self.bodies.change(player, |body| body.dive(now, cover));
        }
    }

    /// The nearest party member in reach who `fits`. A solo game has none.
    fn friend_in_reach(&self, player: Player, fits: impl Fn(Player) -> bool) -> Option<Player> {
        let at = |it: Player| self.bodies.positions[it].0;
        let reach = self.game.tuning.player.reach;
        let friends = self.party.in_woods().filter(|&it| self.game.options.is_party && it.id != player.id && fits(it));
        friends.filter(|&it| at(it).is_within(reach, at(player))).min_by_key(|&it| at(it).distance_squared(at(player)))
    }

    /// Starts to revive or free a friend. `Revive` continues it.
    fn help(&mut self, player: Player, friend: Player) {
        let now = self.game.now;
        let numbers = &self.game.tuning.together;
        let is_reviving = !self.party.stands(friend);
        let assist = Assist {
            friend: friend.id,
            since: now,
            until: now + if is_reviving { numbers.raise } else { numbers.free },
        };
        insert(&mut self.helping, player.entity, Helping { assist, is_reviving });
        self.bodies.change(player, |body| body.intent.walk = None);
    }

    fn give_item(&mut self, player: Player, slot: usize) {
        let has_room = |it: Player| self.party.stands(it) && self.inventory.pockets[it].0.contains(&None);
        let Some(friend) = self.friend_in_reach(player, has_room) else { return };
        let Inventory { pockets, outbox, .. } = &mut self.inventory;
        let Some(item) = pockets[player].0.get_mut(slot).and_then(Option::take) else { return };
        pockets[friend].put(item, outbox.to(friend));
        outbox.for_all.push(SyncEvent::PartyEvent(PartyEvent::Gave { by: player.id, to: friend.id, item }));
    }

    fn downed_in_reach(&self, at: Point) -> Option<NetworkId> {
        let in_reach = self.registry.awake.iter().filter_map(|&(id, entity)| {
            let state = self.states.get(entity)?.0;
            let there = self.bodies.positions.get(entity)?.0;
            let can_be_helped = state == Downed && there.is_within(self.game.tuning.player.reach, at);
            can_be_helped.then(|| (there.distance_squared(at), id))
        });
        in_reach.min().map(|(_, id)| id)
    }

    fn use_item(&mut self, player: Player, slot: usize) {
        let Some(item) = self.inventory.pockets[player].0.get_mut(slot).and_then(Option::take) else { return };
        let modifier = self.game.tuning.item(item);
        let lasting = &mut self.inventory.modifiers[player].items;
        if modifier.is_lasting() {
            lasting.retain(|&(other, _)| other != item);
            lasting.push((item, self.game.now + modifier.lasts));
        }
        self.send_event(player, SyncEvent::ItemUsed { item });
        self.effects(player, ModifierId::Item(item)).invoke();
        self.inventory.pick_up(player, self.bodies.positions[player].0);
    }

    fn choose_boon(&mut self, player: Player, index: usize) {
        let modifiers = &mut self.inventory.modifiers[player];
        let Some(&boon) = modifiers.offer.get(index) else { return };
        modifiers.offer.clear();
        self.take_boon(player, boon);
    }

    fn buy(&mut self, player: Player, index: usize) {
        match self.inventory.sell(player, index, self.stances[player].safe) {
            Some(Ware::Healing(health)) => drop(self.inventory.heal(player, health)),
            Some(Ware::Item(item)) => drop(self.inventory.pockets[player].put(item, &mut Vec::new())),
            Some(Ware::NewOffer) => self.inventory.renew_offer(player),
            Some(Ware::Boon(boon)) => self.take_boon(player, boon),
            None => {}
        }
    }

    fn take_boon(&mut self, player: Player, boon: BoonId) {
        self.inventory.modifiers[player].boons.push(boon);
        self.inventory.take_off_sale(player, |ware| ware == Ware::Boon(boon));
        self.send_event(player, SyncEvent::BoonTaken { boon });
        self.effects(player, ModifierId::Boon(boon)).invoke();
    }

    /// The nearest unused shrine in reach, if the player can pay. Shrines do not work during a howl.
    fn shrine_in_reach(&self, player: Player, at: Point) -> Option<(Tile, BoonId)> {
        let game = &self.game;
        let Inventory { rule_states, .. } = &self.inventory;
        let is_open = |&&(tile, _): &&(Tile, BoonId)| {
            tile.centre().is_within(game.tuning.player.reach, at)
                && rule_states
                    .get(player.entity)
                    .is_none_or(|rule_state| !rule_state.used_shrines.contains(&(game.leg, tile)))
        };
        let &(tile, boon) =
            game.shrines().iter().filter(is_open).min_by_key(|it| it.0.centre().distance_squared(at))?;
        let is_howling = self.around.is_howl();
        self.inventory
            .funds(player)
            .after_paying(&game.tuning.boon(boon).now)
            .filter(|_| !is_howling)
            .map(|_| (tile, boon))
    }

    fn bargain(&mut self, player: Player, (tile, boon): (Tile, BoonId)) {
        self.inventory.rule_state(player).used_shrines.push((self.game.leg, tile));
        self.send_event(player, SyncEvent::Bargained { tile });
        self.effects(player, ModifierId::Boon(boon)).gain(boon);
    }

    fn effects(&mut self, player: Player, modifier: ModifierId) -> Effects<'_, 'a> {
        let Self { inventory, bodies, held, around, .. } = self;
        Effects { player, modifier, inventory, bodies, held: &mut held[player], around }
    }
}
