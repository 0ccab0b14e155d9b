//! When the screens make a sound, and when they keep quiet. No device is opened.

use std::sync::mpsc::Receiver;

use woodlands_output::audio::{MixerCommand, Tune};
use woodlands_session::session::Session;

use super::*;
use crate::ui::Speaker;

struct SoundCapture(Player, Receiver<MixerCommand>);

impl SoundCapture {
    fn new(opening: StartScreen, speaker: Speaker) -> Self {
        let mut player = Fixture::default().open(None);
        let (speaker, orders) = speaker.captured();
        let context = Context::new(player.folders(), Settings::default(), Display::BEST, None);
        player.app = App::new(context.with_speaker(speaker), opening);
        player.refresh();
        Self(player, orders)
    }

    fn game(rows: &[&str]) -> Self {
        let setup = Setup::new(&level(rows, "watcher: false"), 1);
        Self::new(StartScreen::Play(NewGame { setup, origin: None, takes_turns: false }), Speaker::default())
    }

    /// The speaker's commands during `act`, with each run of ticks as one word.
    fn during(&mut self, act: impl FnOnce(&mut Player) -> &mut Player) -> String {
        self.1.try_iter().for_each(drop);
        act(&mut self.0);
        let word = |order| if let MixerCommand::Cues(_) = order { "ticks".to_owned() } else { format!("{order:?}") };
        let mut words: Vec<_> = self.1.try_iter().map(word).collect();
        words.dedup();
        words.join(" ")
    }
}

#[test]
fn the_title_plays_its_tune_once_and_then_sleeps() {
    let mut title = SoundCapture::new(StartScreen::Title, Speaker::default());
    assert!(title.1.try_iter().any(|order| matches!(order, MixerCommand::Play(Tune::Title))));
    assert_eq!(title.during(|it| it.goes_to("Scores").press("esc").wait(60_000)), "");
    assert_eq!(title.0.app.wake_at(), None);
}

#[test]
fn a_game_is_heard_while_it_runs_and_is_silent_while_paused() {
    let mut game = SoundCapture::game(&["@==========>"]);
    assert_eq!(game.during(|it| it.press("x").wait(200)), "ticks");
    assert_eq!(game.during(|it| it.press("p").wait(2000)), "Silence");
    assert_eq!(game.during(|it| it.press("p").wait(200)), "ticks");
    assert_eq!(game.during(|it| it.send(UiEvent::FocusLost).wait(2000)), "Silence");
}

#[test]
fn each_ending_has_its_tune() {
    assert_eq!(SoundCapture::game(&["@>"]).during(|it| it.press("d").wait(2000)), "ticks Play(Escape)");
    assert_eq!(SoundCapture::game(&DOOMED).during(|it| it.press("x").wait(40_000)), "ticks Play(Death)");
}

#[test]
fn a_replay_is_silent_while_it_seeks_races_or_is_paused() {
    let session = Session::open(woodlands_fixtures::sample("saves/the-long-stare.session")).unwrap();
    let mut viewer = SoundCapture::new(StartScreen::Replay(session, 0, None), Speaker::default());
    assert_eq!(viewer.during(|it| it.wait(200)), "ticks");
    assert_eq!(viewer.during(|it| it.press("right").wait(100).press("left").wait(100)), "Silence");
    assert_eq!(viewer.during(|it| it.wait(200)), "ticks");
    assert_eq!(viewer.during(|it| it.press("space . .").wait(500)), "Silence");
    assert_eq!(viewer.during(|it| it.press("space").wait(100).press("up up").wait(500)), "ticks Silence");
    assert_eq!(viewer.during(|it| it.press("down").wait(200).press("esc")), "ticks Silence Play(Title)");
}

#[test]
fn volume_and_mute_are_heard_at_once_and_saved() {
    let mut it = SoundCapture::new(StartScreen::Title, Speaker::default());
    assert_eq!(it.during(|it| it.click("Settings").click("Volume")), "Volume(90) Play(Sample)");
    assert_eq!(it.during(|it| it.click("Play sound").click("Volume")), "Silence");
    let saved = Settings::load(&it.0.folders().settings()).unwrap();
    assert_eq!(saved, Settings { sound: false, volume: 80, ..Settings::default() });
    assert_eq!(it.during(|it| it.click("Play sound")), "Volume(80) Play(Sample)");
}

#[test]
fn an_ssh_login_and_the_mute_flag_are_silent_until_settings_says_otherwise() {
    for (is_muted, is_remote, why) in [(true, false, "because of --mute"), (false, true, "SSH login")] {
        let mut it =
            SoundCapture::new(StartScreen::Title, Speaker::of_system(is_muted, |name| is_remote && name == "SSH_TTY"));
        assert!(it.1.try_recv().is_err());
        assert_eq!(it.during(|it| it.click("Settings").click("Volume").sees(why)), "");
        assert_eq!(it.during(|it| it.click("Play sound").sees_no(why)), "Volume(90) Play(Sample)");
        let saved = Settings::load(&it.0.folders().settings()).unwrap();
        assert_eq!((saved.sound, saved.sound_over_ssh), (true, is_remote));
    }
}
