//! Tests that commands never overwrite the wrong file, and never leak the user's paths.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::pty::Terminal;

const LEVEL: &str = r#"Level(name: "Mine", chunks: [Chunk(rows: ["@=====>"])], watcher: false)"#;
const SIM: &str = "woodlands sim mine.ron --script walk.ron";
const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples");

/// A home with a level, a script and a session.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let home = Self(TempDir::new().unwrap());
        home.write("mine.ron", LEVEL);
        home.write("walk.ron", "[(0, Move(E))]");
        home.ok(&format!("mkdir levels saves; {SIM} --save old.session"));
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    /// The exit status and both outputs of a line of shell.
    fn run(&self, line: &str) -> (Option<i32>, String) {
        let script = format!(r#"woodlands() {{ "$0" "$@"; }}; {line}"#);
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, crate::WOODLANDS]).current_dir(&self.0).env("WOODLANDS_HOME", self.0.path());
        let ran = shell.env("SAMPLES", SAMPLES).output().unwrap();
        (ran.status.code(), String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).into_owned())
    }

    #[track_caller]
    fn ok(&self, line: &str) -> String {
        let (status, said) = self.run(line);
        assert_eq!(status, Some(0), "{line}: {said}");
        said
    }

    /// The line fails with this cause, and no file is changed, made or removed.
    #[track_caller]
    fn refuses(&self, line: &str, status: i32, cause: &str) {
        let files = || self.ok("find . -type f -exec cksum {} + | sort");
        let before = files();
        let ran = self.run(line);
        assert!(ran.0 == Some(status) && ran.1.contains(cause), "{line}: {ran:?}");
        assert_eq!(files(), before, "{line}");
    }

    /// The session's `About` block, decompressed.
    fn about(&self, name: &str) -> String {
        let file = fs::read(self.path(name)).unwrap();
        let mut about = Vec::new();
        std::io::copy(&mut flate2::read::DeflateDecoder::new(&file[12 + 22..]), &mut about).unwrap();
        String::from_utf8_lossy(&about).into_owned()
    }
}

#[test]
fn no_output_replaces_an_input_by_any_name() {
    let home = Home::new();
    home.ok("cp mine.ron levels/own.ron; ln walk.ron hard; ln -s walk.ron soft; echo '()' > slow.ron");
    home.refuses("woodlands sim own --bot careful --save levels/own.ron", 2, "the level that this command reads");
    for output in ["--save hard", "--trace soft", "--trace saves/../walk.ron", "--trace - >> walk.ron"] {
        home.refuses(&format!("{SIM} {output}"), 2, "a script that this command reads");
    }
    home.refuses("woodlands sim mine.ron --script - --trace walk.ron < walk.ron", 2, "a script");
    home.refuses(&format!("{SIM} --tuning slow.ron --save slow.ron"), 2, "the tuning");
    home.refuses("woodlands export - -o old.session --format cast < old.session", 2, "the session itself");
    home.refuses("woodlands gen --seed 1 -o settings.ron", 2, "your settings");
    home.ok("mkdir runs; ln -s ../walk.ron runs/0.session; ln -s ../walk.ron runs/1.session");
    home.refuses(&format!("{SIM} --runs 2 --save runs"), 2, "a script");
}

#[test]
fn only_a_level_replaces_a_level() {
    let home = Home::new();
    let utf16: Vec<u8> = format!("\u{feff}{LEVEL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let broken = b"// caf\xe9\nLevel(chunks: [Chunk(rows: [\"@=";
    for level in [LEVEL.as_bytes(), &utf16, broken, b"#![enable(implicit_some)]\n(name: \"x\", chunks: [])"] {
        home.write("other", level);
        for command in ["sim --bot careful --save", "sim --bot careful --trace", "export old.session --format gif -o"] {
            home.refuses(&format!("woodlands {command} other"), 2, "other is a level");
        }
    }
    home.ok("woodlands gen --seed 1 -o other && woodlands check other");
}

#[test]
fn two_outputs_never_share_a_file() {
    let home = Home::new();
    symlink("x.session", home.path("link")).unwrap();
    for outputs in ["x.session --trace ./x.session", "x.session --trace link", "old.session --trace ./old.session"] {
        home.refuses(&format!("{SIM} --save {outputs}"), 2, "the trace's file");
    }
    home.refuses(&format!("{SIM} --save - --trace /dev/stdout"), 2, "the trace's file");
    home.ok(&format!("{SIM} --save x.session > x.session && woodlands verify x.session"));
}

#[test]
fn an_output_that_runs_out_of_room_leaves_the_old_file() {
    let home = Home::new();
    let sim = "sim --bot careful --ticks 9";
    for command in ["gen --seed 1 -o", &format!("{sim} --save"), &format!("{sim} --save new --trace")] {
        home.refuses(&format!("ulimit -f 8; woodlands {command} old.session"), 1, "File too large");
    }
}

#[test]
fn pipes_devices_and_links_take_an_output() {
    let home = Home::new();
    let generate = "woodlands gen --seed 1 -o";
    let level = home.ok(&format!("{generate} -"));
    assert_eq!(home.ok(&format!("{generate} /dev/stdout | cat")), level);
    assert_eq!(home.ok(&format!("mkfifo pipe; cat pipe & {generate} pipe; wait; test -p pipe")), level);
    assert_eq!(home.ok(&format!("ln -s new link; {generate} link; test -L link && cat new")), level);
    assert_eq!(home.ok(&format!("echo a > log; {generate} /dev/fd/3 3>> log; cat log")), format!("a\n{level}"));
    home.ok(&format!("chmod 600 new; {generate} link; test -L link"));
    assert_eq!(home.path("new").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(home.ok(&format!("ln -s /dev/null null; {SIM} --save /dev/null --trace null")).starts_with("Escaped"));
    home.ok(&format!("{SIM} --save /dev/stdout | woodlands verify -"));
}

#[test]
fn a_session_in_play_can_be_read_but_neither_replaced_nor_deleted() {
    let home = Home::new();
    home.ok(&format!("{SIM} --ticks 5 --save saves/live.session"));
    let mut game = Terminal::run(home.0.path(), "resume");
    game.wait_for("first key");
    let commands = ["gen --seed 1 -o", "sim tutorial --bot careful --trace", "export old.session --format cast -o"];
    for command in commands.into_iter().chain(["sim tutorial --bot careful --save", "sessions --delete"]) {
        let (status, said) = home.run(&format!("woodlands {command} saves/live.session"));
        assert!(status == Some(1) && said.contains("another Woodlands"), "{command}: {said}");
    }
    assert!(home.ok("woodlands verify live").contains("5 ticks"));
}

#[test]
fn what_programs_leave_in_the_folders_is_not_listed_and_links_are() {
    let home = Home::new();
    let before = home.ok("woodlands levels; woodlands sessions");
    home.ok("cd levels; ln -s me@host.1 '.#a.ron'; ln -s gone b.ron; mkfifo c.ron; mkdir d.ron");
    home.ok("touch levels/._a.ron levels/a.ron~ 'levels/#a.ron#' saves/._a.session");
    assert_eq!(home.ok("woodlands levels; woodlands sessions"), before);
    home.ok("ln -s ../mine.ron levels/linked.ron; woodlands check linked");
}

#[test]
fn delete_takes_sessions_and_nothing_else() {
    let home = Home::new();
    home.ok(
        "cp old.session saves/a.session; echo torn > saves/b.session; ln -s ../old.session saves/c.session; : > empty",
    );
    for file in ["mine.ron", "empty", "saves"] {
        home.refuses(&format!("woodlands sessions --delete {file}"), 1, "not a Woodlands session");
    }
    home.refuses("woodlands sessions --delete -", 2, "standard input");
    let (status, said) = home.run("woodlands sessions --delete a gone b c");
    assert!(status == Some(1) && said.contains("named `gone`"), "{said}");
    assert_eq!(home.ok("ls saves"), "");
    home.ok("woodlands sessions --delete old.session && test ! -e old.session");
}

#[test]
fn a_dash_or_a_pipe_gives_a_session() {
    let home = Home::new();
    let events = home.ok("woodlands export old.session -o -");
    for name in ["-", "/dev/stdin"] {
        assert!(home.ok(&format!("cat old.session | woodlands verify {name}")).contains("ran the same"));
        assert_eq!(home.ok(&format!("cat old.session | woodlands export {name} -o -")), events);
    }
    home.refuses("yes | woodlands verify -", 1, "not a Woodlands session");
    for line in ["verify - -", "check - -", "play - --tuning -", "--tuning - check -"] {
        home.refuses(&format!("woodlands {line} < old.session"), 2, "only one file");
    }
    home.ok(&format!("{SIM} --ticks 5 --save part"));
    Terminal::run_piping(home.0.path(), "", "replay - < old.session").wait_for("take over");
    let mut game = Terminal::run_piping(home.0.path(), "", "resume - < part");
    game.wait_for("first key").press("D").wait_for("Escaped").press("\x03").status();
    assert!(home.ok("woodlands sessions").contains("escaped"));
}

#[test]
fn a_session_holds_no_folder() {
    let home = Home::new();
    home.ok(
        r#"mkdir private; cp mine.ron private; woodlands sim "$PWD/private/mine.ron" --script walk.ron --save new"#,
    );
    let about = home.about("new");
    assert!(about.contains("mine.ron") && !about.contains("private"), "{about}");
}

#[test]
fn a_released_session_passes_its_folder_to_no_takeover_and_no_export() {
    let home = Home::new();
    home.ok(r#"cp "$SAMPLES/own-level-1.session" theirs"#);
    assert!(home.about("theirs").contains("/levels/short-cut.ron"));
    let mut viewer = Terminal::run(home.0.path(), "replay theirs");
    viewer.wait_for("take over").press("0t").wait_for("first key").press("\x03").status();
    let about = home.about(home.ok("ls saves/*").trim());
    assert!(about.contains("short-cut.ron") && !about.contains("levels"), "{about}");
    assert!(!home.ok("woodlands export theirs -o -; woodlands export theirs -o - --format cast").contains("levels/"));
}

#[test]
fn an_option_is_offered_and_accepted_only_where_it_has_effect() {
    let home = Home::new();
    let offers = |command: &str| {
        let help = home.ok(&format!("woodlands {command} --help"));
        ["--tuning <", "--color <", "--ascii"].map(|option| help.contains(option))
    };
    assert_eq!(["", "play"].map(offers), [[true; 3]; 2]);
    assert_eq!(["sim", "check"].map(offers), [[true, false, false]; 2]);
    assert_eq!(["resume", "replay"].map(offers), [[false, true, true]; 2]);
    assert_eq!(["gen", "export", "verify", "levels", "sessions", "completions"].map(offers), [[false; 3]; 6]);
    home.refuses("woodlands --tuning unread levels", 2, "--tuning has no effect on `levels`");
    home.refuses("woodlands verify --ascii old.session", 2, "--ascii has no effect on `verify`");
    let fish = home.ok("woodlands completions fish");
    let completes = |command| fish.lines().any(|line| line.contains(command) && line.contains("-l ascii"));
    assert_eq!(["subcommand play", "subcommand gen"].map(completes), [true, false]);
}

#[test]
fn color_none_holds_for_every_kind_of_error() {
    let home = Home::new();
    for line in ["verify gone", "check walk.ron", "gen --seed many"] {
        let is_coloured = |line: &str| {
            let mut terminal = Terminal::run(home.0.path(), line);
            terminal.wait_for("error").status();
            terminal.written.contains(&0x1b)
        };
        let lines = [line.to_owned(), format!("{line} --color none"), format!("--color=never {line}")];
        assert_eq!(lines.map(|line| is_coloured(&line)), [true, false, false], "{line}");
    }
}

#[test]
fn the_events_of_an_unfinished_run_say_what_they_leave_out() {
    let said = Home::new().ok(r#"woodlands export "$SAMPLES/daily-1.session" -o -"#);
    assert!(said.contains("PlayerMoved") && said.contains("not over") && !said.contains("Entity"), "{said}");
}

#[test]
fn a_command_that_is_stopped_leaves_no_part_file_and_the_old_output() {
    use std::os::unix::process::ExitStatusExt;

    let home = Home::new();
    home.write("still.ron", "[]");
    home.write("trace", "old");
    let parts = || {
        let paths = fs::read_dir(&home.0).unwrap().map(|entry| entry.unwrap().path());
        paths.filter(|path| path.extension().is_some_and(|end| end == "part")).count()
    };
    let endless = "sim mine.ron --script still.ron --ticks 4000000000 --trace trace --save new";
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let mut sim = crate::command(&home.0, endless).spawn().unwrap();
        while parts() < 2 {
            assert_eq!(sim.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        home.ok(&format!("kill -{name} {}", sim.id()));
        assert_eq!((sim.wait().unwrap().signal(), parts()), (Some(number), 0));
        assert_eq!(home.ok("test ! -e new && cat trace"), "old");
    }
}
