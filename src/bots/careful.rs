//! The bot that uses every counter.

mod errand;
mod pockets;

use super::Bot;
use super::gaze::{Aim, Gaze};
use super::route::{self, Route, Tolls};
use super::senses::Senses;
use super::urge::Urge;
use crate::client::{Howl, Interaction, Sighting, View};
use crate::grid::{Dice, Direction, Point, Rect, Studs, Ticks, Tile};
use crate::protocol::Action;
use crate::rules::EnemyKind::*;
use crate::rules::EnemyState::*;
use crate::rules::Ground;
use errand::{Chore, Errands};

/// What is added to a danger's own reach, for a walk that is not exact.
const MARGIN: Studs = Studs::whole(1);
/// The toll for a tile about to be struck. Any tile that costs this much is to be left at once.
const DEADLY: u32 = 400;

pub struct Careful {
    dice: Dice,
    gaze: Gaze,
    route: Route,
    errands: Errands,
    senses: Senses,
    tolls: Tolls,
    /// The hiding place that it makes for while the trail is choked, and those it has used.
    cover: Option<Tile>,
    used_cover: Vec<Tile>,
}

impl Bot for Careful {
    fn act(&mut self, view: &View<'_>) -> Vec<Action> {
        let mut senses = std::mem::take(&mut self.senses);
        senses.notice(view);
        let urge = self.decide(view, &senses);
        self.senses = senses;
        urge.all_actions(view)
    }
}

impl Careful {
    pub fn new(seed: u64, aim: Aim) -> Self {
        let (dice, gaze) = (Dice::new(seed, "careful", 0), Gaze::new(aim));
        let (route, errands, senses, tolls) = Default::default();
        Self { dice, gaze, route, errands, senses, tolls, cover: None, used_cover: Vec::new() }
    }

    pub fn decide(&mut self, view: &View, senses: &Senses) -> Urge {
        self.weigh_dangers(view, senses);
        let mut urge = if senses.is_dragged { Urge::to(Action::Struggle) } else { self.go(view, senses) };
        Self::mind_the_ground(view, senses, &self.tolls, &mut urge);
        let offer = view.me().offer.len();
        let boon = (offer > 0).then(|| Action::Choose(self.dice.below(offer)));
        urge.deed = pockets::item_for(view, senses).or(urge.deed).or(boon);
        urge.look = self.gaze.choose(view, senses, urge.walk);
        urge
    }

    fn weigh_dangers(&mut self, view: &View, senses: &Senses) {
        let tuning = view.tuning();
        let is_late = |bush: &Sighting| view.now() + Ticks(45) >= bush.creature.since + tuning.bush.giggle;
        let circle = |it: &Sighting| {
            let (radius, toll) = match (it.kind(), it.state()) {
                _ if it.is_cracked_earth() => (tuning.snare.trigger, 12),
                (Stalker, _) => (tuning.stalker.touch + MARGIN, 60),
                _ if !it.is_seen() => return None,
                (TreeBranchSnatcher, Charging | Dropping) => (tuning.snatcher.reach, DEADLY),
                (LostQuirkymal, Revealing) => (tuning.mimic.reach, DEADLY),
                (GigglingBush, Giggling) if is_late(it) => (tuning.bush.reach, DEADLY),
                (GigglingBush, Attacking) => (tuning.bush.reach, DEADLY),
                _ => return None,
            };
            Some((it.at(), radius + MARGIN, toll))
        };
        self.tolls.circles.clear();
        self.tolls.circles.extend(senses.creatures.iter().filter_map(circle));
        self.tolls.off_path = if senses.hunter().is_some() { 20 } else { 4 };
    }

    /// Where to walk, by what is most pressing.
    fn go(&mut self, view: &View, senses: &Senses) -> Urge {
        let is_threatened = self.tolls.of_circles(view.at()) >= DEADLY;
        let monster_is_close = senses.howl.is_some_and(|howl| howl.is_charging && howl.distance < Studs::whole(45));
        match senses.howl {
            _ if is_threatened && !monster_is_close => self.get_clear(view),
            Some(howl) => self.take_cover(view, howl),
            None => match self.errands.next(view, senses, &self.route) {
                Some(Chore::WalkTo(goal)) => self.walk_to(view, goal),
                Some(Chore::Help) => Urge::to(Action::Interact),
                Some(Chore::StandBy) => Urge::default(),
                None => self.press_on(view, senses),
            },
        }
    }

    fn walk_to(&mut self, view: &View, goal: Tile) -> Urge {
        Urge { walk: self.route.towards(view, goal, &self.tolls), ..Urge::default() }
    }

    fn run_to(&mut self, view: &View, goal: Tile) -> Urge {
        Urge { sprint: true, ..self.walk_to(view, goal) }
    }

    /// Steps out of a circle that is about to be struck. With a snatcher, that is baiting it.
    fn get_clear(&mut self, view: &View) -> Urge {
        let tolls = &self.tolls;
        let way_out =
            Route::nearest(view, tolls, 6, |tile| tile != view.at().tile() && tolls.of_circles(tile.centre()) == 0);
        way_out.map_or_else(Urge::default, |tile| self.run_to(view, tile))
    }

    fn take_cover(&mut self, view: &View, howl: Howl) -> Urge {
        let tuning = view.tuning();
        let Some(&refuge) = view.way_to_refuge().last().filter(|_| !view.me().stance.safe) else {
            return self.leave_the_trail(view);
        };
        // A bush may start to giggle, so it is entered at the last moment and left before it has done.
        let is_too_soon =
            view.ground_at(refuge) == Some(Ground::Bush) && !(howl.is_charging && howl.distance < Studs::whole(60));
        let is_beside = refuge.centre().is_within(tuning.bush.wake + Studs::whole(3), view.at());
        match view.interaction() {
            _ if is_too_soon && is_beside => Urge::default(),
            _ if view.is_hiding() => Urge::default(),
            Some(Interaction::Hide) if view.dive_target() == Some(refuge) => Urge::to(Action::Interact),
            _ => self.run_to(view, refuge),
        }
    }

    fn leave_the_trail(&mut self, view: &View) -> Urge {
        let clearance = view.tuning().monster.reach.tiles();
        let is_clear = |tile: Tile| {
            Rect::around(tile, clearance).tiles().all(|near| !view.ground_at(near).is_some_and(Ground::is_trail))
        };
        if view.me().stance.safe || is_clear(view.at().tile()) {
            return Urge::default();
        }
        Route::nearest(view, &self.tolls, 12, is_clear).map_or_else(Urge::default, |tile| self.run_to(view, tile))
    }

    /// Follows the trail. Where it is choked and the Watcher is about, that is a dash from cover to cover.
    fn press_on(&mut self, view: &View, senses: &Senses) -> Urge {
        let goal = route::onwards(view, &self.tolls);
        let Some(watcher) = senses.hunter() else { return self.walk_to(view, goal) };
        let me = view.me();
        if let Some(reached) = self.cover.take_if(|&mut cover| cover == view.at().tile()) {
            self.used_cover.push(reached);
        }
        let is_choked = view.footprints().take(8).any(|tile| view.ground_at(tile) == Some(Ground::Thorns));
        let is_sheltered = me.stance.hiding || me.stance.on_path && self.route.leaves_path(view);
        let is_ready = me.vitals.breath >= 60 && !watcher.is_within(Studs::whole(7), view.at());
        if is_choked && is_sheltered && !is_ready && !view.now().is_every(Ticks(10)) {
            return Urge::default();
        }
        self.cover = self.cover.or_else(|| self.next_cover(view, goal)).filter(|_| is_choked);
        let urge = self.walk_to(view, self.cover.unwrap_or(goal));
        Urge { sprint: !me.stance.on_path || is_choked && self.route.leaves_path(view), ..urge }
    }

    /// The nearest log that is well on the way to `goal`.
    fn next_cover(&self, view: &View, goal: Tile) -> Option<Tile> {
        let (at, goal) = (view.at(), goal.centre());
        let is_onwards = |tile: Tile| {
            (tile.centre() - at).dot(goal - at) > 0
                && tile.centre().distance(goal) < at.distance(goal) + Studs::whole(4)
        };
        let logs = Rect::around(at.tile(), 12).tiles().filter(|&tile| view.ground_at(tile) == Some(Ground::Log));
        logs.filter(|&tile| is_onwards(tile) && !self.used_cover.contains(&tile))
            .min_by_key(|tile| tile.centre().distance_squared(at))
    }

    /// Jumps the snares in its way, and waits at the edge of what is about to be struck.
    fn mind_the_ground(view: &View, senses: &Senses, tolls: &Tolls, urge: &mut Urge) {
        let (at, me) = (view.at(), view.me());
        let trigger = view.tuning().snare.trigger;
        let is_over_a_snare = |at: Point| senses.snares().any(|snare| snare.is_within(trigger + Studs(300), at));
        if me.stance.airborne {
            urge.walk = urge.walk.or(me.intent.walk.filter(|_| is_over_a_snare(at)));
            urge.sprint |= is_over_a_snare(at);
            return;
        }
        let steps = |direction: Direction| [1, 2].map(|half| at + direction.stride(Studs(MARGIN.0 * half * 3 / 4)));
        let Some(steps) = urge.walk.map(steps) else { return };
        if tolls.of_circles(steps[0]) >= DEADLY && tolls.of_circles(at) < DEADLY && senses.howl.is_none() {
            urge.walk = None;
        } else if steps.into_iter().any(is_over_a_snare) {
            // It stands until the jump has come, which may be some ticks after the last landing.
            (urge.deed, urge.walk) = (urge.deed.or(Some(Action::Jump)), None);
        }
    }
}
