//! The screen on which the game is played. It turns keys into one input a tick, and draws the scene.

mod camping;
mod findings;
mod friends;
mod hints;
mod party;
mod turns;

use std::time::Duration;

use ratatui::layout::Rect;

use super::camp::Camp;
use super::ending::{EndScreen, Tale};
use super::help::Help;
use super::pause::Pause;
use super::text_page::TextPage;
use super::{NewGame, Next, Reply, Screen};
use crate::client::{Animator, Client, Foresight};
use crate::grid::Ticks;
use crate::host::{Continued, take_due};
use crate::party::Instruction;
use crate::picture::canvas::Canvas;
use crate::picture::scene::{Passage, Scene};
use crate::profile::Control;
use crate::protocol::{Action, Bye, ClientEnd, Packet, SyncEvent, ToHost};
use crate::rules::EnemyState;
use crate::session::LastSeconds;
use crate::sound::Tune;
use crate::ui::Context;
use crate::ui::input::{KeyPhase, Steering, Stroke, UiEvent};
use findings::Findings;
use friends::Asking;

const FRAME: Duration = Duration::from_micros(16_667);
/// The pixel picture is redrawn with each tick. This frame time applies only while the ticks have stopped.
pub const PIXEL_FRAME: Duration = Duration::from_millis(36);
/// How often flames, water and leaves are animated.
const SCENERY: Ticks = Ticks(6);

#[allow(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct Play {
    client: Client,
    connection: ClientEnd,
    last_seconds: LastSeconds,
    animator: Animator,
    steering: Steering,
    /// Steering uses the position that the player will have once the host has applied all sent inputs.
    foresight: Foresight,
    asking: Asking,
    /// The fire and map pages, while they cover the game.
    camp: Option<Camp>,
    /// Whether the map has opened by itself on this leg.
    has_seen_fork: bool,
    passage: Passage,
    findings: Findings,
    /// In a party, time waits for nobody.
    is_in_party: bool,
    /// How many inputs were waiting at the host. `None` until it has begun to tick.
    queued: Option<u8>,
    /// The lobby revision that was last drawn.
    revision: u32,
    /// When the next input is due, unless time waits for a key.
    next_tick: Option<Duration>,
    /// Which of the travel and wait keys was last pressed, and when.
    stint_key: Option<(Control, Duration)>,
    /// Whether any key has been pressed yet.
    has_started: bool,
    last_frame: Duration,
    frame: Duration,
    is_easing: bool,
    has_changed: bool,
}

impl Play {
    pub fn continuing(Continued { host, note }: Continued, context: &mut Context) -> Box<dyn Screen> {
        let (takes_turns, name) = (host.about.takes_turns, host.names().into_iter().next().unwrap_or_default());
        let connection = context.host(host);
        if let Some(note) = note {
            context.warn(note);
        }
        Client::greet(&connection, &name);
        connection.send(ToHost::Wait);
        context.drive_host();
        match Client::welcomed(&connection).and_then(|client| client.ok_or(Bye::Gone)) {
            Ok(client) => {
                let play = Self::new(client, connection, takes_turns, context.now);
                play.ending(context).map_or(Box::new(play), |ending| Box::new(ending))
            }
            Err(bye) => Box::new(cut_off(bye)),
        }
    }

    fn new(client: Client, connection: ClientEnd, takes_turns: bool, now: Duration) -> Self {
        let (mut steering, mut animator) = (Steering::default(), Animator::default());
        steering.takes_turns = takes_turns;
        animator.settle(&client);
        Self {
            last_seconds: LastSeconds::new(&client),
            passage: Passage::new(&client.view()),
            client,
            connection,
            animator,
            steering,
            foresight: Foresight::default(),
            asking: Asking::Nothing,
            camp: None,
            has_seen_fork: false,
            findings: Findings::default(),
            is_in_party: false,
            queued: None,
            revision: 0,
            next_tick: None,
            stint_key: None,
            has_started: false,
            last_frame: now,
            frame: FRAME,
            is_easing: false,
            has_changed: true,
        }
    }

    /// The end screen, once the player's game is over.
    fn ending(&self, context: &mut Context) -> Option<EndScreen> {
        let ending = self.client.view().me().ending?;
        if self.client.view().is_together() {
            return Some(self.ending_together(context));
        }
        let aftermath = context.end_game()?;
        let new_game = NewGame::like(&aftermath);
        let tale = Tale::new(ending, &self.client.view(), aftermath.about, aftermath.honours);
        context.speaker.play(if tale.has_escaped() { Tune::Escape } else { Tune::Death });
        context.to_share.extend(tale.to_share());
        Some(EndScreen::new(
            new_game,
            self.client.clone(),
            self.last_seconds.clone(),
            aftermath.session,
            tale,
            context.now,
        ))
    }

    /// Sends one input, and handles all packets that have arrived.
    fn tick(&mut self, context: &mut Context) -> Next {
        let is_heeded = self.is_heeded(context);
        if is_heeded {
            for action in self.steering.pending(&self.foresight.view(&self.client)) {
                self.client.act(action);
            }
            self.client.send_input(&self.connection);
        }
        context.drive_host();
        let mut fire = None;
        while let Some(heard) = self.client.listen(&self.connection).transpose() {
            match heard {
                Ok(packet) => {
                    context.speaker.hear(&self.client.view());
                    context.record(&self.client, &packet);
                    self.findings.watch(&self.client.view(), &packet, context);
                    fire = self.take_in(&packet).or(fire);
                }
                // The lobby screen below also learns of the disconnection, and handles it.
                Err(_) if self.is_in_party => {
                    self.queued = None;
                    break;
                }
                Err(bye) => return Next::replace(cut_off(bye)),
            }
        }
        self.has_started = true;
        if is_heeded {
            self.steering.tick(&self.foresight.view(&self.client), context.now);
        }
        if self.steering.takes_turns && !self.steering.is_on_a_stint() {
            self.stop_the_clock();
        }
        match self.ending(context) {
            Some(ending) => Next::replace(ending),
            None if context.membership.as_ref().is_some_and(|party| !party.is_playing()) => {
                context.speaker.hush();
                Next::BACK
            }
            None => {
                self.follow_the_road(context);
                fire.map_or(Next::Stay, |has_boons| self.sit_down(has_boons, context))
            }
        }
    }

    /// Follows a packet that the client has just applied. If the player reached a new campfire in it, returns
    /// whether that offers a boon.
    fn take_in(&mut self, packet: &Packet) -> Option<bool> {
        self.queued = packet.applied.map(|applied| applied.queued);
        self.last_seconds.push(packet, self.client.view().is_held());
        let (view, events) = (self.client.view(), &packet.events);
        let is_lively =
            view.creatures().any(|it| it.is_seen() && it.state() != EnemyState::Idle) || view.sounds().next().is_some();
        self.has_changed |=
            !events.is_empty() || is_lively || view.now().is_every(SCENERY) || view.hurt_within(Ticks(10)).is_some();
        events
            .iter()
            .find_map(|event| if let SyncEvent::Rested { offer, .. } = event { Some(!offer.is_empty()) } else { None })
    }

    /// Opens another screen on top, and releases all held keys. Time stops only if the host allows it.
    fn hold_for(&mut self, screen: impl Screen + 'static, context: &Context) -> Next {
        self.steering.let_go();
        if self.is_in_party {
            context.instruct(Instruction::Pause(true));
        } else {
            self.connection.send(ToHost::Wait);
            self.next_tick = None;
        }
        Next::push(screen)
    }

    /// Like `cover_with`, but also stops the sound.
    fn pause_for(&mut self, screen: impl Screen + 'static, context: &Context) -> Next {
        context.speaker.hush();
        self.hold_for(screen, context)
    }

    fn walk_on(&mut self, context: &Context) {
        if !self.is_in_party {
            self.next_tick =
                (!self.steering.takes_turns && self.has_started && self.camp.is_none()).then_some(context.now);
        }
    }

    fn key(&mut self, stroke: Stroke, context: &mut Context) -> Next {
        let (stroke, control) = self.steering.read(stroke, &context.keys);
        let is_press = stroke.phase == KeyPhase::Press;
        self.steering.has_key_state = context.has_key_state;
        self.steering.follows_trail = context.settings.follow_trail;
        if self.steering.takes_turns && self.mind_stint(stroke, control, context.now) {
            return Next::Stay;
        }
        match control {
            Some(Control::Pause) if is_press => {
                return self.pause_for(Pause::new(&self.client.view(), context), context);
            }
            Some(Control::Help) if is_press => return self.pause_for(Help::for_game(context), context),
            Some(Control::Interact) if is_press && Camp::offer(&self.client.view()).is_some() => {
                return self.ask_for_camp(context);
            }
            Some(Control::Picture) => {
                if is_press {
                    context.switch_picture();
                }
                return Next::Stay;
            }
            Some(control @ (Control::Point | Control::Give | Control::Chat)) => {
                if is_press && self.is_in_party {
                    self.asking.press(control, &self.client.view(), &mut self.steering);
                }
                // A key that does nothing alone is worth no turn.
                if self.steering.takes_turns {
                    return Next::Stay;
                }
            }
            Some(control) => {
                self.steering.key(stroke, control, &self.foresight.view(&self.client), &context.settings, context.now);
            }
            None => {}
        }
        match control {
            _ if stroke.phase == KeyPhase::Release => {}
            Some(Control::Shutter) if self.steering.takes_turns && !self.steering.is_working_shutter() => {}
            Some(control) if self.steering.takes_turns => return self.take_turn(control, context),
            _ if !self.steering.takes_turns => self.next_tick = self.next_tick.or(Some(context.now)),
            _ => {}
        }
        Next::Stay
    }

    /// Updates the animation for the held keys and the elapsed time.
    fn look(&mut self, now: Duration) {
        let (client, was_at) = (&self.client, self.animator.view(&self.client).at());
        self.animator.predict(client, &self.steering.pending(&self.foresight.view(client)));
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.last_frame, now));
        let was_easing = std::mem::replace(&mut self.is_easing, self.animator.frame(client, elapsed.min(4 * FRAME)));
        self.passage.follow(&client.view(), now);
        self.is_easing |= self.passage.is_showing();
        self.has_changed |= was_easing || self.is_easing || self.animator.view(client).at() != was_at;
    }
}

fn cut_off(why: Bye) -> TextPage {
    TextPage::new("The game cannot go on", &why.to_string())
}

fn above_footer(screen: Rect) -> Rect {
    Rect { height: screen.height.saturating_sub(1), ..screen }
}

impl Screen for Play {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        let next = match input {
            _ if self.camp.is_some() => self.camp_input(input, context),
            _ if self.asking.hear(input, &context.keys, &mut self.client, &mut self.steering) => Next::Stay,
            UiEvent::Key(stroke) => self.key(stroke, context),
            UiEvent::Shift(is_down) => {
                self.steering.shift(is_down);
                Next::Stay
            }
            UiEvent::Point(cell) | UiEvent::Click(cell) | UiEvent::Drag(cell) if context.settings.mouse => {
                let camera =
                    Scene::new(&self.client, &self.animator).camera(context.theme(), above_footer(context.screen));
                self.steering.aim(Action::look_at(self.foresight.view(&self.client).at(), camera.point(cell)));
                let takes_a_turn = self.steering.takes_turns && matches!(input, UiEvent::Click(_));
                if takes_a_turn { self.take_turn(Control::Release, context) } else { Next::Stay }
            }
            _ => Next::Stay,
        };
        self.look(context.now);
        next
    }

    fn wake_at(&self) -> Option<Duration> {
        self.next_tick.into_iter().chain(self.is_easing.then_some(self.last_frame + self.frame)).min()
    }

    fn update(&mut self, context: &mut Context) -> Next {
        let period = Ticks::ONE.duration() * 100 / self.pace(context);
        let mut next = Next::Stay;
        self.has_changed = self.has_party_changed(context);
        while matches!(next, Next::Stay) && take_due(&mut self.next_tick, period, context.now) {
            next = self.tick(context);
        }
        self.look(context.now);
        next
    }

    fn has_changed(&self) -> bool {
        self.has_changed
    }

    fn runs_when_covered(&self) -> bool {
        self.is_in_party
    }

    fn interrupt(&mut self, context: &mut Context) -> Next {
        if self.next_tick.is_some() && context.may_pause() {
            return self.pause_for(Pause::new(&self.client.view(), context), context);
        }
        if self.is_in_party {
            self.steering.let_go();
        }
        Next::Stay
    }

    fn resume(&mut self, reply: Option<Reply>, context: &mut Context) -> Next {
        context.instruct(Instruction::Pause(false));
        match reply {
            Some(Reply::Leave) if self.is_in_party => context.instruct(Instruction::Stop),
            Some(Reply::Leave) => return Next::BACK,
            Some(Reply::Restart) => {
                return context.end_game().map_or(Next::BACK, |left| Next::Switch(NewGame::like(&left).again()));
            }
            Some(Reply::Map) => self.open_map(),
            Some(Reply::Boon(index)) => {
                self.steering.queue(Action::Choose(index));
                if !self.is_in_party {
                    self.tick(context);
                }
            }
            None => {}
        }
        self.walk_on(context);
        self.look(context.now);
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        self.frame = if canvas.theme.has_pixels { PIXEL_FRAME } else { FRAME };
        if let Some(camp) = &mut self.camp {
            return camp.draw(canvas, &self.client.view(), context);
        }
        let mut scene = Scene::new(&self.client, &self.animator);
        scene.finding = self.findings.latest();
        scene.lock = self.steering.locked_on();
        scene.draw(canvas, above_footer(canvas.area()));
        self.passage.draw(canvas, &scene, above_footer(canvas.area()), context.now);
        hints::draw(canvas, &scene, &self.steering, context);
        self.asking.draw(canvas, &scene.view);
        if !self.has_started && self.next_tick.is_none() {
            hints::draw_waiting(canvas, &scene);
        }
    }
}
