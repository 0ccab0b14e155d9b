//! Plays several seats of a simulation, with a bot in each.

use woodlands_core::common::EnemyKind;
use woodlands_game::bots::{Bot, BotName};
use woodlands_game::client::{PredictedView, View};
use woodlands_game::protocol::{Action, PlayerId};

use super::simulation::Simulation;

pub struct BotTeam(Vec<BotPlayer>);

struct BotPlayer {
    player: PlayerId,
    bot: Box<dyn Bot>,
    predicted_view: PredictedView,
}

impl BotTeam {
    pub fn new(
        name: BotName,
        players: impl IntoIterator<Item = PlayerId>,
        seed: u64,
        ignored: Option<EnemyKind>,
    ) -> Self {
        Self::of(players, seed, |seed| name.ignoring(ignored, seed))
    }

    /// The first bot gets the game's seed, as a lone bot does. Each other bot gets a seed of its own.
    pub fn of(players: impl IntoIterator<Item = PlayerId>, seed: u64, bot_for: impl Fn(u64) -> Box<dyn Bot>) -> Self {
        let bot_player = |player: PlayerId| {
            let bot = bot_for(seed.wrapping_add(u64::from(player.0) << 32));
            BotPlayer { player, bot, predicted_view: PredictedView::default() }
        };
        Self(players.into_iter().map(bot_player).collect())
    }

    /// Has each bot act for the coming tick, on what a person in its seat would be shown.
    pub fn act(&mut self, game: &mut Simulation) {
        self.act_with(game, |_, _| {});
    }

    /// Like `act`, but `amend` may change each bot's actions before they are sent.
    pub fn act_with(&mut self, game: &mut Simulation, amend: impl Fn(&View, &mut Vec<Action>)) {
        for BotPlayer { player, bot, predicted_view } in &mut self.0 {
            if let Some(client) = game.client_mut(*player) {
                let view = predicted_view.view(client);
                let mut actions = bot.act(&view);
                amend(&view, &mut actions);
                // With lag, a person would not press Interact again before seeing what the first press did.
                actions.retain(|&it| it != Action::Interact || !client.pending_actions().any(|sent| sent == it));
                for action in actions {
                    client.act(action);
                }
            }
        }
    }
}
