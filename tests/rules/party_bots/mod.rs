//! Tests of bots in a party, and over a slow connection. Every tick is audited.

mod audit;
mod formation;
mod lag;
mod rescue;

use woodlands_core::common::{EnemyKind, EnemyState};
use woodlands_core::grid::{Direction::*, Point};
use woodlands_core::level::Level;
use woodlands_game::bots::BotName;
use woodlands_game::client::View;
use woodlands_game::protocol::{Action, Action::*, Outcome, PlayerId, Status};
use woodlands_game::server::{EnemyFacts, PlayerFacts, Setup};
use woodlands_host::sim::{Audit, BotTeam, Simulation};

/// The seat whose keys the test presses. `careful` has all the others.
const PERSON: PlayerId = PlayerId::FIRST;
const BOT: PlayerId = PlayerId(1);

/// A straight trail at y = 11 with open grass on both sides. `things` are glyphs, each with its column and row.
fn open_level(things: &[(char, usize, usize)], fields: &str) -> Level {
    let mut rows = vec![vec!['.'; 80]; 11];
    rows[5].fill('=');
    for &(glyph, col, row) in [('@', 0, 5), ('>', 79, 5)].iter().chain(things) {
        rows[row][col] = glyph;
    }
    let rows: Vec<String> = rows.into_iter().map(String::from_iter).collect();
    Level::from_ron(&format!("Level(chunks: [Chunk(rows: {rows:?})], watcher: false, {fields})")).unwrap()
}

struct PartyTest {
    game: Simulation,
    bot_team: BotTeam,
    audit: Audit,
}

impl PartyTest {
    /// A person and a bot.
    fn of_two(level: &Level) -> Self {
        Self::new(level, 2, 1)
    }

    fn new(level: &Level, players: u32, people: u32) -> Self {
        let game = Simulation::start(Setup { players: players as usize, together: true, ..Setup::new(level, 0) });
        Self {
            game,
            bot_team: BotTeam::new(BotName::Careful, (people..players).map(PlayerId), 0, None),
            audit: Audit::default(),
        }
    }

    /// Runs one tick, in which the person does this.
    fn act(&mut self, actions: &[Action]) -> &mut Self {
        self.bot_team.act(&mut self.game);
        self.game.step(actions);
        self.audit.check(&self.game).unwrap();
        self
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).fold(self, |test, _| test.act(&[]))
    }

    #[track_caller]
    fn until(&mut self, is_so: impl Fn(&Self) -> bool) -> &mut Self {
        assert!((0..1500).any(|_| is_so(self.act(&[]))), "it never happened");
        self
    }

    fn put(&mut self, player: PlayerId, x: f64, y: f64) -> &mut Self {
        self.game.host.server_mut().put(player, Point::from_studs(x, y));
        self.audit = Audit::default();
        self
    }

    /// Stands a player under the snatcher until they fall. No bot acts meanwhile.
    fn knock_down(&mut self, player: PlayerId) -> &mut Self {
        let (x, y) = self.enemy(EnemyKind::TreeBranchSnatcher).at.to_studs();
        while self.status(player) == Status::Standing {
            self.put(player, x + 1.0, y).game.advance();
        }
        self
    }

    fn facts(&self, player: PlayerId) -> PlayerFacts {
        self.game.server().world_facts().players[player.0 as usize]
    }

    fn status(&self, player: PlayerId) -> Status {
        self.facts(player).status.unwrap()
    }

    fn x(&self, player: PlayerId) -> f64 {
        self.facts(player).at.to_studs().0
    }

    fn view(&self, player: PlayerId) -> View<'_> {
        self.game.client(player).unwrap().view()
    }

    fn enemy(&self, kind: EnemyKind) -> EnemyFacts {
        self.game.server().world_facts().enemies.into_iter().find(|enemy| enemy.kind == kind).unwrap()
    }
}
