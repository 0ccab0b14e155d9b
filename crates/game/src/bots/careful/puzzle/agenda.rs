//! Decides what a barred bot tries next, from the likeliest to the most laborious. When all has been tried, it begins
//! another round, faster and with longer waits.

use std::collections::BTreeSet;

use woodlands_core::common::Modifier;
use woodlands_core::grid::{Ticks, Tile};
use woodlands_core::level::PropKind;

use super::errand::{Deed, Errand};
use super::exploration::Exploration;
use super::order_search::OrderSearch;
use super::survey::{self, Barrier, SeenProp, Survey};
use super::{door_holding, plate_weights};
use crate::bots::perception::{Perception, SeenFriend};
use crate::client::View;

/// How long the bot stays to see a prop spring back, or a gate open.
const GLANCE: Ticks = Ticks(15);
/// How long it stands on a plate or looks away in the first round, and how much longer in each of the next few.
const FIRST_WAIT: u32 = 45;
const LONGER_EACH_ROUND: u32 = 120;
const LONGEST_ROUND: u32 = 4;
/// How long a bot that only helps stays on one plate, if there are others.
const HELPER_WAIT: Ticks = Ticks::seconds(12);
const LURE_WAIT: Ticks = Ticks::seconds(5);
/// How often it goes back to the barrier while it searches for an area.
const CHECK_EVERY: Ticks = Ticks::seconds(20);
/// From this many tiles away, the bot's glow does not show the barrier.
const OUT_OF_GLOW: u32 = 6;
/// A helper keeps within this many tiles of the leader.
const AT_HEEL: u32 = 2;
/// It tries every setting of this many levers.
const MAX_LEVERS: usize = 6;

/// What has been tried in this round.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tried {
    /// Worked, visited or stood on.
    Prop(usize),
    Throw(usize),
    Lure(usize),
    Fetch(Tile),
    Item(usize),
    LookingAway,
}

#[derive(Default)]
pub struct Agenda {
    /// The barrier that it is about.
    barrier: Option<Barrier>,
    round: u32,
    tried: BTreeSet<Tried>,
    braziers: OrderSearch,
    levers: OrderSearch,
    /// How many pulls into the settings of the levers it is.
    lever_pulls: u32,
    exploration: Exploration,
    /// A look at the barrier that is due, and how long it is to last.
    check: Option<(Deed, Ticks)>,
    /// Whether the bot has done anything that it has not checked the effect of.
    has_news: bool,
    checked_at: Ticks,
    /// A plate that was seen to open the way.
    good_plate: Option<usize>,
}

impl Agenda {
    pub fn observe(&mut self, view: &View, survey: &Survey) {
        let is_new =
            |new: &Barrier| self.barrier.is_none_or(|old| new.node > old.node || new.traps_friend != old.traps_friend);
        if let Some(barrier) = survey.barrier.filter(is_new) {
            // What opened an earlier gate is left as it is, until all else has failed.
            let mut tried = std::mem::take(&mut self.tried);
            tried.retain(|it| matches!(it, Tried::Prop(_) | Tried::Throw(_) | Tried::Lure(_)));
            tried.extend(self.levers.worked().iter().map(|&lever| Tried::Prop(lever)));
            *self = Self { tried, ..Self::begin(view, barrier, 0) };
        }
        self.exploration.observe(view);
    }

    pub fn check_next(&mut self, wait: Ticks) {
        self.check = Some((Deed::Watch, wait.max(GLANCE)));
    }

    pub fn is_pointless(&self, view: &View, errand: &Errand) -> bool {
        errand.deed == Deed::Explore && !self.exploration.has_more_to_show(view, errand.spot)
    }

    pub fn next(&mut self, view: &View, perception: &Perception, survey: &Survey, barrier: Barrier) -> Errand {
        if let Some(leader) = door_holding::leader(view, perception, survey) {
            return self.help(view, perception, survey, leader);
        }
        self.braziers.observe(&survey.props);
        self.levers.observe(&survey.props);
        let errand = self
            .due_check(view, barrier)
            .or_else(|| self.work_props(view, survey, barrier))
            .or_else(|| self.weigh_plates(view, perception, survey))
            .or_else(|| self.use_items(view, survey, barrier))
            .or_else(|| self.look_away(survey, barrier))
            .or_else(|| self.search(view, survey, barrier));
        let errand = errand.unwrap_or_else(|| {
            *self = Self { good_plate: self.good_plate, ..Self::begin(view, barrier, self.round + 1) };
            Errand::new(barrier.front, Deed::Watch, self.wait())
        });
        if self.round > 0 { errand.hurried() } else { errand }
    }

    /// Notes that an errand is over, or was given up.
    pub fn finish(&mut self, errand: &Errand) {
        match errand.deed {
            Deed::Work { prop, .. } if errand.arrived_at.is_none() => {
                self.tried.insert(Tried::Prop(prop));
                self.braziers.forget(prop);
                self.levers.forget(prop);
            }
            Deed::Work { prop, .. } => {
                self.braziers.record(prop);
                self.levers.record(prop);
                self.exploration.look_again();
            }
            Deed::Visit | Deed::Explore => self.exploration.finish(errand.spot),
            Deed::Watch | Deed::AwaitLure => {}
            _ => self.exploration.look_again(),
        }
    }

    /// Notes that the way opened during an errand.
    pub fn interrupt(&mut self, errand: &Errand) {
        if let Deed::Stand(plate) = errand.deed {
            self.good_plate = Some(plate);
        }
        if errand.arrived_at.is_some() {
            self.finish(errand);
        }
    }

    fn begin(view: &View, barrier: Barrier, round: u32) -> Self {
        let exploration = Exploration::new(view, barrier.tile, round);
        Self { barrier: Some(barrier), round, exploration, has_news: true, ..Self::default() }
    }

    fn wait(&self) -> Ticks {
        Ticks(FIRST_WAIT + LONGER_EACH_ROUND * self.round.min(LONGEST_ROUND))
    }

    /// Beside a leader, who may be a person, the bot spoils no puzzle. It holds a free plate, or else keeps close.
    fn help(&mut self, view: &View, perception: &Perception, survey: &Survey, leader: &SeenFriend) -> Errand {
        let plates: Vec<_> = free_plates(view, perception, survey).collect();
        if plates.iter().all(|plate| self.tried.contains(&Tried::Prop(plate.id))) {
            self.tried.clear();
        }
        if let Some(plate) = plates.iter().find(|plate| self.tried.insert(Tried::Prop(plate.id))) {
            return Errand::new(plate.tile, Deed::Stand(plate.id), HELPER_WAIT);
        }
        let is_close = |tile: &Tile| tile.steps_to(leader.at.tile()) <= AT_HEEL;
        Errand::new(survey.tiles().find(is_close).unwrap_or(view.at().tile()), Deed::Watch, GLANCE)
    }

    fn due_check(&mut self, view: &View, barrier: Barrier) -> Option<Errand> {
        let (deed, wait) = self.check.take()?;
        self.has_news = false;
        self.checked_at = view.now();
        // The gate may not stay open for long.
        Some(Errand::new(barrier.front, deed, wait).hurried())
    }

    fn check_news(&mut self, view: &View, barrier: Barrier) -> Option<Errand> {
        self.check = self.has_news.then_some((Deed::Watch, GLANCE));
        self.due_check(view, barrier)
    }

    fn untried<'a>(tried: &'a BTreeSet<Tried>, survey: &'a Survey, kind: PropKind) -> impl Iterator<Item = SeenProp> {
        survey.props_of(kind).filter(|prop| prop.spot.is_some() && !tried.contains(&Tried::Prop(prop.id)))
    }

    fn work_props(&mut self, view: &View, survey: &Survey, barrier: Barrier) -> Option<Errand> {
        let to_meet = [PropKind::Note, PropKind::Figure].map(|kind| Self::untried(&self.tried, survey, kind).next());
        if let Some(prop) = to_meet.into_iter().flatten().next() {
            self.tried.insert(Tried::Prop(prop.id));
            self.has_news = true;
            return work(prop, None);
        }
        if let Some((brazier, wanted)) = self.braziers.next(Self::untried(&self.tried, survey, PropKind::Brazier)) {
            self.has_news = true;
            return work(brazier, Some(wanted));
        }
        if let Some(check) = self.check_news(view, barrier) {
            return Some(check);
        }
        let levers = Self::untried(&self.tried, survey, PropKind::Lever).filter(|_| self.lever_pulls == 0);
        let (lever, wanted) = self.levers.next(levers)?;
        self.check_next(GLANCE);
        work(lever, Some(wanted))
    }

    fn weigh_plates(&mut self, view: &View, perception: &Perception, survey: &Survey) -> Option<Errand> {
        if let Some(plate) = free_plates(view, perception, survey).find(|it| self.tried.insert(Tried::Prop(it.id))) {
            self.check_next(GLANCE);
            return Some(Errand::new(plate.tile, Deed::Stand(plate.id), self.wait()));
        }
        let here = view.at().tile();
        let plates = || survey.props_of(PropKind::Plate).filter(move |plate| !plate.is_on || plate.tile == here);
        let good_plate = self.good_plate;
        for plate in plates().filter(|plate| Some(plate.id) == good_plate).chain(plates()) {
            let is_new = |tried| !self.tried.contains(&tried);
            let throw = is_new(Tried::Throw(plate.id)).then(|| plate_weights::throw(view, survey, plate.tile));
            let lure = is_new(Tried::Lure(plate.id)).then(|| plate_weights::lure(view, survey, plate.tile));
            let (tried, errand) = match (throw.flatten(), lure.flatten()) {
                (Some(throw), _) => (Tried::Throw(plate.id), throw),
                (None, Some(lure)) => (Tried::Lure(plate.id), lure),
                (None, None) => continue,
            };
            self.tried.insert(tried);
            // With this one held down, standing on another may now do it.
            for other in plates().filter(|other| other.id != plate.id) {
                self.tried.remove(&Tried::Prop(other.id));
            }
            self.check = Some((Deed::AwaitLure, LURE_WAIT));
            return Some(errand);
        }
        None
    }

    /// Fetches what could be thrown on a plate or could be a key, and tries each key at the barrier.
    fn use_items(&mut self, view: &View, survey: &Survey, barrier: Barrier) -> Option<Errand> {
        let pockets = view.me().pockets;
        let is_key = |item: &Modifier| item.is_about_switches();
        let has_key = |slot: &usize| pockets[*slot].is_some_and(|item| is_key(view.tuning().item(item)));
        if let Some(slot) = (0..pockets.len()).filter(has_key).find(|&slot| self.tried.insert(Tried::Item(slot))) {
            return Some(Errand::new(barrier.front, Deed::Use { slot, target: barrier.tile }, self.wait()));
        }
        let has_plate = survey.props_of(PropKind::Plate).any(|plate| !plate.is_on);
        let is_useful = |item| is_key(item) || has_plate && plate_weights::range_of(item).is_some();
        let items = view
            .items(survey::RADIUS)
            .filter(|&(tile, item)| survey.reaches(tile) && is_useful(view.tuning().item(item)));
        let mut tiles = items.map(|(tile, _)| tile).filter(|_| pockets.contains(&None));
        let tile = tiles.find(|&tile| self.tried.insert(Tried::Fetch(tile)))?;
        self.tried.retain(|tried| !matches!(tried, Tried::Item(_)));
        Some(Errand::new(tile, Deed::Watch, GLANCE))
    }

    /// Every other round it also closes its lantern.
    fn look_away(&mut self, survey: &Survey, barrier: Barrier) -> Option<Errand> {
        if !self.tried.insert(Tried::LookingAway) {
            return None;
        }
        let spot = survey.tiles().min_by_key(|tile| OUT_OF_GLOW.saturating_sub(tile.steps_to(barrier.tile)))?;
        self.check_next(self.wait());
        Some(Errand::new(spot, Deed::LookAway { is_dark: self.round % 2 == 1 }, self.wait()))
    }

    fn search(&mut self, view: &View, survey: &Survey, barrier: Barrier) -> Option<Errand> {
        if let Some(spot) = self.exploration.unknown(view, survey).or_else(|| self.exploration.stale(view, survey)) {
            return Some(Errand::new(spot, Deed::Explore, Ticks(0)));
        }
        if let Some(pull) = self.next_lever_setting(survey) {
            self.check_next(GLANCE);
            return Some(pull);
        }
        self.has_news = view.now() > self.checked_at + CHECK_EVERY;
        let spot = self.exploration.untrodden(view, survey)?;
        self.check_news(view, barrier).or(Some(Errand::new(spot, Deed::Visit, Ticks(0))))
    }

    /// Goes through the settings in Gray code, where each differs from the last by one pull.
    fn next_lever_setting(&mut self, survey: &Survey) -> Option<Errand> {
        let levers = survey.props_of(PropKind::Lever).filter(|lever| lever.spot.is_some());
        let by_id: BTreeSet<usize> = levers.take(MAX_LEVERS).map(|lever| lever.id).collect();
        let id = by_id.iter().nth((self.lever_pulls + 1).trailing_zeros() as usize)?;
        self.lever_pulls += 1;
        work(survey.props.iter().copied().find(|prop| prop.id == *id)?, None)
    }
}

fn work(prop: SeenProp, wanted: Option<bool>) -> Option<Errand> {
    Some(Errand::new(prop.spot?, Deed::Work { prop: prop.id, wanted }, GLANCE))
}

/// The plates that the bot can walk to, and that nothing else holds down.
fn free_plates(view: &View, perception: &Perception, survey: &Survey) -> impl Iterator<Item = SeenProp> {
    survey.props_of(PropKind::Plate).filter(move |plate| {
        let is_taken = perception.standing_friends().any(|friend| friend.at.tile() == plate.tile);
        survey.reaches(plate.tile) && (plate.tile == view.at().tile() || !plate.is_on && !is_taken)
    })
}
