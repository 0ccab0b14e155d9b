//! Random props and rules, played at random: nothing panics or hangs, the audit holds, and every session comes back.

use std::time::Duration;

use woodlands_core::grid::{Dice, Direction};
use woodlands_game::server::{Server, WorldSnapshot};
use woodlands_host::host::VerifyResult;
use woodlands_host::sim::Lag;
use woodlands_host::sim::Script;
use woodlands_session::session::{FORMAT, Payload, Session, SessionFolder};

use super::*;

const TICKS: u32 = 520;
const PROPS: usize = 14;
const ENEMIES: usize = 6;

/// The number of seeds. `WOODLANDS_SEEDS` asks for a longer search.
fn seeds() -> u64 {
    std::env::var("WOODLANDS_SEEDS").ok().and_then(|count| count.parse().ok()).unwrap_or(12)
}

struct Author(Dice);

impl Author {
    fn pick(&mut self, from: &[&str]) -> String {
        (*self.0.pick(from).unwrap()).to_owned()
    }

    /// Any name of either leg, or one that nothing has.
    fn name(&mut self) -> String {
        let leg = self.0.below(3) / 2;
        match self.0.below(10) {
            0 | 1 => self.pick(&[r#""a""#, r#""b""#, r#""c""#, r#""nothing""#]),
            2..=4 => format!(r#""e{leg}-{}""#, self.0.below(ENEMIES)),
            _ => format!(r#""p{leg}-{}""#, self.0.below(PROPS)),
        }
    }

    fn tile(&mut self) -> (i32, i32) {
        (self.0.between(0..=15), self.0.between(0..=6))
    }

    fn prop(&mut self, name: &str) -> String {
        let at = self.tile();
        let to = (at.0 + self.0.between(-2..=2), at.1 + self.0.between(-2..=2));
        let ground = self.pick(&["&", "T", "#", "~"]);
        let (kind, fields) = match self.0.below(9) {
            0 => ("Brazier", format!("at: {at:?}")),
            1 => ("Lever", format!("at: {at:?}")),
            2 => ("Plate", format!("at: {at:?}")),
            3 => ("Note", format!(r#"at: {at:?}, text: "x""#)),
            4 => ("Figure", format!(r#"at: {at:?}, art: "well""#)),
            5 | 6 => ("Area", format!("from: {at:?}, to: {to:?}")),
            _ => ("Gate", format!("from: {at:?}, to: {to:?}, ground: '{ground}', unseen: {}", self.0.chance(50))),
        };
        format!(r#"{kind}(name: "{name}", {fields}, on: {})"#, self.0.chance(40))
    }

    fn enemy(&mut self, name: &str) -> String {
        let kinds =
            ["FlowerTrap", "FlowerTrap", "RootSnare", "Stalker", "LostQuirkymal", "Listener", "Owl", "Moths", "Wisp"];
        let at = (self.0.between(3..=14), self.0.between(0..=6));
        format!(r#"Enemy(kind: {}, at: {at:?}, name: "{name}", absent: {})"#, self.pick(&kinds), self.0.chance(50))
    }

    fn condition(&mut self) -> String {
        if self.0.chance(25) {
            return self.pick(&[
                "Dark",
                "Lit",
                "Walking",
                "Still",
                "Hurt",
                "Wounded",
                "Howl",
                "Dragged",
                "Near(FlowerTrap, 9)",
            ]);
        }
        format!("{}({})", self.pick(&["On", "Off", "Off", "Seen", "Unseen", "In", "Used", "AllIn"]), self.name())
    }

    fn effect(&mut self) -> String {
        let name = self.name();
        match self.0.below(40) {
            0..=12 => format!("TurnOn({name})"),
            13..=22 => format!("TurnOff({name})"),
            23..=26 => format!("Send({name}, {})", self.name()),
            27 => format!(r#"Ask("?", [("x", {name}), ("y", "a")])"#),
            28 => format!(r#"Sound("bell", {name})"#),
            29 => self.pick(&[r#"Escape("x")"#, "Howl(Behind)", "Howl(Ahead)", "Bless"]),
            30..=32 => "Checkpoint".to_owned(),
            _ => self.pick(&[
                r#"Say("x")"#,
                r#"Give("stone")"#,
                "Bleed(45)",
                "Throw(9), Weigh",
                "Shine(6, 1)",
                "Wilt(9, 1)",
            ]),
        }
    }

    fn list(&mut self, count: usize, mut write: impl FnMut(&mut Self, usize) -> String) -> String {
        format!("[{}]", (0..count).map(|nth| write(self, nth)).collect::<Vec<_>>().join(", "))
    }

    fn rule(&mut self) -> String {
        let conditions = self.0.below(3);
        let when = self.list(conditions, |author, _| author.condition());
        let then = self.list(2, |author, _| author.effect());
        let finally = self.list(1, |author, _| author.effect());
        let timing = self.pick(&[
            "",
            "",
            "once: true",
            "after: 0.7",
            "after: 1.3, repeats: true",
            "rest: 1",
            "perks: [Cone(40)]",
        ]);
        format!("(when: {when}, then: {then}, finally: {finally}, {timing})")
    }

    fn chunk(&mut self, leg: usize) -> String {
        let mut rows = ["................"; 7];
        rows[2] = "..o.....T...*...";
        rows[3] = "@==============>";
        let props = self.list(PROPS, |author, nth| author.prop(&format!("p{leg}-{nth}")));
        let enemies = self.list(ENEMIES, |author, nth| author.enemy(&format!("e{leg}-{nth}")));
        let enemies = enemies.replacen('[', "[Enemy(kind: GigglingBush, at: (6, 4), lethal: true), ", 1);
        format!("Chunk(rows: {rows:?}, props: {props}, enemies: {enemies})")
    }

    /// It goes round the reader's checks of names, because a session's level does too.
    fn level(&mut self) -> Option<Level> {
        let rules = self.list(24, |author, _| author.rule());
        let legs = format!(r#"ways: ["on"], legs: [Leg(name: "on", chunks: [{}])]"#, self.chunk(1));
        let text = format!(r#"Level(chunks: [{}], {legs}, flags: ["a", "b", "c"], rules: {rules})"#, self.chunk(0));
        let (plan, _) = woodlands_core::parse::Source::new("", &text).reading().checked(|_| Vec::new()).unwrap();
        Level::from_plan(plan).ok()
    }

    fn script(&mut self) -> Script {
        let mut action = |tick| {
            let way = *self.0.pick(&[E, E, E, W, N, S, Direction::SE]).unwrap();
            let shut = Shutter(self.0.chance(30));
            let answer = Answer(self.0.below(3));
            let actions = [
                Move(way),
                Move(way),
                Look(way),
                LookAhead,
                Stop,
                Interact,
                Interact,
                Use(0),
                Jump,
                shut,
                answer,
                answer,
            ];
            (tick, *self.0.pick(&actions).unwrap())
        };
        Script::new((0..TICKS).step_by(3).map(&mut action).collect())
    }
}

fn stored(server: &Server) -> WorldSnapshot {
    WorldSnapshot::from_cbor(&server.snapshot().to_cbor().unwrap(), FORMAT).unwrap()
}

/// Odd seeds are for a party.
fn random_game(seed: u64) -> (Setup, Vec<Script>) {
    let mut author = Author(Dice::new(seed, "props", 0));
    let level = (0..100).find_map(|_| author.level()).expect("few levels are unplayable");
    let together = seed % 2 == 1;
    let setup = Setup { players: 1 + usize::from(together), together, ..Setup::new(&level, seed) };
    (setup, (0..3).map(|_| author.script()).collect())
}

#[test]
fn any_level_passes_the_audit_and_its_session_verifies_seeks_and_resumes() {
    for seed in 0..seeds() {
        let (setup, scripts) = random_game(seed);
        let home = tempfile::TempDir::new().unwrap();
        let folder = SessionFolder(home.path().to_owned());
        let is_lagged = setup.together;
        let mut game = simulation_with_history(setup);
        let (file, path) = folder.create(&game.host.info).unwrap();
        game.host.record_to(file, &path);
        if is_lagged {
            game = game.lagged(Lag::Uneven { most: Duration::from_millis(300), seed });
        }
        let mut audit = Audit::default();
        let mut played = Vec::new();
        while game.outcome().is_none() && game.ticks() < TICKS {
            step(&mut game, &scripts);
            audit.check(&game).unwrap();
            played.push(game.clients()[0].clone());
        }
        game.host.recording.finish();
        let session = Session::open(&path).unwrap();
        assert_eq!(Host::verify(&session).unwrap(), VerifyResult::Same, "seed {seed}");
        let mut replay = session.replay().unwrap();
        for client in played.iter().rev().step_by(47).filter(|client| client.view().tick() > 0) {
            replay.seek(client.view().tick()).unwrap();
            let [shown, lived] = [replay.client(), client].map(|it| (it.replica(), it.view().story(), it.view().map()));
            assert!(
                shown == lived && (is_lagged || replay.view() == client.view()),
                "seed {seed}: {}",
                client.view().tick()
            );
        }
        if game.outcome().is_none() {
            let resumed = Host::resume(&path, &folder).unwrap().host;
            assert_eq!(stored(resumed.server()), stored(game.server()), "seed {seed}");
        }
    }
}

#[test]
fn any_level_goes_on_exactly_from_a_snapshot_and_what_it_sends_is_valid() {
    let mut events_seen = std::collections::BTreeSet::new();
    for seed in 0..seeds() {
        let (setup, scripts) = random_game(seed);
        let mut server = Server::new(&setup);
        let mut copy = Server::new(&setup);
        let mut road = woodlands_game::protocol::LegProgress::default();
        for tick in (0..TICKS).map(woodlands_core::grid::Ticks) {
            if tick.0 == 99 && setup.together {
                assert_eq!(server.add_player(), copy.add_player());
            }
            if tick.0 % 7 == 1 {
                assert_eq!(stored(&copy), stored(&server), "seed {seed}, {tick:?}");
                copy = Server::restore(&setup, stored(&server)).unwrap();
            }
            let scripts = server.players().into_iter().zip(&scripts);
            let acts = scripts.flat_map(|(id, script)| script.actions_at(tick).map(move |it| (id, Command::Act(it))));
            let commands: Vec<_> = acts.collect();
            let [events, copied] = [&mut server, &mut copy]
                .map(|it| it.step(&commands).into_iter().map(|it| it.events).collect::<Vec<_>>());
            assert_eq!(events, copied, "seed {seed}, {tick:?}");
            let packet = woodlands_game::protocol::Packet { tick, applied: None, events: events[0].clone() };
            assert!(packet.is_valid(server.scenario(), &road, tick), "seed {seed}: {packet:?}");
            road = packet.road().unwrap_or(&road).clone();
            events_seen
                .extend(packet.events.iter().map(|it| format!("{it:?}").split([' ', '(']).next().unwrap().to_owned()));
            if server.outcome().is_some() {
                break;
            }
        }
    }
    for event in ["PropSeen", "Answered", "Sounded", "WentBack"] {
        assert!(events_seen.contains(event), "no game had a {event}");
    }
}
