//! Joining late, going away and coming back, over a network.

use woodlands_game::protocol::SeatCommand;
use woodlands_game::server::Server;
use woodlands_session::session::{FORMAT, Payload};

use super::super::fake_network::{Guest, Network};
use super::*;

/// Its guests are named "0", "1" and so on.
fn hosted(stage: &Stage) -> Network {
    let mut network = Network::of(stage.setup(), 0);
    network.wait(1);
    network
}

impl Network {
    pub(super) fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.step(&[]));
        self
    }

    #[track_caller]
    fn until(&mut self, is_so: impl Fn(&Self) -> bool) -> u32 {
        (0..3000).find(|&tick| is_so(self.wait(tick.min(1)))).expect("it never happened")
    }

    pub(super) fn join(&mut self, name: &str) -> &mut Self {
        self.guests.push(Guest::knock(&mut self.host, name, 0));
        self.wait(1)
    }

    /// Cuts the line of the guest who came last.
    pub(super) fn cut(&mut self) -> &mut Self {
        self.guests.pop();
        self.wait(1)
    }

    fn put(&mut self, player: PlayerId, x: f64, y: f64) -> &mut Self {
        self.host.server_mut().put(player, Point::from_studs(x, y));
        self
    }

    fn player(&self, index: usize) -> PlayerFacts {
        self.host.server().world_facts().players[index]
    }

    fn view(&self, guest: usize) -> View<'_> {
        self.guests[guest].client.as_ref().unwrap().view()
    }
}

#[test]
fn a_newcomer_joins_beside_a_friend_and_each_learns_the_others_name() {
    let mut network = hosted(&lane("").party(1));
    network.put(ME, 101.0, 3.0).wait(1).join("a name\u{7}that is far too long");
    let newcomer = network.view(1).you();
    assert_eq!(network.view(0).hud().notice(), Some(Notice::Party(PartyEvent::Came(newcomer))));
    network.wait(1);
    assert_eq!((network.view(1).position(), network.view(1).party().name_of(ME)), ((99.0, 3.0), "0"));
    assert_eq!(network.view(0).party().name_of(newcomer), "a name\u{fffd}that is f");
    assert_eq!([ME, newcomer].map(|it| network.view(1).party().seat_of(it)), [0, 1]);
}

#[test]
fn nothing_harms_or_holds_a_newcomer_for_three_seconds() {
    let mut network = hosted(&lane("R").party(1));
    let newcomer = network.join("new").view(1).you();
    assert_eq!(network.put(newcomer, 81.0, 3.0).until(|it| it.player(1).snared), 90);

    let mut network = hosted(&lane_with_lethal_bush("").party(1));
    let newcomer = network.put(ME, 21.0, 5.0).wait(60).join("new").view(1).you();
    network.put(newcomer, 21.0, 5.0).wait(60);
    assert_eq!((network.player(0).health, network.player(1).health), (0, 100));
}

#[test]
fn a_player_who_is_away_is_out_of_the_woods_and_comes_back_beside_a_friend_with_all_they_had() {
    let mut network = hosted(&lane("F=!").party(2));
    network.put(FRIEND, 85.0, 3.0).until(|it| it.player(1).drag.is_some());
    let pockets = network.view(1).me().pockets;
    let health = network.cut().player(1).health;
    assert_eq!(network.view(0).hud().notice(), Some(Notice::Party(PartyEvent::Left(FRIEND))));
    network.put(ME, 201.0, 3.0).wait(300);
    assert_eq!((network.view(0).party().friend(FRIEND).unwrap().status, network.view(0).dread()), (Status::Away, 0.0));
    let back = network.join("1").view(1);
    assert_eq!((back.you(), back.status(), back.position()), (FRIEND, Status::Standing, (199.0, 3.0)));
    assert_eq!((back.me().pockets, back.health(), back.is_held()), (pockets, health.into(), false));
    assert!(pockets[0].is_some() && network.player(1).is_shielded);
    assert_eq!(network.until(|it| !it.player(1).is_shielded), 90);
}

#[test]
fn a_player_who_was_downed_comes_back_downed_with_the_time_that_they_had_left() {
    let mut network = hosted(&lane_with_lethal_bush("").party(2));
    network.put(FRIEND, 21.0, 5.0).until(|it| it.player(1).health == 0);
    network.wait(299).cut().put(ME, 101.0, 3.0).wait(1000).join("1");
    assert_eq!((network.view(1).status(), network.view(1).position()), (Status::Downed, (99.0, 3.0)));
    assert_eq!(network.until(|it| it.view(1).status() == Status::Lost), 600);
}

#[test]
fn a_game_with_everyone_away_waits() {
    let mut network = hosted(&lane("").party(2));
    assert_eq!(network.put(ME, 101.0, 3.0).cut().cut().wait(1000).host.outcome(), None);
    assert_eq!(network.join("new").view(0).position(), (101.0, 3.0));
}

#[test]
fn a_game_with_nobody_standing_waits_thirty_seconds_for_a_player_who_has_just_gone_away() {
    let mut network = hosted(&lane("").party(2));
    assert_eq!(network.cut().put(ME, 237.0, 3.0).until(|it| it.host.outcome().is_some()), 900);
    let statuses: Vec<_> = network.view(0).party().player_summaries().iter().map(|summary| summary.status).collect();
    assert_eq!((network.host.outcome(), &statuses[..]), (Some(Outcome::Escaped), &[Status::Escaped, Status::Away][..]));
}

/// What a party and its host might say in one tick.
pub(super) fn busy_tick_messages(
    server: &Server,
    scripts: &[woodlands_host::sim::Script],
    dice: &mut woodlands_core::grid::Dice,
) -> Vec<(PlayerId, Command)> {
    let mut commands = Vec::new();
    for (player, script) in server.players().into_iter().zip(scripts) {
        let rare = match dice.below(400) {
            0 => Some(Command::Seat(SeatCommand::Away)),
            1..8 => Some(Command::Seat(SeatCommand::Back)),
            8..10 => Some(Command::Seat(SeatCommand::RoundTrip(Ticks(dice.below(20) as u32)))),
            10..20 => Some(Command::Seat(SeatCommand::Late)),
            20 => Some(Command::Seat(SeatCommand::Named(dice.below(99).to_string()))),
            21..30 => Some(Command::Say("over here".to_owned())),
            30..40 => Some(Command::Act(Point)),
            40..50 => Some(Command::Act(Give(dice.below(3)))),
            50..80 => Some(Command::Act(Interact)),
            _ => None,
        };
        let acts = script.actions_at(server.ticks()).map(Command::Act);
        commands.extend(rare.into_iter().chain(acts).map(|command| (player, command)));
    }
    commands
}

#[test]
fn a_partys_game_goes_on_exactly_from_a_snapshot_at_any_tick() {
    let mut tidings = Vec::new();
    for seed in 1..9 {
        let mut setup = random_setup(seed, 3);
        let scripts = [0, 1, 2, 3].map(|it| random_games::script(seed, it, 900));
        let tuning = Arc::make_mut(&mut setup.tuning);
        tuning.set("player.health", 20_u16);
        tuning.set("together.downed", Ticks(100));
        tuning.set("together.raise", Ticks(10));
        let mut server = Server::new(&setup);
        let mut dice = woodlands_core::grid::Dice::new(seed, "hubbub", 0);
        let mut copy = Server::new(&setup);
        while server.ticks() < Ticks(900) && server.outcome().is_none() {
            if server.ticks() == Ticks(100) {
                assert_eq!(server.add_player(), copy.add_player());
            }
            if dice.chance(10) {
                let stored = server.snapshot().to_cbor().unwrap();
                assert!(stored == copy.snapshot().to_cbor().unwrap(), "seed {seed}, tick {}", server.ticks().0);
                copy = Server::restore(&setup, Payload::from_cbor(&stored, FORMAT).unwrap()).unwrap();
            }
            let commands = busy_tick_messages(&server, &scripts, &mut dice);
            for (news, again) in server.step(&commands).into_iter().zip(copy.step(&commands)) {
                assert_eq!((news.body, &news.events), (again.body, &again.events), "seed {seed}");
                let befell = news
                    .events
                    .iter()
                    .filter_map(|it| if let SyncEvent::PartyEvent(it) = it { Some(it) } else { None });
                tidings.extend(befell.map(|it| format!("{it:?}")));
            }
        }
    }
    for kind in ["Came", "Left", "Fell", "Lost", "Raised", "Freed"] {
        assert!(tidings.iter().any(|it| it.starts_with(kind)), "no game had {kind}");
    }
}
