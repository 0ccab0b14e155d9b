//! Playing over a slow connection.

use std::time::Duration;

use woodlands_core::common::{Body, JumpState};
use woodlands_core::grid::Dice;
use woodlands_game::client::Animator;
use woodlands_game::protocol::{Connection, SeatCommand};
use woodlands_host::sim::{Lag, LaggedLink};

use super::*;

pub fn lagging(stage: Stage, millis: u64) -> Game {
    let sim = simulation_with_history(stage.party(1).setup()).lagged(Lag::Steady(Duration::from_millis(millis)));
    let mut game = Game { sim, audit: Audit::default(), heard: Vec::new() };
    game.wait(30);
    game
}

/// How much longer something takes with a round trip of 150 ms, of 300 and of 600, than with none.
pub(super) fn extra_time(stage: &Stage, ticks: impl Fn(&mut Game) -> u32) -> [u32; 3] {
    let [none, some @ ..] = [0, 150, 300, 600].map(|millis| ticks(&mut lagging(stage.clone(), millis)));
    some.map(|ticks| ticks - none)
}

#[test]
fn each_window_for_a_reaction_grows_by_the_round_trip_up_to_300_ms() {
    let lunge = extra_time(&lane("F"), |game| game.put_by(FlowerTrap, 15.0).until(|game| game.me().drag.is_some()));
    let unmasking = extra_time(&lane("M"), |game| {
        game.put_by(LostQuirkymal, -2.0).wait(1).act(&[Interact]).until_state(LostQuirkymal, Revealing);
        game.until_state(LostQuirkymal, Attacking)
    });
    let howl = extra_time(&lane("").with("sweeps: [Sweep(after: 2, from: Ahead)]"), |game| {
        game.until_state(PathMonster, Warning);
        game.until_state(PathMonster, Charging)
    });
    assert_eq!([lunge, unmasking, howl], [[5, 9, 9]; 3]);
    let pursuit = extra_time(&lane("").watched(), |game| game.put(121.0, 15.0).until(|game| game.me().health == 0));
    assert_eq!(pursuit, [4, 8, 8], "it takes a tick to set off in any case");
}

#[test]
fn no_fixed_number_grows() {
    let drop = extra_time(&lane("S"), |game| game.put_by(TreeBranchSnatcher, 1.0).until(|game| game.me().health < 100));
    let giggle = extra_time(&lane("B"), |game| game.put_by(GigglingBush, 5.0).until_state(GigglingBush, Attacking));
    let control = extra_time(&lane("K"), |game| game.put_by(Stalker, -18.0).until(|game| game.me().controlled));
    assert_eq!([drop, giggle, control], [[0; 3]; 3]);
}

#[test]
fn whoever_turns_in_time_on_their_own_screen_is_in_time() {
    let is_in_time = |millis, reaction| {
        let mut game = lagging(lane("F"), millis);
        game.put_by(FlowerTrap, 8.0).until(|game| game.view().sounds().next().is_some());
        game.wait(reaction).act(&[Look(W)]).wait(60).me().health == 100
    };
    let slowest = |millis| (20..45).take_while(|&reaction| is_in_time(millis, reaction)).last().unwrap();
    assert_eq!([slowest(150), slowest(300)], [slowest(0); 2]);
}

#[test]
fn whoever_walks_under_a_snatcher_has_as_long_to_turn_back_at_any_lag() {
    let is_in_time = |millis, reaction| {
        let mut game = lagging(lane("S"), millis);
        game.put_by(TreeBranchSnatcher, -16.0).act(&[Move(E)]);
        game.until(|game| game.view().creatures().any(|it| it.state() == Charging));
        game.wait(reaction).act(&[Sprint(true), Move(W)]).wait(40).me().health == 100
    };
    let slowest = |millis| (8..20).take_while(|&reaction| is_in_time(millis, reaction)).last().unwrap();
    assert!([slowest(150), slowest(300)].iter().all(|ticks| ticks.abs_diff(slowest(0)) <= 1));
}

#[test]
fn a_sprint_still_passes_under_a_snatcher_and_a_walk_still_does_not() {
    let health = |sprint| {
        let mut game = lagging(lane("S"), 300);
        game.put_by(TreeBranchSnatcher, -16.0).act(&[Sprint(sprint), Move(E)]).wait(90).me().health
    };
    assert_eq!([health(true), health(false)], [100, 75]);
}

#[test]
fn a_clients_own_claim_of_lag_counts_for_nothing() {
    let lunge = |claim: Option<Command>| {
        let mut game = lagging(lane("F"), 0);
        if let Some(claim) = claim {
            game.forge(claim);
        }
        game.put_by(FlowerTrap, 15.0).until(|game| game.me().drag.is_some())
    };
    assert_eq!(lunge(Some(Command::Seat(SeatCommand::RoundTrip(Ticks(9))))), lunge(None));
}

/// A player's body after a tick, with its jump's time counted from the next tick.
fn as_shown(body: Body, now: Ticks) -> Body {
    let [lands_at, next_at] = [body.leap.lands_at, body.leap.next_at].map(|moment| moment - now - Ticks::ONE);
    Body { leap: JumpState { lands_at, next_at }, ..body }
}

/// Plays two clients with random lag and an uneven frame rate of zero to two frames a tick. `frame` gets a seat's
/// client, and returns its player's actions. Returns how often the host had no input.
pub fn play_with_uneven_lag(setup: Setup, millis: u64, mut frame: impl FnMut(usize, &Client) -> Vec<Action>) -> usize {
    let seed = setup.seed;
    let mut host = Host::new(setup, SessionInfo::default());
    let mut connections = [host.connect(), host.connect()];
    for connection in &connections {
        Client::greet(connection, "");
    }
    host.poll();
    let mut clients = connections.each_ref().map(|connection| Client::poll_welcome(connection).unwrap().unwrap());
    let lag = Lag::Uneven { most: Duration::from_millis(millis), seed };
    let mut lines = [0, 1].map(|seat| LaggedLink::insert_into(&mut connections[seat], PlayerId(seat as u32), lag));
    let mut dice = Dice::new(seed, "frames", 0);
    let mut late = 0;
    for _ in 0..600 {
        for (seat, (client, connection)) in clients.iter_mut().zip(&connections).enumerate() {
            for _ in 0..[0, 0, 1, 1, 1, 1, 1, 1, 1, 2][dice.below(10)] {
                while client.poll_packet(connection).unwrap().is_some() {}
                // Until its first packet, a client does not know what time it is.
                if client.applied().is_some() {
                    for action in frame(seat, client) {
                        client.act(action);
                    }
                    client.send_input(connection);
                }
            }
        }
        lines.iter_mut().for_each(LaggedLink::carry_up);
        host.tick();
        lines.iter_mut().for_each(LaggedLink::carry_down);
        late += host.last_tick().commands.iter().filter(|(_, it)| *it == Command::Seat(SeatCommand::Late)).count();
    }
    late
}

#[test]
fn with_random_delay_and_no_one_interfering_prediction_is_never_corrected() {
    let rows = [&*format!("@==========o{}>", "=".repeat(200)), ".T.o.#..*...T..o..~~..T.*..o", "..T..o...T..*..T"];
    let mut late = 0;
    let mut in_the_air = 0;
    let mut hidden = 0;
    for (seed, millis) in (0..12).zip([0, 150, 300, 600].into_iter().cycle()) {
        let scripts = [0, 1].map(|player| random_games::script(seed, player, 900));
        let mut shown = [Vec::new(), Vec::new()];
        late += play_with_uneven_lag(stage(&rows).seed(seed).party(2).setup(), millis, |seat, client| {
            let applied = client.applied().unwrap();
            let now = client.view().now();
            if let Some(index) = applied.sequence.checked_sub(1) {
                let real = as_shown(applied.body, now);
                let foreseen: Body = shown[seat][index as usize];
                // Breath and jumps pause while the host waits for input, so they agree too.
                assert_eq!(real, foreseen, "seed {seed}, input {}", applied.sequence);
                in_the_air += usize::from(real.leap.lands_at > Ticks(0));
                hidden += usize::from(client.view().is_hiding());
            }
            let actions: Vec<_> = scripts[seat].actions_at(Ticks(shown[seat].len() as u32)).collect();
            let then = now + Ticks(client.unapplied() as u32 + 1);
            shown[seat].push(as_shown(client.predict(&actions).unwrap().body, then));
            actions
        });
    }
    assert!(late > 1000 && in_the_air > 1000 && hidden > 100, "{late} late, {in_the_air} in the air, {hidden} hidden");
}

fn flower_bed(seed: u64) -> Setup {
    let rows = ["F.....F....T...F", "", "....T.....F.....", "==@=============", "", "F....F..T.....F.", "", ".......F"];
    let mut setup = stage(&rows).chunk(&["", "", "", "============================>"]).seed(seed).party(2).setup();
    Arc::make_mut(&mut setup.tuning).set("player.health", 5000_u16);
    Arc::make_mut(&mut setup.tuning).set("flower.cooldown", Ticks(20));
    setup
}

#[test]
fn with_random_delay_no_lit_flower_moves_on_any_screen() {
    let mut frozen = 0;
    let mut by_a_friend = 0;
    for (seed, millis) in (0..15).zip([0, 150, 300, 600, 1500].into_iter().cycle()) {
        let mut screens: [(Animator, Vec<(u32, Point)>); 2] = Default::default();
        let mut dice = Dice::new(seed, "glances", 0);
        play_with_uneven_lag(flower_bed(seed), millis, |seat, client| {
            let (animator, before) = &mut screens[seat];
            let way = woodlands_core::grid::Direction::ALL[dice.below(8)];
            let action = [Look(way), Look(way), Move(way), Stop].get(dice.below(24)).copied().unwrap_or(Struggle);
            animator.predict(client, &[action]);
            animator.frame(client, Ticks::ONE.duration());
            let view = animator.view(client);
            let mut drawn = Vec::new();
            for flower in view.creatures().filter(|it| it.is_seen() && view.is_in_light(it.at())) {
                let at = animator.pose(&flower, &view).at;
                let was = before.iter().find(|(id, _)| *id == flower.id());
                assert!(was.is_none_or(|&(_, was)| was == at), "seed {seed}, tick {}", view.tick());
                frozen += usize::from(was.is_some() && flower.state() == Chasing);
                by_a_friend += usize::from(!view.is_in_own_light(at));
                drawn.push((flower.id(), at));
            }
            *before = drawn;
            vec![action]
        });
    }
    assert!(frozen > 3000 && by_a_friend > 3000, "{frozen} frozen, {by_a_friend} by a friend");
}

#[test]
fn a_flower_that_was_moving_shows_once_the_host_has_the_gaze_and_one_that_was_still_shows_at_once() {
    let shows_after = |middle, state| {
        let mut game = lagging(lane(middle), 150);
        let mut animator = Animator::default();
        game.put_by(FlowerTrap, 15.0).until_state(FlowerTrap, state);
        game.wait(4);
        (0..30).find(|_| {
            animator.predict(game.client(), &[Look(W)]);
            let is_shown = animator.view(game.client()).creatures().any(|it| it.is_seen());
            assert!(is_shown || !game.sees(FlowerTrap));
            game.act(&[Look(W)]);
            is_shown
        })
    };
    assert_eq!((shows_after("F", Chasing), shows_after("f", Idle)), (Some(6), Some(0)));
}

#[test]
fn a_player_who_is_downed_is_predicted_to_turn_and_not_to_walk() {
    let mut game = lane_with_lethal_bush("").party(2).start();
    let body = game.knock_down(0, 41.0).wait(1).client().predict(&[Move(E), Look(N), Jump]).unwrap().body;
    assert_eq!((body.at, body.gaze.direction(), body.leap.lands_at), (game.me().at, N, Ticks(0)));
}

#[test]
fn a_client_whose_host_has_stopped_answering_predicts_two_seconds_and_no_more() {
    let mut client = lane("").party(1).start().client().clone();
    let (_host, line) = Connection::pair();
    client.act(Move(E));
    (0..400).for_each(|_| client.send_input(&line));
    assert_eq!((client.unapplied(), client.catch_up().unwrap().body.at.to_studs()), (60, (21.0, 3.0)));
}
