//! The screen on which the game is played: keys in, ticks on time, the scene out.

mod hints;
mod honours;
mod journal;

use std::path::Path;
use std::time::Duration;

use super::campfire::Campfire;
use super::ending::{Ending, Tale};
use super::help::Help;
use super::pause::Pause;
use super::text_page::TextPage;
use super::{NewGame, Next, Reply, Screen};
use crate::client::{Animator, Client};
use crate::grid::Ticks;
use crate::picture::canvas::Canvas;
use crate::picture::scene::{Camera, Scene};
use crate::profile::Control;
use crate::protocol::{Action, SyncEvent};
use crate::rules::EnemyState;
use crate::session::About;
use crate::sim::{Continued, Simulation};
use crate::ui::Context;
use crate::ui::input::{Input, Phase, Steering, Stroke};
pub use honours::Honour;
use journal::Journal;
use ratatui::layout::Rect;

const FRAME: Duration = Duration::from_micros(16_667);
/// The most ticks that are run to catch up. After a longer gap the player has seen nothing, so
/// the time is dropped.
const CATCH_UP: u32 = 2;
/// How often flames, water and leaves move on.
const SCENERY: Ticks = Ticks(6);

pub struct Play {
    new_game: NewGame,
    sim: Simulation,
    journal: Journal,
    animator: Animator,
    steering: Steering,
    /// `None` while time waits for a key.
    next_tick: Option<Duration>,
    /// Whether any key has been pressed yet.
    has_started: bool,
    last_frame: Duration,
    is_easing: bool,
    has_changed: bool,
}

impl Play {
    pub fn new(new_game: NewGame, context: &Context) -> Self {
        let mut game = Simulation::start(new_game.setup.clone());
        // The first tick shows what stands in the light before time starts.
        game.step(&[]);
        Self::with(game, new_game.about(), new_game, context)
    }

    /// Goes on with the session in a file, or says why it cannot.
    pub fn resuming(path: &Path, context: &mut Context) -> Box<dyn Screen> {
        match Simulation::resume(path, &context.folders.sessions()) {
            Ok(continued) => Self::continuing(continued, context),
            Err(error) => Box::new(TextPage::new("This game cannot be continued", &error.to_string())),
        }
    }

    pub fn continuing(Continued { game, about, recorder, note }: Continued, context: &mut Context) -> Box<dyn Screen> {
        let new_game =
            NewGame { setup: game.setup().clone(), origin: about.origin.clone(), takes_turns: about.takes_turns };
        let mut screen = Self::with(game, about, new_game, context);
        if let Some(note) = note {
            context.warn(note);
        }
        screen.journal.begin(recorder, context);
        if let Some(ending) = screen.ending(context) { Box::new(ending) } else { Box::new(screen) }
    }

    fn with(game: Simulation, about: About, new_game: NewGame, context: &Context) -> Self {
        let (mut steering, mut animator) = (Steering::default(), Animator::default());
        steering.takes_turns = new_game.takes_turns;
        animator.settle(&game.clients()[0]);
        let journal = Journal::new(&game, about);
        Self {
            new_game,
            sim: game,
            journal,
            animator,
            steering,
            next_tick: None,
            has_started: false,
            last_frame: context.now,
            is_easing: false,
            has_changed: true,
        }
    }

    /// The end screen, once the player's game is over.
    fn ending(&self, context: &mut Context) -> Option<Ending> {
        let (view, Journal { last_seconds, path, about, .. }) = (self.sim.view(), &self.journal);
        let tale = Tale::new(view.me().ending?, &view, about.clone(), self.note_progress(context));
        context.to_share.extend(tale.to_share());
        Some(Ending::new(
            self.new_game.clone(),
            self.client().clone(),
            last_seconds.clone(),
            path.clone(),
            tale,
            context.now,
        ))
    }

    fn note_progress(&self, context: &mut Context) -> Option<Honour> {
        honours::note(&self.sim.view(), &self.journal.about, self.journal.path.as_deref(), context)
    }

    fn client(&self) -> &Client {
        &self.sim.clients()[0]
    }

    fn tick(&mut self, context: &mut Context) -> Next {
        self.journal.before_tick(&self.sim, context);
        self.sim.step(&self.steering.pending(&self.sim.view()));
        self.journal.after_tick(&self.sim, context);
        self.has_started = true;
        let (view, events) = (self.sim.view(), &self.sim.last_packet().events);
        self.steering.tick(&view, context.now);
        let is_lively =
            view.creatures().any(|it| it.is_seen() && it.state() != EnemyState::Idle) || view.sounds().next().is_some();
        self.has_changed |=
            !events.is_empty() || is_lively || view.now().is_every(SCENERY) || view.hurt_within(Ticks(10)).is_some();
        if let Some(ending) = self.ending(context) {
            Next::replace(ending)
        } else if events.iter().any(|event| matches!(event, SyncEvent::Rested { offer, .. } if !offer.is_empty())) {
            self.hold_for(Campfire::new(&view))
        } else {
            Next::Stay
        }
    }

    /// Stops time under another screen.
    fn hold_for(&mut self, screen: impl Screen + 'static) -> Next {
        self.steering.let_go();
        self.journal.flush();
        self.next_tick = None;
        Next::push(screen)
    }

    fn key(&mut self, stroke: Stroke, context: &mut Context) -> Next {
        let (control, is_press) = (context.keys.control(stroke.key), stroke.phase == Phase::Press);
        self.steering.has_key_state = context.has_key_state;
        match control {
            Some(Control::Pause) if is_press => return self.hold_for(Pause::new()),
            Some(Control::Help) if is_press => return self.hold_for(Help),
            Some(Control::Interact)
                if is_press && self.sim.view().me().stance.safe && !self.sim.view().me().offer.is_empty() =>
            {
                return self.hold_for(Campfire::new(&self.sim.view()));
            }
            Some(control) => self.steering.key(stroke, control, &self.sim.view(), &context.settings, context.now),
            None => {}
        }
        match control {
            _ if stroke.phase == Phase::Release => {}
            Some(control) if self.new_game.takes_turns => return self.take_turn(control, context),
            _ if !self.new_game.takes_turns => self.next_tick = self.next_tick.or(Some(context.now)),
            _ => {}
        }
        Next::Stay
    }

    /// Runs the ticks that one key is worth: a step, a whole jump, a glance or a wait.
    fn take_turn(&mut self, control: Control, context: &mut Context) -> Next {
        let least = match control {
            _ if self.sim.view().is_dragged() => 4,
            Control::Look(_) | Control::LockOn | Control::Release | Control::Item(_) | Control::Walk(_) => 3,
            _ => 6,
        };
        let (mut next, mut ticks) = (Next::Stay, 0);
        while matches!(next, Next::Stay) && (ticks < least || self.steering.is_walking()) {
            (next, ticks) = (self.tick(context), ticks + 1);
        }
        self.journal.flush();
        self.is_easing = true;
        next
    }

    /// Brings the eye up to date with the keys and the clock.
    fn look(&mut self, now: Duration) {
        let client = &self.sim.clients()[0];
        self.animator.predict(client, &self.steering.pending(&client.view()));
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.last_frame, now));
        let was_easing = std::mem::replace(&mut self.is_easing, self.animator.frame(client, elapsed.min(4 * FRAME)));
        self.has_changed |= was_easing || self.is_easing;
    }
}

fn above_footer(screen: Rect) -> Rect {
    Rect { height: screen.height.saturating_sub(1), ..screen }
}

impl Screen for Play {
    fn input(&mut self, input: Input, context: &mut Context) -> Next {
        let next = match input {
            Input::Key(stroke) => self.key(stroke, context),
            Input::Shift(is_down) => {
                self.steering.shift(is_down);
                Next::Stay
            }
            Input::Point(cell) | Input::Click(cell) | Input::Drag(cell) if context.settings.mouse => {
                let camera =
                    Camera::new(Scene::map_area(above_footer(context.screen)), &self.animator.view(self.client()));
                self.steering.aim(Action::look_at(self.sim.view().at(), camera.point(cell)));
                let takes_a_turn = self.new_game.takes_turns && matches!(input, Input::Click(_));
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
            Some(Reply::Restart) => return self.new_game.again(context),
            Some(Reply::Boon(index)) => {
                self.steering.queue(Action::Choose(index));
                self.tick(context);
            }
            None => {}
        }
        self.next_tick = (!self.new_game.takes_turns && self.has_started).then_some(context.now);
        self.look(context.now);
        Next::Stay
    }

    fn close(&mut self, context: &mut Context) {
        self.journal.close(&self.sim, context);
        if self.has_started && self.sim.view().me().ending.is_none() {
            self.note_progress(context);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let mut scene = Scene::new(self.client(), &self.animator);
        scene.lock = self.steering.locked_on();
        scene.draw(canvas, above_footer(canvas.area()));
        hints::draw(canvas, &scene.view, &self.steering);
        if !self.has_started && self.next_tick.is_none() {
            hints::draw_waiting(canvas, &scene.view);
        }
    }
}
