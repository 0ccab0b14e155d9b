//! Messages that decode but are invalid. Neither end may panic, or let control characters through.

use ciborium::Value;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde::Serialize;
use serde::de::DeserializeOwned;
use woodlands_core::grid::Dice;
use woodlands_game::client::Animator;
use woodlands_game::protocol::{Applied, Bye, Connection, Packet, SeatCommand, ToClient, Welcome};
use woodlands_game::server::Server;
use woodlands_output::render::GameFrame;
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::raster::RasterRenderer;
use woodlands_output::render::theme::{Display, Theme};
use woodlands_party::profile::{Picture, Settings};

use super::join_and_leave::busy_tick_messages;
use super::*;

const ESCAPES: &str = "\u{1b}]0;owned\u{7}\u{9b}2J\r\n\u{202e}";

fn leaves<'a>(value: &'a mut Value, all: &mut Vec<&'a mut Value>, dice: &mut Dice) {
    match value {
        Value::Map(fields) => fields.iter_mut().for_each(|(_, field)| leaves(field, all, dice)),
        // Now and then a list is changed as a whole.
        Value::Array(entries) if !entries.is_empty() && dice.chance(80) => {
            let Value::Array(entries) = value else { return };
            // A long list must not attract all the changes.
            let first = dice.below(entries.len().saturating_sub(5).max(1));
            entries.iter_mut().skip(first).take(6).for_each(|entry| leaves(entry, all, dice));
        }
        _ => all.push(value),
    }
}

fn garble(leaf: &mut Value, dice: &mut Dice) {
    let extremes =
        [0, 1, -1, 255, 65_535, -32_768, 32_767, i32::MAX.into(), i32::MIN.into(), u32::MAX.into(), i64::MAX, i64::MIN];
    match leaf {
        Value::Integer(_) if dice.chance(25) => *leaf = (1_i64 << dice.below(48)).into(),
        Value::Integer(_) | Value::Null => *leaf = extremes[dice.below(extremes.len())].into(),
        Value::Bool(it) => *it = !*it,
        Value::Text(text) => {
            let words = [ESCAPES, "", "Stalker", "Flower", "Spent", "Attacking", "Downed", "Lost", "Escaped", "Away"];
            *text = words[dice.below(words.len())].repeat(if dice.chance(10) { 99 } else { 1 });
        }
        Value::Array(entries) => match dice.below(3) {
            0 => entries.clear(),
            1 => entries.reverse(),
            _ => entries.extend(entries.clone()),
        },
        _ => {}
    }
}

/// The message with something in it changed, so that it still decodes.
fn garbled<T: Serialize + DeserializeOwned>(message: &T, dice: &mut Dice) -> T {
    let whole = Value::serialized(message).unwrap();
    let attempt = |_| {
        let mut value = whole.clone();
        let mut all = Vec::new();
        let mut bytes = Vec::new();
        leaves(&mut value, &mut all, dice);
        let index = dice.below(all.len());
        garble(all[index], dice);
        ciborium::into_writer(&value, &mut bytes).unwrap();
        woodlands_core::parse::decode_cbor(&bytes, 1 << 24).ok()
    };
    (0..1000).find_map(attempt).unwrap()
}

/// The tick at which a guest is welcomed.
const MIDDLE: usize = 200;

/// A welcome in the middle of a busy game, and all of that game's packets.
fn conversation(seed: u64) -> (Welcome, Vec<Packet>) {
    let mut setup = random_setup(seed, 3);
    let scripts = [0, 1, 2].map(|it| random_games::script(seed, it, 400));
    Arc::make_mut(&mut setup.tuning).set("player.health", 30_u16);
    let mut server = Server::new(&setup);
    let mut dice = Dice::new(seed, "hubbub", 0);
    let mut client = Client::new(server.scenario().welcome(ME));
    let packets: Vec<_> = (0..400)
        .map(|tick| {
            let news = server.step(&busy_tick_messages(&server, &scripts, &mut dice)).swap_remove(0);
            Packet {
                tick: Ticks(tick),
                applied: Some(Applied { sequence: 0, queued: 0, body: news.body }),
                events: news.events,
            }
        })
        .collect();
    packets[..MIDDLE].iter().for_each(|packet| client.receive(packet));
    (Welcome { scenario: Arc::clone(server.scenario()), knowledge: client.knowledge() }, packets)
}

/// Does with a client all that a guest's screen does.
fn show(client: &mut Client, dice: &mut Dice) {
    let mut animator = Animator::default();
    let screen = Rect::new(0, 0, 60, 20);
    animator.settle(client);
    animator.predict(client, &[Move(E), Sprint(true), Jump, Interact]);
    animator.frame(client, Ticks::ONE.duration());
    client.act(Struggle);
    let view = animator.view(client);
    std::hint::black_box((
        view.hearing().cues().count(),
        view.interaction(),
        view.refuge(),
        view.party().helping(),
        view.party().helped_by(),
    ));
    let picture = if dice.chance(25) { Picture::Pixels } else { Picture::Glyphs };
    let settings = Settings { picture: Some(picture), ..Settings::default() };
    let mut frame = Buffer::empty(screen);
    let theme = Theme::new(Display::BEST, &settings);
    let keys = settings.bindings();
    let mut pixel_renderer = RasterRenderer::default();
    GameFrame::new(client, &animator).draw(&mut Canvas::new(&mut frame, theme, &keys, &mut pixel_renderer), screen);
    let names = view
        .party()
        .friends()
        .map(|it| view.party().name_of(it.id))
        .chain(view.party().player_summaries().iter().map(|it| &*it.name));
    let modifiers =
        view.tuning().content.items.iter().chain(&view.tuning().content.boons).flat_map(|it| [&*it.name, &*it.about]);
    let texts =
        names.chain(modifiers).chain(view.party().chat().iter().map(|it| &*it.text)).chain(view.lines_to_read());
    for text in texts.chain([view.hud().level_name()]).chain(frame.content.iter().map(ratatui::buffer::Cell::symbol)) {
        assert_eq!(woodlands_core::parse::printable(text), text);
    }
}

/// Greets a client with these messages. It is an error if one was refused.
fn hear(welcome: Welcome, packets: impl IntoIterator<Item = Packet>, dice: &mut Dice) -> Result<(), Bye> {
    let (host, line) = Connection::pair();
    host.send(ToClient::Welcome(Box::new(welcome)));
    let mut client = Client::poll_welcome(&line)?.unwrap();
    for packet in packets {
        client.send_input(&line);
        host.send(ToClient::Packet(packet));
        client.poll_packet(&line)?;
    }
    show(&mut client, dice);
    Ok(())
}

#[test]
fn a_garbled_welcome_is_refused_or_harmless() {
    let mut verdicts = Vec::new();
    for seed in 0..6 {
        let (welcome, packets) = conversation(seed);
        let mut dice = Dice::new(seed, "welcome", 0);
        assert_eq!(hear(welcome.clone(), packets[MIDDLE..].to_vec(), &mut dice), Ok(()));
        for round in 0..100 {
            let changed = if round % 2 == 0 {
                Welcome { knowledge: garbled(&welcome.knowledge, &mut dice), ..welcome.clone() }
            } else {
                Welcome { scenario: garbled(&welcome.scenario, &mut dice), ..welcome.clone() }
            };
            verdicts.push(hear(changed, packets[MIDDLE..][..round % 3].to_vec(), &mut dice));
        }
    }
    assert!(verdicts.contains(&Ok(())) && verdicts.contains(&Err(Bye::Garbled)));
}

#[test]
fn a_garbled_packet_is_refused_or_harmless() {
    let mut verdicts = Vec::new();
    for seed in 0..6 {
        let (welcome, packets) = conversation(seed);
        let mut dice = Dice::new(seed, "packets", 0);
        // One of each kind of event, so that the rare ones are garbled as often as the common.
        let mut kinds: Vec<&SyncEvent> = Vec::new();
        for event in packets.iter().flat_map(|packet| &packet.events) {
            if kinds.iter().all(|it| std::mem::discriminant(*it) != std::mem::discriminant(event)) {
                kinds.push(event);
            }
        }
        for _ in 0..100 {
            let events = (0..3).map(|_| kinds[dice.below(kinds.len())].clone()).collect();
            let changed = garbled(&Packet { events, ..packets[MIDDLE].clone() }, &mut dice);
            verdicts.push(hear(welcome.clone(), [changed], &mut dice));
        }
    }
    assert!(verdicts.contains(&Ok(())) && verdicts.contains(&Err(Bye::Garbled)));
}

#[test]
fn a_welcome_is_refused_for_each_kind_of_nonsense() {
    let changes: [fn(&mut Welcome); 8] = [
        |it| it.knowledge.state.memory.resting.push(Point::from_studs(0.0, -1e9)),
        |it| it.knowledge.state.replica.creatures.reverse(),
        |it| it.knowledge.state.party.friends.reverse(),
        |it| it.knowledge.state.replica.me.at = Point::from_studs(1e9, 0.0),
        |it| it.knowledge.state.party.friends[0].name = ESCAPES.to_owned(),
        |it| Arc::make_mut(&mut Arc::make_mut(&mut it.scenario).legs[0].map).name = ESCAPES.to_owned(),
        |it| Arc::make_mut(&mut Arc::make_mut(&mut it.scenario).legs[0].map).regions[0].bounds.width = u32::MAX,
        |it| {
            Arc::make_mut(&mut Arc::make_mut(&mut it.scenario).tuning)
                .set("player.reach", woodlands_core::grid::Studs::whole(9000));
        },
    ];
    let welcome = conversation(1).0;
    for (index, change) in changes.into_iter().enumerate() {
        let mut nonsense = welcome.clone();
        change(&mut nonsense);
        assert_eq!(hear(nonsense, [], &mut Dice::new(0, "", 0)), Err(Bye::Garbled), "change {index}");
    }
}

#[test]
fn a_light_of_absurd_reach_is_drawn_like_any_long_one() {
    let (welcome, packets) = conversation(1);
    let reach = woodlands_core::grid::Studs::whole(4_000_000_000);
    let me = &welcome.knowledge.state.replica.me;
    let events =
        vec![SyncEvent::StatsChanged(Box::new(woodlands_core::common::Stats { reach, halo: reach, ..me.stats }))];
    assert_eq!(hear(welcome, [Packet { events, ..packets[MIDDLE].clone() }], &mut Dice::new(0, "", 0)), Ok(()));
}

#[test]
fn a_host_cannot_fill_a_guests_memory() {
    let (welcome, packets) = conversation(1);
    let flood = Packet { events: vec![SyncEvent::Saved; 10_000], ..packets[MIDDLE].clone() };
    assert_eq!(hear(welcome, std::iter::repeat_n(flood, 60), &mut Dice::new(0, "", 0)), Err(Bye::Garbled));
}

#[test]
fn no_command_harms_the_server() {
    let numbers = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, f64::MIN, -0.0, 1e-320, 3.0];
    for seed in 0..6 {
        let setup = random_setup(seed, 3);
        let scripts = [0, 1, 2].map(|it| random_games::script(seed, it, 400));
        let mut server = Server::new(&setup);
        let mut dice = Dice::new(seed, "commands", 0);
        for _ in 0..400 {
            let mut commands = busy_tick_messages(&server, &scripts, &mut dice);
            let slot = usize::MAX >> dice.below(64);
            let wild = match dice.below(8) {
                0 | 1 => Command::Act(LookAt(numbers[dice.below(8)], numbers[dice.below(8)])),
                2 => Command::Act([Use(slot), Choose(slot), Give(slot)][dice.below(3)]),
                3 => Command::Sees((0..2000).map(|it: u32| NetworkId(it.wrapping_mul(slot as u32))).collect()),
                4 => Command::Say(ESCAPES.repeat(500)),
                5 => Command::Seat(SeatCommand::Named(ESCAPES.repeat(500))),
                6 => Command::Seat(SeatCommand::RoundTrip(Ticks(u32::MAX))),
                _ => Command::Act(Point),
            };
            commands.push((PlayerId([0, 1, 2, 3, u32::MAX][dice.below(5)]), wild));
            let tick = server.ticks();
            for news in server.step(&commands) {
                let applied = Some(Applied { sequence: 0, queued: 0, body: news.body });
                assert!(
                    Packet { tick, applied, events: news.events }.is_valid(
                        server.scenario(),
                        &woodlands_game::protocol::LegProgress::default(),
                        tick
                    ),
                    "seed {seed}"
                );
            }
        }
        let snapshot = server.snapshot();
        let names = server.players().into_iter().filter_map(|it| server.name_of(it));
        assert!(snapshot.players.iter().all(|it| it.reported.len() <= snapshot.next_id.0 as usize), "seed {seed}");
        assert!(names.into_iter().all(|name| name.chars().count() <= 16 && !name.contains('\u{1b}')), "seed {seed}");
    }
}
