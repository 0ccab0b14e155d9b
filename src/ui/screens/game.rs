//! The screen on which the game is played: keys in, ticks on time, the scene out.

mod hints;

use std::time::Duration;

use super::campfire::Campfire;
use super::ending::Ending;
use super::help::Help;
use super::pause::Pause;
use super::{Next, Outing, Reply, Screen};
use crate::client::{Client, Eye};
use crate::grid::Ticks;
use crate::profile::Control;
use crate::protocol::{Action, SyncEvent};
use crate::rules::EnemyState;
use crate::sim::Simulation;
use crate::ui::app::Context;
use crate::ui::canvas::Canvas;
use crate::ui::input::{Hands, Input, Phase, Stroke};
use crate::ui::scene::{Camera, Scene};

const FRAME: Duration = Duration::from_micros(16_667);
/// The most ticks that are run to catch up. After a longer gap the player has seen nothing, so
/// the time is dropped.
const CATCH_UP: u32 = 2;
/// How often flames, water and leaves move on.
const SCENERY: Ticks = Ticks(6);

pub struct Game {
    outing: Outing,
    game: Simulation,
    eye: Eye,
    hands: Hands,
    /// `None` while time waits for a key.
    next_tick: Option<Duration>,
    last_frame: Duration,
    is_easing: bool,
    has_changed: bool,
}

impl Game {
    pub fn new(outing: Outing, context: &mut Context) -> Self {
        let game = Simulation::start(outing.setup.clone());
        let mut hands = Hands::default();
        hands.takes_turns = outing.takes_turns;
        let mut screen = Self {
            outing,
            game,
            eye: Eye::default(),
            hands,
            next_tick: None,
            last_frame: context.now,
            is_easing: false,
            has_changed: true,
        };
        // The first tick shows what stands in the light before time starts.
        screen.tick(context);
        screen.eye.settle(&screen.game.clients()[0]);
        screen
    }

    fn client(&self) -> &Client {
        &self.game.clients()[0]
    }

    fn tick(&mut self, context: &mut Context) -> Next {
        self.game.step(&self.hands.pending(&self.game.view()));
        let (view, events) = (self.game.view(), &self.game.last_packet().events);
        self.hands.tick(&view, context.now);
        let is_lively =
            view.creatures().any(|it| it.is_seen() && it.state() != EnemyState::Idle) || view.sounds().next().is_some();
        self.has_changed |=
            !events.is_empty() || is_lively || view.now().is_every(SCENERY) || view.hurt_within(Ticks(10)).is_some();
        if self.game.outcome().is_some() {
            Next::replace(Ending::new(self.outing.clone(), self.client().clone()))
        } else if events.iter().any(|event| matches!(event, SyncEvent::Rested { offer, .. } if !offer.is_empty())) {
            self.hold_for(Campfire::new(&view))
        } else {
            Next::Stay
        }
    }

    /// Stops time under another screen.
    fn hold_for(&mut self, screen: impl Screen + 'static) -> Next {
        self.hands.let_go();
        self.next_tick = None;
        Next::push(screen)
    }

    fn key(&mut self, stroke: Stroke, context: &mut Context) -> Next {
        let (control, is_press) = (context.keys.control(stroke.key), stroke.phase == Phase::Press);
        self.hands.has_key_state = context.has_key_state;
        match control {
            Some(Control::Pause) if is_press => return self.hold_for(Pause::new()),
            Some(Control::Help) if is_press => return self.hold_for(Help),
            Some(Control::Interact)
                if is_press && self.game.view().me().stance.safe && !self.game.view().me().offer.is_empty() =>
            {
                return self.hold_for(Campfire::new(&self.game.view()));
            }
            Some(control) => self.hands.key(stroke, control, &self.game.view(), &context.settings, context.now),
            None => {}
        }
        match control {
            _ if stroke.phase == Phase::Release => {}
            Some(control) if self.outing.takes_turns => return self.take_turn(control, context),
            _ if !self.outing.takes_turns => self.next_tick = self.next_tick.or(Some(context.now)),
            _ => {}
        }
        Next::Stay
    }

    /// Runs the ticks that one key is worth: a step, a whole jump, a glance or a wait.
    fn take_turn(&mut self, control: Control, context: &mut Context) -> Next {
        let least = match control {
            _ if self.game.view().is_dragged() => 4,
            Control::Look(_) | Control::LockOn | Control::Release | Control::Item(_) | Control::Walk(_) => 3,
            _ => 6,
        };
        let (mut next, mut ticks) = (Next::Stay, 0);
        while matches!(next, Next::Stay) && (ticks < least || self.hands.is_walking()) {
            (next, ticks) = (self.tick(context), ticks + 1);
        }
        self.is_easing = true;
        next
    }

    /// Brings the eye up to date with the keys and the clock.
    fn look(&mut self, now: Duration) {
        let client = &self.game.clients()[0];
        self.eye.predict(client, &self.hands.pending(&client.view()));
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.last_frame, now));
        let was_easing = std::mem::replace(&mut self.is_easing, self.eye.frame(client, elapsed.min(4 * FRAME)));
        self.has_changed |= was_easing || self.is_easing;
    }
}

impl Screen for Game {
    fn input(&mut self, input: Input, context: &mut Context) -> Next {
        let next = match input {
            Input::Key(stroke) => self.key(stroke, context),
            Input::Point(cell) | Input::Click(cell) | Input::Drag(cell) if context.settings.mouse => {
                let camera = Camera::new(Scene::map_area(context.screen), &self.eye.view(self.client()));
                self.hands.aim(Action::look_at(self.game.view().at(), camera.point(cell)));
                let takes_a_turn = self.outing.takes_turns && matches!(input, Input::Click(_));
                if takes_a_turn { self.take_turn(Control::Release, context) } else { Next::Stay }
            }
            _ => Next::Stay,
        };
        self.look(context.now);
        next
    }

    fn wake_at(&self) -> Option<Duration> {
        self.next_tick.into_iter().chain(self.is_easing.then_some(self.last_frame + FRAME)).min()
    }

    fn update(&mut self, context: &mut Context) -> Next {
        let period = Ticks::ONE.duration() * 100 / context.settings.speed;
        let mut next = Next::Stay;
        self.has_changed = false;
        while let Some(due) = self.next_tick.filter(|&due| due <= context.now && matches!(next, Next::Stay)) {
            let is_long_overdue = context.now > due + period * CATCH_UP;
            self.next_tick = Some(if is_long_overdue { context.now } else { due } + period);
            next = self.tick(context);
        }
        self.look(context.now);
        next
    }

    fn has_changed(&self) -> bool {
        self.has_changed
    }

    fn interrupt(&mut self, _: &mut Context) -> Next {
        if self.next_tick.is_some() { self.hold_for(Pause::new()) } else { Next::Stay }
    }

    fn resume(&mut self, reply: Option<Reply>, context: &mut Context) -> Next {
        match reply {
            Some(Reply::Leave) => return Next::BACK,
            Some(Reply::Restart) => return self.outing.again(context),
            Some(Reply::Boon(index)) => {
                self.hands.queue(Action::Choose(index));
                self.tick(context);
            }
            None => {}
        }
        self.next_tick = (!self.outing.takes_turns && self.game.ticks() > 1).then_some(context.now);
        self.look(context.now);
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let mut scene = Scene::new(self.client(), &self.eye);
        scene.lock = self.hands.locked_on();
        scene.draw(canvas);
        hints::draw(canvas, &scene.view, &self.hands, self.game.ticks() <= 1 && self.next_tick.is_none());
    }
}
