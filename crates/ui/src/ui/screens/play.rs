//! The screen on which the game is played. It turns keys into one input a tick, and draws the frame.

mod animation;
mod bestiary_notices;
mod campfire_flow;
mod key_hints;
mod keys;
mod page_flow;
mod pages;
mod party_keys;
mod party_sync;
pub(super) mod pause_banner;
mod story_flow;
mod turn_mode;

use std::time::Duration;

use animation::Animation;
use bestiary_notices::Discoveries;
use pages::Pages;
use party_keys::PartyKeys;
use party_sync::{PartySync, PauseCause};
use ratatui::layout::Rect;
use story_flow::StoryFlow;
use woodlands_core::common::EnemyState;
use woodlands_core::grid::Ticks;
use woodlands_core::level::Origin;
use woodlands_game::client::{Client, PredictedView};
use woodlands_game::protocol::{Action, Bye, ClientEnd, GameInfo, Packet, SyncEvent, ToHost};
use woodlands_host::host::{ResumedGame, take_due_tick};
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::scene::CloseUp;
use woodlands_output::render::{GameFrame, PagePanel, renderer_for};
use woodlands_party::party::HostCommand;
use woodlands_party::profile::Control;
use woodlands_session::session::InstantReplay;

use super::campfire::Camp;
use super::close_up::CloseUpScreen;
use super::ending::EndScreen;
use super::pause::PauseScreen;
use super::text_page::TextPage;
use super::{Destination, NewGame, Next, Reply, Screen};
use crate::ui::Context;
use crate::ui::input::{Steering, UiEvent};
use crate::ui::party_client::PartyClient;

/// The speed of automatic travel and waiting, in percent. It is slow enough to watch and to interrupt.
const AUTO_TRAVEL_SPEED: u32 = 400;
/// How often flames, water and leaves are animated.
const SCENERY_INTERVAL: Ticks = Ticks(6);

pub struct PlayScreen {
    client: Client,
    connection: ClientEnd,
    last_seconds: InstantReplay,
    animation: Animation,
    steering: Steering,
    /// Steering uses the position that the player will have once the host has applied all sent inputs.
    lookahead: PredictedView,
    prompt: PartyKeys,
    /// The fire and map pages, while they cover the game.
    camp: Option<Camp>,
    pages: Pages,
    /// Whether the map has opened by itself on this leg.
    has_seen_fork: bool,
    discoveries: Discoveries,
    story: StoryFlow,
    /// `None` for a player who is alone, for whom time can stop.
    party: Option<PartySync>,
    /// When the next input is due, unless time waits for a key.
    next_tick: Option<Duration>,
    /// Which of the travel and wait keys was last pressed, and when.
    last_travel_key: Option<(Control, Duration)>,
    /// Whether any key has been pressed yet.
    has_started: bool,
    /// The game, until the player has played a tick of it.
    untried: Option<GameInfo>,
    has_changed: bool,
}

impl PlayScreen {
    pub fn continuing(ResumedGame { host, note }: ResumedGame, context: &mut Context) -> Box<dyn Screen> {
        let takes_turns = host.info.takes_turns;
        let name = host.names().into_iter().next().unwrap_or_default();
        let game = host.info.game_info();
        let connection = context.host_local_game(host);
        if let Some(note) = note {
            context.warn(note);
        }
        context.warn_if_repeated(&game);
        Client::greet(&connection, &name);
        connection.send(ToHost::Wait);
        context.drive_host();
        match Client::poll_welcome(&connection).and_then(|client| client.ok_or(Bye::Gone)) {
            Ok(mut client) => {
                // A game that has ended already sends its result straight after the welcome.
                if let Err(bye) = client.poll_packet(&connection) {
                    return Box::new(disconnected_page(bye));
                }
                let play = Self::new(client, connection, Some(game), takes_turns, context);
                play.ending(context).map_or(Box::new(play), |ending| Box::new(ending))
            }
            Err(bye) => Box::new(disconnected_page(bye)),
        }
    }

    pub fn in_party(client: Client, connection: ClientEnd, context: &mut Context) -> Self {
        let untried = context.party.client.as_ref().and_then(PartyClient::game_info);
        if let Some(game) = &untried {
            context.warn_if_repeated(game);
        }
        let play = Self::new(client, connection, untried, false, context);
        Self { party: Some(PartySync::default()), has_started: true, next_tick: Some(context.now), ..play }
    }

    fn is_in_party(&self) -> bool {
        self.party.is_some()
    }

    fn speed_percent(&self, context: &Context) -> u32 {
        match &self.party {
            Some(party) => party.speed_percent(),
            None if self.steering.takes_turns => AUTO_TRAVEL_SPEED,
            None => context.settings.speed,
        }
    }

    fn new(
        client: Client,
        connection: ClientEnd,
        game: Option<GameInfo>,
        takes_turns: bool,
        context: &mut Context,
    ) -> Self {
        let mut steering = Steering::default();
        steering.takes_turns = takes_turns;
        Self {
            animation: Animation::new(&client, context.now),
            story: StoryFlow::new(game.unwrap_or_default(), &client.view(), context),
            last_seconds: InstantReplay::new(&client),
            pages: Pages::at_start(&client.view()),
            client,
            connection,
            steering,
            lookahead: PredictedView::default(),
            prompt: PartyKeys::Nothing,
            camp: None,
            has_seen_fork: false,
            discoveries: Discoveries::default(),
            party: None,
            next_tick: None,
            last_travel_key: None,
            has_started: false,
            untried: game,
            has_changed: true,
        }
    }

    /// Once the host has sent the result: closes the game, applies the result and returns the end screen.
    fn ending(&self, context: &mut Context) -> Option<EndScreen> {
        let result = self.client.result()?;
        let local_game = context.end_game();
        let awards = context.apply_result(result, local_game.as_ref().and_then(|game| game.session.as_deref()));
        let mut screen =
            EndScreen::new(self.client.clone(), self.last_seconds.clone(), awards, local_game, context.now);
        if let Some(party_client) = &context.party.client {
            screen.session.clone_from(&party_client.recording);
        }
        screen.gains = self.story.end(result, context);
        context.speaker.play(screen.tune());
        context.outbox.to_share.extend(screen.line_to_share());
        Some(screen)
    }

    /// Sends one input, and handles all packets that have arrived.
    fn tick(&mut self, context: &mut Context) -> Next {
        if let Some(game) = self.untried.take() {
            context.record_try(&game);
        }
        let host_takes_input = self.party.as_ref().is_none_or(|party| party.host_takes_input(&context.party));
        if host_takes_input {
            for action in self.steering.pending(&self.lookahead.view(&self.client)) {
                self.client.act(action);
            }
            self.client.send_input(&self.connection);
        }
        context.drive_host();
        let last_setback = CloseUp::of_setback(&self.client.view());
        let mut fire = None;
        while let Some(heard) = self.client.poll_packet(&self.connection).transpose() {
            match heard {
                Ok(packet) => {
                    context.speaker.play_tick(&self.client.view());
                    context.record(&self.client, &packet);
                    self.discoveries.watch(&self.client.view(), &packet, context);
                    self.story.follow(&self.client.view(), context);
                    fire = self.on_packet(&packet).or(fire);
                    self.update_pages(&packet, context);
                }
                // In a party, the lobby screen below also learns of the disconnection, and handles it.
                Err(bye) => {
                    let Some(party) = &mut self.party else { return Next::replace(disconnected_page(bye)) };
                    party.queued_inputs = None;
                    break;
                }
            }
        }
        self.has_started = true;
        if host_takes_input {
            self.steering.tick(&self.lookahead.view(&self.client), context.now);
        }
        if self.steering.takes_turns && !self.steering.is_auto_travelling() {
            self.stop_the_clock();
        }
        match self.ending(context) {
            Some(ending) => {
                Next::Replace(CloseUpScreen::before(ending, CloseUp::of_ending(&self.client.view()), context.now))
            }
            None if context.party.client.as_ref().is_some_and(|party| !party.is_playing()) => {
                context.speaker.silence();
                Next::BACK
            }
            None => {
                self.update_camp(context);
                if let Some(has_boons) = fire {
                    self.on_new_campfire(has_boons, context);
                }
                let setback = CloseUp::of_setback(&self.client.view()).filter(|&it| Some(it) != last_setback);
                setback.map_or(Next::Stay, |(death, _)| Next::push(CloseUpScreen::new(death, context.now)))
            }
        }
    }

    /// Follows a packet that the client has just applied. If the player reached a new campfire in it, returns
    /// whether that offers a boon.
    fn on_packet(&mut self, packet: &Packet) -> Option<bool> {
        if let Some(party) = &mut self.party {
            party.queued_inputs = packet.applied.map(|applied| applied.queued);
        }
        self.last_seconds.push(packet, self.client.view().is_held());
        let view = self.client.view();
        let events = &packet.events;
        let is_lively =
            view.creatures().any(|it| it.is_seen() && it.state() != EnemyState::Idle) || view.sounds().next().is_some();
        self.has_changed |= !events.is_empty()
            || is_lively
            || view.now().is_every(SCENERY_INTERVAL)
            || view.hud().hurt_within(Ticks(10)).is_some();
        events
            .iter()
            .find_map(|event| if let SyncEvent::Rested { offer, .. } = event { Some(!offer.is_empty()) } else { None })
    }

    /// Opens another screen on top, and releases all held keys. In a party, this asks for a pause.
    fn cover_with(&mut self, screen: impl Screen + 'static, context: &Context) -> Next {
        self.steering.release_all();
        if let Some(party) = &mut self.party {
            party.ask_for_pause(PauseCause::Menu, &context.party);
        } else {
            self.connection.send(ToHost::Wait);
            self.next_tick = None;
        }
        Next::push(screen)
    }

    /// Like `cover_with`, but also stops the sound.
    fn pause_with(&mut self, screen: impl Screen + 'static, context: &Context) -> Next {
        context.speaker.silence();
        self.cover_with(screen, context)
    }

    /// A pause in which the player opened the map ends with the map. Its countdown closes all that covers the game.
    fn follow_pause(&mut self, context: &Context) -> Next {
        let Some(party) = &mut self.party else { return Next::Stay };
        if self.camp.is_none() {
            party.withdraw(PauseCause::Map, &context.party);
        }
        if !party.take_countdown(&context.party) {
            return Next::Stay;
        }
        self.camp.take_if(|_| !self.client.view().me().stance.safe);
        Next::Uncover
    }

    fn resume_clock(&mut self, context: &Context) {
        if !self.is_in_party() {
            let is_waiting = self.steering.takes_turns || !self.has_started || self.camp.is_some() || self.is_reading();
            self.next_tick = (!is_waiting).then_some(context.now);
        }
    }

    fn game_frame(&self) -> GameFrame<'_> {
        let mut game_frame = GameFrame::new(&self.client, &self.animation.animator);
        game_frame.advice = self.discoveries.advice();
        game_frame.figures = &self.story.figures;
        game_frame.remark = self.story.remark.as_deref();
        game_frame.lock = self.steering.locked_on();
        game_frame.page_panel =
            if self.pages.is_open() && self.is_in_party() { PagePanel::Open } else { PagePanel::Closed };
        game_frame
    }

    /// Updates the animation for the held keys and the elapsed time.
    fn animate(&mut self, now: Duration) {
        let pending = self.steering.pending(&self.lookahead.view(&self.client));
        self.has_changed |= self.animation.update(&self.client, &pending, now);
    }
}

fn disconnected_page(why: Bye) -> TextPage {
    TextPage::new("The game cannot go on", &why.to_string())
}

fn above_footer(screen: Rect) -> Rect {
    Rect { height: screen.height.saturating_sub(1), ..screen }
}

impl Screen for PlayScreen {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        if let Some(next) = self.page_input(input, context) {
            self.animate(context.now);
            return next;
        }
        let next = match input {
            _ if self.camp.is_some() => self.camp_input(input, context),
            _ if self.prompt.input(input, &context.keys, &mut self.steering) => Next::Stay,
            UiEvent::Key(stroke) => self.key(stroke, context),
            UiEvent::Shift(is_down) => {
                self.steering.shift(is_down);
                Next::Stay
            }
            UiEvent::MouseMove(cell) | UiEvent::Click(cell) | UiEvent::Drag(cell) if context.settings.mouse => {
                let camera = self.game_frame().camera(context.theme(), above_footer(context.screen));
                self.steering.aim(Action::look_at(self.lookahead.view(&self.client).at(), camera.point(cell)));
                let takes_a_turn = self.steering.takes_turns && matches!(input, UiEvent::Click(_));
                if takes_a_turn { self.take_turn(Control::Release, context) } else { Next::Stay }
            }
            _ => Next::Stay,
        };
        self.animate(context.now);
        next
    }

    fn wake_at(&self) -> Option<Duration> {
        self.next_tick.into_iter().chain(self.animation.wake_at()).min()
    }

    fn update(&mut self, context: &mut Context) -> Next {
        let period = Ticks::ONE.duration() * 100 / self.speed_percent(context);
        let mut next = Next::Stay;
        self.has_changed = self.party.as_mut().is_some_and(|party| party.take_change(&context.party));
        while matches!(next, Next::Stay) && take_due_tick(&mut self.next_tick, period, context.now) {
            next = self.tick(context);
        }
        self.animate(context.now);
        if matches!(next, Next::Stay) { self.follow_pause(context) } else { next }
    }

    fn has_changed(&self) -> bool {
        self.has_changed
    }

    fn say(&mut self, line: &str, context: &Context) -> bool {
        // A paused game takes no input, so the lobby sends the line.
        if context.party.client.as_ref().is_some_and(PartyClient::is_paused) {
            return false;
        }
        self.client.say(line);
        self.client.view().options().is_party
    }

    fn runs_when_covered(&self) -> bool {
        self.is_in_party()
    }

    fn interrupt(&mut self, context: &mut Context) -> Next {
        if self.next_tick.is_some() && context.party.may_pause() {
            return self.pause_with(PauseScreen::new(&self.client, context), context);
        }
        if self.is_in_party() {
            self.steering.release_all();
        }
        Next::Stay
    }

    fn resume(&mut self, reply: Option<Reply>, context: &mut Context) -> Next {
        let is_paused = context.party.client.as_ref().is_some_and(PartyClient::is_paused);
        match &mut self.party {
            Some(party) if is_paused && reply == Some(Reply::Map) => {
                party.ask_for_pause(PauseCause::Map, &context.party);
            }
            Some(party) => party.withdraw(PauseCause::Menu, &context.party),
            None => {}
        }
        match reply {
            Some(Reply::Leave) if self.is_in_party() => context.party.instruct(HostCommand::Stop),
            Some(Reply::Leave) => return Next::BACK,
            Some(Reply::Restart) => {
                return context.end_game().map_or(Next::BACK, |left| Next::Switch(NewGame::like(&left).again()));
            }
            Some(Reply::Skip) => {
                let origin = Origin::first_night().another();
                let takes_turns = self.steering.takes_turns;
                return Next::Switch(Destination::Level { origin, difficulty: None, takes_turns });
            }
            Some(Reply::Map) => self.open_map(),
            None => {}
        }
        self.resume_clock(context);
        self.animate(context.now);
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        self.animation.frame_time = renderer_for(canvas.theme).features().frame_time;
        let is_reading = self.is_reading();
        if let Some(camp) = self.camp.as_mut().filter(|_| !is_reading) {
            let view = self.client.view();
            camp.draw(canvas, &view, self.story.speech(&view), context);
            return pause_banner::draw(canvas, Rect { y: 2, height: 1, ..canvas.area() }, &context.party);
        }
        let mut game_frame = self.game_frame();
        game_frame.audience = context.party.audience();
        game_frame.draw(canvas, above_footer(canvas.area()));
        self.animation.transition.draw(canvas, &game_frame, above_footer(canvas.area()), context.now);
        key_hints::draw(canvas, &game_frame, &self.steering, context);
        let map = game_frame.camera(canvas.theme, canvas.area()).area;
        pause_banner::draw(canvas, Rect { y: pause_banner::BANNER_ROW, height: 1, ..map }, &context.party);
        self.prompt.draw(canvas, &game_frame.view);
        if is_reading {
            self.pages.draw_alone(canvas);
        } else if self.is_in_party() {
            self.pages.draw_together(canvas, GameFrame::page_area(above_footer(canvas.area())), &self.client.view());
        } else if !self.has_started && self.next_tick.is_none() {
            key_hints::draw_waiting(canvas, &game_frame);
        }
    }
}
