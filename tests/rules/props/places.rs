//! The night's twelve places, each walked from the trail and back: alone, and with a friend who waits by the signpost.

use woodlands_core::common::{Effect, Rule};
use woodlands_core::generate;
use woodlands_core::grid::{Direction, PathSearch, step_cost};
use woodlands_core::level::Prop;

use super::*;

/// A game in one place. Its methods name props without the place's key.
struct Visit {
    game: Game,
    key: &'static str,
    props: Vec<Prop>,
    road: Tile,
    worst_dread: f64,
}

/// Plays a place alone and in a party, reads its page, and checks that the player gets back to the trail.
fn visit(key: &'static str, play: impl Fn(&mut Visit)) {
    for players in [1, 2] {
        let mut visit = Visit::new(key, players, (key == "ferry").then_some("knife"));
        play(&mut visit);
        visit.leave();
        assert!(visit.is_on("page") && visit.game.me().health > 0 && visit.game.sim.outcome().is_none(), "{key}");
        assert!(visit.game.heard.iter().any(|(_, event)| matches!(event, SyncEvent::Sounded { .. })), "{key}");
        // Only the well's price is the Watcher.
        assert_eq!(visit.worst_dread >= 1.0, key == "well", "{key}: {}", visit.worst_dread);
    }
}

impl Visit {
    /// `gift` is an item that each player starts with.
    fn new(key: &'static str, players: usize, gift: Option<&str>) -> Self {
        let mut plan = generate::test_levels::place_alone(key);
        plan.rules.extend(gift.map(|item| Rule {
            then: vec![Effect::Give(item.into())],
            once: true,
            ..Rule::default()
        }));
        let level = Level::from_plan(plan).unwrap();
        let corner = level.layouts()[0].map.regions[1].bounds.corner;
        let props = level.plan().chunks[1].props.iter().map(|prop| prop.shifted(corner)).collect();
        let setup = Setup { players, together: players > 1, ..Setup::new(&level, 1) };
        let game = Game { sim: simulation_with_history(setup), audit: Audit::default(), heard: Vec::new() };
        let mut visit = Self { game, key, props, road: Tile::default(), worst_dread: 0.0 };
        visit.road = visit.tile("signpost").offset(-2, 2);
        let (x, y) = visit.road.centre().to_studs();
        for player in 0..players {
            visit.game.wait(1).put_player(player, x, y);
        }
        visit.wait(3);
        visit
    }

    /// The middle of a prop.
    fn tile(&self, name: &str) -> Tile {
        let name = format!("{} {name}", self.key);
        let (from, to) = self.props.iter().find(|prop| prop.name() == name).unwrap().corners();
        Tile::new(from.col.midpoint(to.col), from.row.midpoint(to.row))
    }

    fn is_on(&self, name: &str) -> bool {
        self.game.is_on(&format!("{} {name}", self.key))
    }

    fn act(&mut self, actions: &[Action]) -> &mut Self {
        self.worst_dread = self.worst_dread.max(self.game.act(actions).view().dread());
        self
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).fold(self, |visit, _| visit.act(&[]))
    }

    #[track_caller]
    fn until_on(&mut self, name: &str) -> &mut Self {
        assert!((0..450).any(|_| self.wait(1).is_on(name)), "{name} stays off");
        self
    }

    /// Walks by the shortest way over the ground as last seen. A question stops the walk.
    #[track_caller]
    fn walk_to(&mut self, goal: Tile) -> &mut Self {
        for _ in 0..200 {
            let view = self.game.view();
            let here = view.at().tile();
            if here == goal || view.story().question.is_some() {
                return self.act(&[Stop]).wait(3);
            }
            let terrain = &view.map().terrain;
            let mut search = PathSearch::new(terrain.bounds(), here).aimed_at(goal);
            let found = search.find(|from, to| step_cost(from, to, |it| terrain.is_walkable(it)), |it| it == goal);
            let way = found.and_then(|_| Direction::nearest(search.path_to(goal)[1].centre() - view.at()));
            self.act(&[way.map_or(Stop, Move)]).wait(1);
        }
        panic!("{}: stuck at {:?} on the way to {goal:?}", self.key, self.game.me().at.tile());
    }

    #[track_caller]
    fn go(&mut self, name: &str) -> &mut Self {
        self.walk_to(self.tile(name))
    }

    #[track_caller]
    fn leave(&mut self) -> &mut Self {
        self.walk_to(self.road)
    }

    #[track_caller]
    fn work(&mut self, name: &str) -> &mut Self {
        self.go(name).act(&[Interact]).wait(3)
    }

    #[track_caller]
    fn answer(&mut self, answer: usize) -> &mut Self {
        assert!(self.game.view().story().question.is_some());
        self.act(&[Answer(answer)]).wait(5)
    }

    /// Checks what has been won or paid since the start. The lantern burns up to 12 oil in a visit.
    #[track_caller]
    fn has(&mut self, health: u16, oil: f64, items: usize) -> &mut Self {
        let me = self.game.me();
        assert_eq!((me.health, self.game.carried()), (health, items));
        assert!((oil - 12.0..=oil).contains(&me.oil.unwrap()), "{:?}", me.oil);
        self
    }
}

#[test]
fn the_charcoal_burners_fire_holds_his_flowers_until_it_is_drained_for_oil() {
    visit("hut", |visit| {
        visit.work("page").wait(45);
        assert!(visit.game.all(FlowerTrap).iter().all(|flower| flower.state == Idle));
        visit.work("tap").has(100, 145.0, 0).act(&[Look(N)]).until_on("dark window");
        assert!(!visit.is_on("fire"));
        visit.act(&[Look(S)]).wait(3);
        assert_eq!(visit.game.state(FlowerTrap), Arming);
        visit.act(&[Look(N)]);
    });
}

#[test]
fn the_mill_floods_on_whoever_walks_to_both_its_ends_and_then_lets_them_out() {
    visit("mill", |visit| {
        visit.work("sluice").go("race").work("page").go("store").has(100, 100.0, 3).wait(75);
        assert!(!visit.is_on("race"));
        visit.has(100, 80.0, 3).until_on("race").act(&[Look(S)]);
    });
    visit("mill", |visit| {
        visit.work("sluice").go("race").work("page").go("sluice").wait(120).has(100, 100.0, 0);
    });
}

#[test]
fn three_lamps_in_the_chapel_cost_thirty_oil_and_earn_a_boon() {
    visit("chapel", |visit| {
        visit.work("page").work("west lamp").work("north lamp");
        assert!(visit.is_on("west mourner") && visit.game.view().me().boons.is_empty());
        visit.work("east lamp").wait(3).has(100, 70.0, 0);
        assert_eq!(visit.game.view().me().boons.len(), 1);
    });
}

#[test]
fn the_hedge_shuts_behind_whoever_looks_away_and_opens_again() {
    visit("hedge", |visit| {
        let inside = visit.tile("door").offset(0, -2);
        visit.walk_to(inside).act(&[Look(E)]).walk_to(inside.offset(-4, 0)).until_on("west gap");
        assert!(visit.is_on("door") && !visit.act(&[Look(NW)]).wait(3).is_on("door"));
        visit.walk_to(inside.offset(-7, 0)).work("page").go("heart").has(100, 100.0, 1);
        visit.act(&[Look(N)]).until_on("east gap").act(&[Look(SE)]).wait(3);
        visit.go("east gap").walk_to(inside.offset(4, 0)).act(&[Look(E)]).until_on("door").act(&[Look(SW)]).wait(3);
    });
}

#[test]
fn whoever_stays_in_the_hedge_may_force_it_for_fifteen_health() {
    let mut visit = Visit::new("hedge", 1, None);
    visit.walk_to(visit.tile("door").offset(-6, -2)).wait(360).answer(0).until_on("door").has(85, 100.0, 0);
}

#[test]
fn the_well_answers_with_oil_and_wakes_the_watcher() {
    visit("well", |visit| {
        visit.work("page").go("mouth").answer(1).has(100, 150.0, 0);
        assert!(visit.game.find(Watcher).is_some());
    });
    let mut visit = Visit::new("well", 1, None);
    visit.go("mouth").answer(2).has(100, 100.0, 0);
    assert!(visit.worst_dread < 0.2);
}

#[test]
fn five_still_seconds_in_the_dark_by_the_swing_bring_out_a_true_quirkymal() {
    visit("swing", |visit| {
        visit.work("page").go("seat").wait(30);
        assert!(visit.game.find(LostQuirkymal).is_none());
        visit.act(&[Shutter(true)]).until_on("small one").act(&[Shutter(false)]);
        visit.walk_to(visit.tile("seat").offset(2, 0)).act(&[Interact]).wait(65);
        assert_eq!(visit.game.state(LostQuirkymal), Following);
    });
}

#[test]
fn the_scarecrow_hurts_only_a_thief_who_turns_their_back() {
    visit("field", |visit| {
        visit.work("page").go("middle").act(&[Look(N)]).go("pole").answer(0);
        visit.leave().has(100, 130.0, 1);
    });
    let mut visit = Visit::new("field", 1, None);
    visit.go("pole").answer(0).leave();
    assert!(visit.game.me().health < 100);
}

#[test]
fn the_ferry_crosses_only_unwatched_and_brings_oil_for_an_item() {
    visit("ferry", |visit| {
        visit.work("page").act(&[Look(N)]).go("jetty").answer(0).wait(90).has(100, 100.0, 0);
        assert!(visit.is_on("boat"));
        visit.act(&[Look(S)]).until_on("far boat").until_on("back").wait(3).has(100, 130.0, 0);
    });
}

#[test]
fn a_sleep_in_the_open_grave_burns_oil_and_adds_a_grave() {
    visit("grave", |visit| {
        visit.walk_to(visit.tile("edge").offset(3, 2)).work("page").go("edge").answer(0).has(100, 75.0, 0);
        assert!(visit.is_on("eighth"));
    });
}

#[test]
fn the_stone_that_is_heard_to_breathe_pays_and_another_burns() {
    visit("stones", |visit| {
        visit.work("page").wait(65);
        let heard = visit.game.view().story().sounds.last().unwrap().at.tile();
        let (alive, dead): (Vec<_>, Vec<_>) = ["west", "north", "east"].iter().partition(|it| visit.tile(it) == heard);
        visit.go(dead[0]).has(85, 100.0, 0).go("page").go(alive[0]).has(85, 125.0, 1);
    });
}

#[test]
fn the_lamp_on_the_old_road_takes_oil_and_keeps_dread_off() {
    visit("old road", |visit| {
        visit.work("page").work("wick").until_on("keeper").has(100, 75.0, 0).wait(60);
        assert!(visit.game.view().dread() < 0.01);
    });
}

#[test]
fn footprints_that_show_in_the_dark_lead_round_the_bog() {
    visit("mire", |visit| {
        assert!(!visit.go("step 1").is_on("step 2"));
        visit.act(&[Shutter(true)]).wait(3);
        let steps: Vec<String> = (2..=8).map(|step| format!("step {step}")).collect();
        for step in &steps {
            assert!(visit.go(step).is_on(step));
        }
        visit.act(&[Shutter(false)]).work("page").has(100, 145.0, 0);
        visit.leave();
        assert!(visit.game.me().health < 100);
    });
}
