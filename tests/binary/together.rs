//! A host, `join` and an SSH client, each the real thing, on 127.0.0.1.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::command;
use crate::pty::Terminal;
use crate::ssh::SshGuest;

const HERE: &str = "--bind 127.0.0.1 --port 0";
const IN_PLAY: &str = "g point";

/// A home with a short level and a long one.
fn home() -> TempDir {
    let home = TempDir::new().unwrap();
    for (name, length) in [("short.ron", 4), ("long.ron", 400)] {
        let level = format!("Level(watcher: false, chunks: [Chunk(rows: [\"=@{}>\"])])", "=".repeat(length));
        std::fs::write(home.path().join(name), level).unwrap();
    }
    home
}

fn said(home: &Path, line: &str) -> (Option<i32>, String) {
    let output = command(home, line).output().unwrap();
    (output.status.code(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
}

fn join(home: &TempDir, invite: &str, name: &str) -> Terminal {
    Terminal::run(home.path(), &format!("{} --name {name}", invite.strip_prefix("woodlands ").unwrap()))
}

fn only_session(home: &TempDir) -> String {
    let files: Vec<_> = std::fs::read_dir(home.path().join("saves")).unwrap().collect();
    assert_eq!(files.len(), 1);
    files[0].as_ref().unwrap().path().to_string_lossy().into_owned()
}

struct Headless {
    process: Child,
    invite: String,
    ssh: String,
}

impl Headless {
    fn run(home: &TempDir, line: &str) -> Self {
        let mut host = command(home, &format!("{line} --headless {HERE}"));
        let mut process = host.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
        Self { invite: lines.next().unwrap(), ssh: lines.next().unwrap(), process }
    }

    fn stop(mut self) {
        let kill = format!("kill -TERM {}", self.process.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert!(self.process.wait().unwrap().success());
    }
}

impl Drop for Headless {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

/// An SSH guest's terminal.
struct GuestTerminal(SshGuest, vt100::Parser);

impl GuestTerminal {
    fn run(line: &str) -> Self {
        Self(
            SshGuest::run(line, (80, 24)).unwrap(),
            vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
        )
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) -> &SshGuest {
        let started = std::time::Instant::now();
        while !self.1.screen().contents().replace('\n', "").contains(text) {
            let left = Duration::from_mins(1).checked_sub(started.elapsed());
            let bytes = left.and_then(|left| self.0.output.recv_timeout(left).ok());
            self.1.process(&bytes.unwrap_or_else(|| panic!("no `{text}` in:\n{}", self.1.screen().contents())));
        }
        &self.0
    }

    /// Waits for the end, and gives the exit status and whether the terminal is as it was.
    fn end(mut self) -> (Option<u32>, bool) {
        self.0.output.iter().for_each(|bytes| self.1.process(&bytes));
        let screen = self.1.screen();
        let is_restored = !screen.alternate_screen() && is_usable(screen);
        (self.0.session.join().unwrap().ok().flatten(), is_restored)
    }
}

fn is_usable(screen: &vt100::Screen) -> bool {
    !screen.hide_cursor()
        && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
        && screen.bgcolor() == vt100::Color::Default
}

#[test]
fn a_headless_host_serves_a_game_to_both_kinds_of_guest_and_sends_them_home_when_it_stops() {
    let hosts = home();
    let guests = home();
    let host = Headless::run(&hosts, "host short.ron --players 2");
    let code = host.ssh.split([' ', '@']).nth(3).unwrap().to_owned();
    let mut joined = join(&guests, &host.invite, "Wren");
    joined.wait_for("It begins once 2 are here");
    let mut far = GuestTerminal::run(&host.ssh);
    far.wait_for("v pixels").press("\rhello there\r");
    joined.wait_for("hello there").press("D");
    // A letter that comes straight after a chat line would be taken for the rest of a paste.
    std::thread::sleep(std::time::Duration::from_millis(100));
    far.0.press("D");
    joined.wait_for("lobby");
    far.wait_for("lobby");
    host.stop();
    assert_eq!((joined.status(), joined.changed_modes()), (0, vec![]));
    assert!(joined.shows("the host has ended the party"));
    far.wait_for("the host has ended the party");
    assert_eq!(far.end(), (Some(0), true));

    assert_eq!(said(hosts.path(), &format!("verify {}", only_session(&hosts))).0, Some(0));
    for home in [&hosts, &guests] {
        let (status, events) = said(home.path(), &format!("export {} --format jsonl -o -", only_session(home)));
        assert!(status == Some(0) && events.contains("hello there") && !events.contains(&code), "{events}");
    }
    let export_level =
        |home: &TempDir| said(home.path(), &format!("export {} --format ron -o -", only_session(home))).0;
    assert_eq!([&hosts, &guests].map(export_level), [Some(0), Some(1)]);
}

#[test]
fn a_partys_ending_offers_the_best_moment_to_each_player_who_has_a_session() {
    let [hosts, guests] = [home(), home()];
    let mut host = Terminal::run(hosts.path(), &format!("host short.ron --players 3 {HERE}"));
    let invite = host.wait_for("you, hosting").wait_for("Listening on 127.0.0.1 only").row_from("woodlands join");
    let ssh = host.row_from("ssh -p");
    let mut guest = join(&guests, &invite, "Wren");
    host.wait_for("@ Wren");
    let mut far = GuestTerminal::run(&ssh);
    far.wait_for("v pixels");
    host.wait_for(IN_PLAY).press("D");
    guest.wait_for(IN_PLAY).press("D");
    far.wait_for(IN_PLAY).press("D");
    far.wait_for("back to the lobby");
    assert!(!far.1.screen().contents().contains("best moment"));
    for player in [&mut host, &mut guest] {
        // An end screen ignores keys at first.
        player.wait_for("c best moment").wait_until(|player| player.press("c").shows("e export 0:0"));
    }
}

#[test]
fn a_host_with_a_screen_invites_starts_and_outlives_a_guest_who_is_killed() {
    let hosts = home();
    let guests = home();
    let mut host = Terminal::run(hosts.path(), &format!("host long.ron {HERE}"));
    let invite = host.wait_for("you, hosting").wait_for("Listening on 127.0.0.1 only").row_from("woodlands join");
    host.press("c")
        .wait_until(|host| String::from_utf8_lossy(&host.written).contains("\x1b]52;c;d29vZGxhbmRzIGpvaW4g"));
    let mut guest = join(&guests, &invite, "Wren");
    host.wait_for("@ Wren").press("\r").wait_for("Waiting for Wren.").press("\x1b[B\r").wait_for(IN_PLAY);
    guest.wait_for(IN_PLAY).signal("KILL");
    host.press("p").wait_for("Paused").press("\x1b[A\x1b[A\x1b[A\r").wait_for("away");
    let mut guest = join(&guests, &invite, "Wren");
    guest.wait_for(IN_PLAY);
    host.wait_for("Remove Wren").press("\x1b[A\r");
    assert_eq!((guest.status(), guest.changed_modes()), (1, vec![]));
    assert!(guest.shows("taken you out of the party"));
    host.wait_for("The invite has changed");
    let (status, why) = said(guests.path(), invite.strip_prefix("woodlands ").unwrap());
    assert!(status == Some(1) && why.contains("refused the invite's code"), "{why}");
    assert_eq!((host.press("\x03").status(), host.changed_modes()), (0, vec![]));
    assert_eq!(said(hosts.path(), &format!("verify {}", only_session(&hosts))).0, Some(0));
}

#[test]
fn the_host_chooses_the_game_and_its_difficulty_and_fills_a_seat_with_a_bot() {
    let home = home();
    let down = "\x1b[B";
    let mut host = Terminal::run(home.path(), &format!("host --seed 7 {HERE}"));
    host.wait_for("Set out").wait_for("A chosen night, normal");
    host.press(&format!("{down}{down}\x1b[C")).wait_for("A chosen night, cruel");
    host.press("\x1b[A\r").wait_for("The daily run").press(&format!("{down}\r")).wait_for("The daily run, normal");
    host.press(&format!("{down}{down}\r")).wait_for("Remove Bot 1").press("\x1b[A\x1b[A\x1b[A\r");
    host.wait_for(IN_PLAY).wait_for("Bot 1").press("p").wait_for("The map").press("\x1b[A\x1b[A\r");
    assert_eq!(host.wait_for("Set out").press("\x1b").wait_for("› End the party").press("\r").status(), 0);
}

#[test]
fn a_host_that_is_killed_leaves_usable_terminals_and_a_game_to_resume() {
    let hosts = home();
    let guests = home();
    let host = Headless::run(&hosts, "host long.ron --players 2");
    let mut joined = join(&guests, &host.invite, "Wren");
    let mut far = GuestTerminal::run(&host.ssh);
    let greeting = String::from_utf8_lossy(&far.0.output.recv().unwrap()).into_owned();
    let return_code = greeting.split(' ').find(|word| word.starts_with('+')).unwrap();
    joined.wait_for(IN_PLAY).press("\rremember me\r").wait_for("remember me");
    joined.wait_until(|_| {
        let is_begun = std::fs::read_dir(hosts.path().join("saves")).is_ok_and(|files| files.count() > 0);
        is_begun
            && said(hosts.path(), &format!("export {} --format jsonl -o -", only_session(&hosts)))
                .1
                .contains("remember me")
    });
    far.wait_for("remember me");
    drop(host);
    far.0.output.iter().for_each(|bytes| far.1.process(&bytes));
    assert!(is_usable(far.1.screen()));
    joined.wait_for("Calling again").press("\x03");
    assert_eq!((joined.status(), joined.changed_modes()), (0, vec![]));

    let host = Headless::run(&hosts, "resume --players 1");
    let mut joined = join(&guests, &host.invite, "Wren");
    joined.wait_for(IN_PLAY);
    GuestTerminal::run(&host.ssh).wait_for("Take a new seat");
    GuestTerminal::run(&host.ssh.replace('@', &format!("{return_code}@"))).wait_for(IN_PLAY);
    host.stop();
    assert_eq!(said(hosts.path(), &format!("verify {}", only_session(&hosts))).0, Some(0));
}

#[test]
fn a_login_name_is_never_sent_and_the_host_gives_a_kept_seat_to_a_stranger() {
    let homes = [(); 3].map(|()| home());
    let mut host = Terminal::run(homes[0].path(), &format!("host long.ron --players 2 {HERE}"));
    let invite = host.wait_for("@ Host").wait_for("Listening on 127.0.0.1 only").row_from("woodlands join");
    let mut first = Terminal::run(homes[1].path(), invite.strip_prefix("woodlands ").unwrap());
    first.wait_for(IN_PLAY).signal("KILL");
    host.wait_for(IN_PLAY).press("p").wait_for("Paused").press("\x1b[A\x1b[A\x1b[A\r").wait_for("Give Guest 1's seat");
    host.press("\x1b[A\r").wait_for("› To whoever comes next").press("\r").wait_for("free");
    let mut second = join(&homes[2], &invite, "Ash");
    second.wait_for(IN_PLAY);
    host.wait_for("@ Ash").wait_until(|host| !host.shows("Guest 1"));
}

#[test]
fn a_fifth_player_is_offered_the_game_to_watch_whichever_way_they_come() {
    let home = home();
    let host = Headless::run(&home, "host long.ron");
    let mut four = [(); 4].map(|()| GuestTerminal::run(&host.ssh));
    for guest in &mut four {
        guest.wait_for("@ Guest 4");
    }
    for guest in &mut four {
        guest.wait_for("I am ready").press("\r");
    }
    four[0].wait_for(IN_PLAY);
    let mut far = GuestTerminal::run(&host.ssh);
    let mut joined = join(&home, &host.invite, "Wren");
    far.wait_for("The party is full, but you can watch").press("\r");
    far.wait_for("other eyes");
    joined.wait_for("Watch the game").press("\r").wait_for("other eyes");
}

#[test]
fn a_party_is_watched_paused_saved_and_resumed_under_one_invite() {
    let [hosts, guests, spectators] = [(); 3].map(|()| home());
    let up = "\x1b[A";
    let down = "\x1b[B";
    let mut host = Terminal::run(hosts.path(), &format!("host long.ron {HERE}"));
    let invite = host.wait_for("you, hosting").wait_for("Listening on 127.0.0.1 only").row_from("woodlands join");
    let ssh = host.row_from("ssh -p");
    let mut guest = join(&guests, &invite, "Wren");
    let mut spectator = join(&spectators, &format!("{invite} --watch"), "Kim");
    host.wait_for("@ Wren").wait_for("Watching: Kim").press("\r");
    guest.wait_for("Waiting for you.").press("\r").wait_for("Kim watching");
    spectator.wait_for("Watching Host").press("\t").wait_for("Watching Wren").press("\rbehind you\r");
    let mut far = GuestTerminal::run(&ssh.replace('@', "+watch@"));
    far.wait_for("Watching Host");

    host.wait_for("Kim: behind you").press("p");
    guest.wait_for("Host asks for a pause").press("p").wait_for("Paused");
    spectator.wait_for("The players have paused");
    host.wait_for("Paused").press(&format!("{up}{up}\r")).wait_for("Resume a saved game").wait_for("Kim: behind you");
    host.press(&format!("{down}{down}{down}\r")).wait_for("Saved games").press("\r").wait_for("Set out");
    guest.wait_for("on from 0:").press("\r").wait_for("I am not ready");
    assert_eq!(host.row_from("woodlands join"), invite);
    host.wait_for("Waiting for you.").wait_until(|host| !host.shows("Difficulty"));
    host.wait_for("› Set out").press("\r").wait_for(IN_PLAY);
    guest.wait_for(IN_PLAY);
    spectator.wait_for("Watching Host");
    host.press("p");
    guest.wait_for("Host asks for a pause").press("p");
    host.wait_for("Paused").press(&format!("{up}{up}\r")).wait_for("Resume a saved game").wait_for("Difficulty");

    assert_eq!([host.press("\x03").status(), spectator.status(), guest.status()], [0; 3]);
    assert_eq!(said(hosts.path(), &format!("verify {}", only_session(&hosts))).0, Some(0));
    assert!(!spectators.path().join("saves").exists());
}

#[test]
fn a_wrong_call_exits_with_2_and_a_failed_connection_with_1_and_each_names_its_cause() {
    let home = home();
    let host = Headless::run(&home, "host long.ron");
    let invite = host.invite.strip_prefix("woodlands ").unwrap();
    let port = host.ssh.split(' ').nth(2).unwrap();
    for (line, status, cause) in [
        (invite.replace('@', "s@"), 1, "refused the invite's code"),
        (format!("{}AAAAAAAAAAAAAAAA", &invite[..invite.len() - 16]), 1, "not the one in the invite"),
        (format!("host --headless --bind 127.0.0.1 --port {port}"), 1, "is in use"),
        (invite.to_owned(), 2, "needs a terminal"),
        (format!("{invite} --name a-name-that-is-too-long"), 2, "1 to 16 characters"),
        ("join 127.0.0.1".to_owned(), 2, "not an invite"),
        (format!("host --headless --players 5 {HERE}"), 2, "--players"),
    ] {
        let (code, message) = said(home.path(), &line);
        assert!(code == Some(status) && message.contains(cause), "{line}: {code:?} {message}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_game_alone_has_no_runtime_and_no_network_socket() {
    let home = home();
    // A runtime polls, and a socket of the network's is in one of the kernel's tables.
    let has_each = |line: &str, shown| {
        let mut terminal = Terminal::run(home.path(), line);
        let process = format!("/proc/{}", terminal.wait_for(shown).id());
        let open =
            std::fs::read_dir(format!("{process}/fd")).unwrap().filter_map(|fd| fd.ok()?.path().read_link().ok());
        let open: Vec<_> = open.map(|link| link.to_string_lossy().into_owned()).collect();
        let tables =
            ["tcp", "tcp6", "udp", "udp6"].map(|table| std::fs::read_to_string(format!("{process}/net/{table}")));
        let tables: String = tables.into_iter().flatten().collect();
        let is_listed = |inode: &str| tables.lines().any(|line| line.split_whitespace().nth(9) == Some(inode));
        let mut sockets = open.iter().filter_map(|link| link.strip_prefix("socket:[")?.strip_suffix(']'));
        (open.iter().any(|link| link.contains("eventpoll")), sockets.any(is_listed))
    };
    assert_eq!(has_each("play long.ron", "first key"), (false, false));
    assert_eq!(has_each(&format!("host long.ron {HERE}"), "Set out"), (true, true));
}

#[test]
fn each_invite_is_copied_alone_and_join_asks_for_one_that_is_not_given() {
    let hosts = home();
    let guests = home();
    let mut host = Terminal::run(hosts.path(), &format!("host long.ron {HERE}"));
    let invite = host.wait_for("you, hosting").row_from("woodlands join");
    let ssh = host.row_from("ssh -p");
    for (key, line) in [("c", &invite), ("C", &ssh)] {
        let copied = format!("\x1b]52;c;{}\x07", data_encoding::BASE64.encode(line.as_bytes()));
        host.press(key).wait_until(|host| String::from_utf8_lossy(&host.written).contains(&copied));
    }
    let mut guest = Terminal::run(guests.path(), "join --name Wren");
    guest.wait_for("Paste the invite").press(&format!("\x1b[200~{invite}\x1b[201~\r")).wait_for("@ Wren");
}

#[test]
fn a_guests_own_session_keeps_the_nights_secrets_and_a_lantern_given_to_host_makes_it_practice() {
    const SEED: &str = "285462099";
    for (option, is_practice) in [("", false), ("--lantern candle", true)] {
        let hosts = home();
        let guests = home();
        let host = Headless::run(&hosts, &format!("host --players 1 --seed {SEED} {option}"));
        let mut guest = join(&guests, &host.invite, "Wren");
        guest.wait_for(IN_PLAY).wait_until(|_| said(guests.path(), "sessions").1.contains("as a guest"));
        host.stop();
        assert_eq!(guest.status(), 0);
        assert_eq!(said(hosts.path(), "sessions").1.contains(", practice"), is_practice);
        assert!(!said(guests.path(), "sessions --json").1.contains(SEED));
        let export = |options| said(guests.path(), &format!("export {} -o - {options}", only_session(&guests)));
        assert_eq!(export("--reveal").0, Some(i32::from(!is_practice)));
        assert_eq!(export("").1.contains("creatures and items are left out"), !is_practice);
    }
}
