//! The `careful` bot, which uses the counter to every creature and helps its friends.

mod aid;
mod errand;
mod escort;
mod haggling;
mod manners;
mod moon;
mod patience;
mod pockets;
mod purse;
mod tread;
mod tricks;
mod wick;

use super::Bot;
use super::counter::{DEADLY, MARGIN, Tread};
use super::counters::path_monster::Shelter;
use super::counters::watcher::Dash;
use super::counters::{self, path_monster};
use super::gaze::{Aim, Lookout};
use super::route::{self, Route, Tolls};
use super::senses::Senses;
use super::urge::Urge;
use crate::client::{Sighting, View};
use crate::grid::{Dice, Direction, Studs};
use crate::protocol::{Action, Status};
use crate::rules::EnemyKind;
use errand::{Chore, Errands};
use escort::Escort;
use manners::Courtesy;
use patience::Patience;
use wick::Wick;

pub struct Careful {
    seed: u64,
    dice: Dice,
    gaze: Lookout,
    route: Route,
    errands: Errands,
    senses: Senses,
    tolls: Tolls,
    dash: Dash,
    shelter: Shelter,
    escort: Escort,
    manners: Courtesy,
    wick: Wick,
    patience: Patience,
    leg: usize,
}

/// Picks a way at a fork at random, so that many games cover all of them.
pub fn way_for(seed: u64, leg: usize, ways: usize) -> usize {
    Dice::new(seed, "way", leg as u64).below(ways)
}

impl Bot for Careful {
    fn act(&mut self, view: &View<'_>) -> Vec<Action> {
        let mut senses = std::mem::take(&mut self.senses);
        senses.notice(view);
        let mut urge = self.decide(view, &senses);
        urge.deed = urge.deed.or_else(|| self.manners.gesture(view, &senses));
        self.senses = senses;
        urge.all_actions(view)
    }
}

impl Careful {
    pub fn new(seed: u64, aim: Aim) -> Self {
        let (dice, gaze) = (Dice::new(seed, "careful", 0), Lookout::new(aim));
        Self {
            seed,
            dice,
            gaze,
            route: Route::default(),
            errands: Errands::default(),
            senses: Senses::default(),
            tolls: Tolls::default(),
            dash: Dash::default(),
            shelter: Shelter::default(),
            escort: Escort::default(),
            manners: Courtesy::default(),
            wick: Wick::default(),
            patience: Patience::default(),
            leg: 0,
        }
    }

    pub fn ignoring(mut self, kind: Option<EnemyKind>) -> Self {
        self.senses.ignored = kind;
        self
    }

    pub fn decide(&mut self, view: &View, senses: &Senses) -> Urge {
        if std::mem::replace(&mut self.leg, view.road().leg()) != self.leg {
            self.route = Route::default();
            self.errands = Errands::default();
            self.dash = Dash::default();
            self.shelter = Shelter::default();
            self.escort = Escort::default();
            self.patience = Patience::default();
        }
        match view.status() {
            Status::Standing => {}
            // A downed bot can only aim its lantern, to protect whoever comes to help.
            Status::Downed => return Urge { look: self.gaze.choose(view, senses, None, None), ..Urge::default() },
            _ => return Urge::default(),
        }
        self.weigh_dangers(view, senses);
        let (mut urge, tread) = self.step(view, senses);
        let offer = view.me().offer.len();
        let boon = (offer > 0).then(|| Action::Choose(self.dice.below(offer)));
        let by_the_fire = || purse::purchase(view).or_else(|| self.vote(view));
        urge.deed = pockets::item_for(view, senses).or(urge.deed).or(boon).or_else(by_the_fire);
        if tread == Some(Tread::Creep) && urge.walk.is_some() {
            tread::creep(view, self.gaze.over_the_shoulder(view, senses, urge.walk), &mut urge);
        } else {
            urge.look = self.gaze.choose(view, senses, urge.walk, urge.look);
        }
        tricks::play(view, senses, &mut urge);
        urge
    }

    /// Decides where to go, then lets the counter of each nearby creature adjust that.
    fn step(&mut self, view: &View, senses: &Senses) -> (Urge, Option<Tread>) {
        let is_rash = self.patience.is_spent(view, senses);
        let (mut urge, is_tackling) = match self.flee(view, senses) {
            Some(urge) => (urge, false),
            None if is_rash => (self.press_on(view, senses), false),
            None => self.tackle(view, senses).map_or_else(|| (self.go(view, senses), false), |urge| (urge, true)),
        };
        urge.walk = urge.walk.filter(|&walk| senses.howl.is_some() || !self.steps_into_a_blow(view, walk));
        let (meant, tread) =
            (urge, tread::choose(view, senses, &urge, &self.tolls).filter(|&it| !is_rash || it == Tread::Freeze));
        tread::set_pace(tread, &mut urge);
        self.wick.trim(view, senses, &mut urge);
        moon::heed(view, senses, &mut urge);
        for it in &senses.creatures {
            (counters::to(it).amend)(it, view, &mut urge);
        }
        if is_rash && tread.is_none() {
            urge = Urge { deed: urge.deed, dark: urge.dark, ..Urge::run(meant.walk) };
        }
        let is_skirting = urge.walk.is_some() && !self.tolls.circles.is_empty();
        self.patience.wear(view, senses, tread.is_some() || urge.walk != meant.walk || is_tackling || is_skirting);
        (urge, tread)
    }

    fn vote(&self, view: &View) -> Option<Action> {
        let ways = view.chart().ways.len();
        (ways > 1 && view.vote().is_none()).then(|| Action::Way(way_for(self.seed, self.leg, ways)))
    }

    fn weigh_dangers(&mut self, view: &View, senses: &Senses) {
        let circle = |it: &Sighting| {
            let (radius, toll) = (counters::to(it).hazard)(it, view)?;
            Some((it.at(), radius + MARGIN, toll))
        };
        self.tolls.circles.clear();
        let is_bold = self.patience.is_spent(view, senses) || patience::is_choked_and_hunted(view, senses);
        let counts = |it: &&Sighting| !is_bold || it.is_cracked_earth() || circle(it).is_some_and(|it| it.2 >= DEADLY);
        self.tolls.circles.extend(senses.creatures.iter().filter(counts).filter_map(circle));
        self.tolls.off_path = if senses.hunter().is_some() { 20 } else { 4 };
    }

    /// Handles emergencies: being dragged, an attack that is about to land, or a howl.
    fn flee(&mut self, view: &View, senses: &Senses) -> Option<Urge> {
        let is_threatened = self.tolls.of_circles(view.at()) >= DEADLY;
        let monster_is_close = senses.howl.is_some_and(|howl| howl.is_charging && howl.distance < Studs::whole(45));
        Some(match senses.howl {
            _ if senses.is_dragged => Urge::to(Action::Struggle),
            _ if is_threatened && !monster_is_close => self.get_clear(view),
            None => return None,
            Some(_) => path_monster::take_cover(view, senses, self.shelter.choose(view), &mut self.route, &self.tolls),
        })
    }

    /// Where to walk when there is no emergency.
    fn go(&mut self, view: &View, senses: &Senses) -> Urge {
        aid::give(view, senses, &mut self.route, &self.tolls)
            .or_else(|| self.run_errand(view, senses))
            .or_else(|| self.escort.hold_back(view, senses, &mut self.route, &self.tolls))
            .unwrap_or_else(|| self.press_on(view, senses))
    }

    fn tackle(&mut self, view: &View, senses: &Senses) -> Option<Urge> {
        senses.creatures.iter().find_map(|it| (counters::to(it).tackle)(it, view, &mut self.route, &self.tolls))
    }

    fn run_errand(&mut self, view: &View, senses: &Senses) -> Option<Urge> {
        Some(match self.errands.next(view, senses, &self.route)? {
            Chore::WalkTo(goal) => {
                let mut urge = Urge::walk(self.route.towards(view, goal, &self.tolls));
                counters::all_but(senses.ignored).for_each(|counter| (counter.vet)(goal, view, &mut urge));
                urge
            }
            Chore::Help => Urge::to(Action::Interact),
            Chore::StandBy => Urge::default(),
        })
    }

    /// Runs out of an area that is about to be attacked.
    fn get_clear(&mut self, view: &View) -> Urge {
        let tolls = &self.tolls;
        let way_out =
            Route::nearest(view, tolls, 6, |tile| tile != view.at().tile() && tolls.of_circles(tile.centre()) == 0);
        way_out.map_or_else(Urge::default, |tile| Urge::run(self.route.towards(view, tile, tolls)))
    }

    fn press_on(&mut self, view: &View, senses: &Senses) -> Urge {
        let goal = route::onwards(view, &self.tolls);
        match senses.hunter() {
            Some(hunter) => self.dash.past(hunter, goal, view, &mut self.route, &self.tolls),
            None => Urge {
                sprint: self.tolls.circles.is_empty() && escort::is_left_behind(view, senses),
                ..Urge::walk(self.route.towards(view, goal, &self.tolls))
            },
        }
    }

    /// Whether this step would take the bot, on foot, into an area that is about to be attacked.
    fn steps_into_a_blow(&self, view: &View, walk: Direction) -> bool {
        let is_deadly = |at| self.tolls.of_circles(at) >= DEADLY;
        let step = view.at() + walk.stride(Studs(MARGIN.0 * 3 / 4));
        !view.me().stance.airborne && is_deadly(step) && !is_deadly(view.at())
    }
}
