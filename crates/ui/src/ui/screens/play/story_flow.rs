//! Brings the player's own story into a game: the pages that they find, the stranger, and the lantern that they lost.

use woodlands_core::grid::{Studs, Ticks, Tile};
use woodlands_core::level::PropKind;
use woodlands_game::client::{TileLight, View};
use woodlands_game::protocol::{GameInfo, GameResult, Outcome, Status};
use woodlands_output::render::Page;
use woodlands_party::profile::{KnownCreatures, LostLantern, Meeting, PagePlace, stranger_seat};

use crate::ui::Context;
use crate::ui::screens::ending::ProgressGains;

/// From how near the lost lantern is noticed, and for how long the words about it then stay.
const LANTERN_NOTICED_WITHIN: Studs = Studs::whole(10);
const LANTERN_WORDS_STAY: Ticks = Ticks::seconds(4);
/// The note that was just read is within this many tiles.
const NOTE_WITHIN: i32 = 4;

#[derive(Default)]
pub struct StoryFlow {
    game: GameInfo,
    known_at_start: KnownCreatures,
    /// How many legs lay behind the one that the fields below are for.
    leg: Option<usize>,
    strangers_fire: Option<Tile>,
    lost_lantern: Option<LostLantern>,
    lantern_noticed_until: Ticks,
    /// Each with the name of its drawing.
    pub figures: Vec<(Tile, &'static str)>,
    /// What the stranger has said at this leg's fire.
    speech: &'static [String],
    /// For the message line, when it has nothing else to say.
    pub remark: Option<String>,
}

impl StoryFlow {
    pub fn new(game: GameInfo, view: &View, context: &mut Context) -> Self {
        let mut flow = Self { game, known_at_start: context.known_creatures.clone(), ..Self::default() };
        flow.follow(view, context);
        flow
    }

    /// Call this after each packet.
    pub fn follow(&mut self, view: &View, context: &mut Context) {
        if !self.game.is_night || view.me().ending.is_some() {
            return;
        }
        let leg = Some(view.road().taken.len());
        if std::mem::replace(&mut self.leg, leg) != leg {
            self.enter_leg(view, context);
        }
        if self.speech.is_empty() && self.is_with_stranger(view) {
            let meeting = Meeting::of(view, self.game.id, context.progress().earned.saved);
            self.speech = context.change_story(|story| story.meet_stranger(&meeting));
        }
        let lantern = self.lost_lantern.as_ref();
        let is_noticed = |tile: Tile| {
            tile.centre().is_within(LANTERN_NOTICED_WITHIN, view.at()) && view.tile_light(tile) >= TileLight::Glow
        };
        if lantern.is_some_and(|lantern| is_noticed(lantern.tile)) {
            self.lantern_noticed_until = view.now() + LANTERN_WORDS_STAY;
        }
        self.remark = match self.speech(view) {
            [] => lantern.filter(|_| view.now() < self.lantern_noticed_until).map(|it| it.description.clone()),
            rows => Some(format!("The stranger: \"{}\"", rows.join(" "))),
        };
    }

    fn enter_leg(&mut self, view: &View, context: &Context) {
        let stranger = stranger_seat(view, self.game.id);
        self.strangers_fire = stranger.map(|(fire, _)| fire);
        self.speech = &[];
        self.lost_lantern = LostLantern::in_leg(view, &context.story);
        let stranger = stranger.map(|(_, seat)| (seat, context.story.stranger_art()));
        let lantern = self.lost_lantern.as_ref().map(|lantern| (lantern.tile, "lost lantern"));
        self.figures = stranger.into_iter().chain(lantern).collect();
    }

    fn is_with_stranger(&self, view: &View) -> bool {
        let is_near = |fire: Tile| fire.centre().is_within(view.tuning().campfire.radius, view.me().at);
        view.status() == Status::Standing && self.strangers_fire.is_some_and(is_near)
    }

    /// Empty unless the player is at the stranger's fire.
    pub fn speech(&self, view: &View) -> &'static [String] {
        if self.is_with_stranger(view) { self.speech } else { &[] }
    }

    /// The page of the book that the player has just picked up. An author who tries out a level uses none up.
    pub fn pick_up_page(&self, view: &View, context: &mut Context) -> Option<Page> {
        if self.game.is_practice && !self.game.is_night {
            return None;
        }
        let notes = view.props_near(NOTE_WITHIN).into_iter().filter(|prop| prop.kind == PropKind::Note);
        let at = notes.map(|note| note.bounds.corner).min_by_key(|tile| tile.centre().distance_squared(view.me().at));
        let place = PagePlace { game: self.game.id, leg: view.road().leg(), at: at.unwrap_or(view.me().at.tile()) };
        Some(Page::of_book(context.change_story(|story| story.pick_up_page(place))))
    }

    /// Remembers how the game ended. Call this after its result has been applied.
    pub fn end(&self, result: &GameResult, context: &mut Context) -> ProgressGains {
        let is_furthest = context.remember_night(result) && result.ending.outcome != Outcome::Escaped;
        ProgressGains::gather(result.game, &self.known_at_start, is_furthest, context)
    }
}

#[cfg(test)]
mod tests {
    use woodlands_core::common::Difficulty;
    use woodlands_core::level::Level;
    use woodlands_game::bots::BotName;
    use woodlands_game::protocol::{Ending, Played, RoadPosition};
    use woodlands_game::server::Setup;
    use woodlands_host::host::Host;
    use woodlands_host::sim::Simulation;
    use woodlands_output::render::theme::Display;
    use woodlands_session::session::SessionInfo;

    use super::*;

    #[test]
    fn only_the_other_ending_turns_the_stranger_round_and_a_later_escape_does_not_undo_it() {
        let setup = Setup::new(&Level::from_ron(r#"Level(chunks: [Chunk(rows: ["@==>"])])"#).unwrap(), 1);
        let mut game = Simulation::on(Host::new(setup.clone(), SessionInfo::new(&setup, None)));
        game.play(BotName::Reckless.bot(1).as_mut(), 300);
        let view = game.view();
        let mut context = Context::for_ssh_guest(Display::BEST);
        let has_turned = [false, true, false].map(|is_secret| {
            let result = GameResult {
                game: GameInfo { is_night: true, ..GameInfo::default() },
                played: Played::Other,
                seed: 1,
                difficulty: Difficulty::Normal,
                takes_turns: false,
                is_slowed: false,
                together: false,
                earns_unlocks: false,
                ending: Ending { is_secret, ..view.me().ending.unwrap() },
                ticks: 0,
                legs_unhurt: 0,
                oil: 0,
                at: RoadPosition::default(),
                is_in_last_leg: true,
            };
            StoryFlow::default().end(&result, &mut context);
            context.story.has_seen_kneeling
        });
        assert_eq!(has_turned, [false, true, true]);
    }
}
