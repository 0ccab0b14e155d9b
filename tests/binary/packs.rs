//! `pack`, `levels --add`, and packs wherever a level is taken.

use std::fs;

use tempfile::TempDir;

const PACK: &str = r##"// The round.
Pack(
    name: "The Round",
    levels: ["gate.ron", "ford.ron"],
    tuning: (items: [(name: "honey", about: "Sweet.", now: [Heal(5)])]),
    variants: [Variant(name: "red", kind: FlowerTrap, numbers: (speed: 26), tint: "#c02020")],
)"##;
const GATE: &str =
    r#"Level(name: "Gate", chunks: [(rows: ["@===>"], items: [(kind: "honey", at: (1, 0))])]) // Short."#;
const FORD: &str = r#"Level(name: "Ford", min_players: 2,
    chunks: [(rows: ["@=======>"], enemies: [(kind: FlowerTrap, at: (7, 0), variant: "red", hostile: false)])])"#;

/// A home with the folder `round`.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let home = Self(TempDir::new().unwrap());
        fs::create_dir(home.0.path().join("round")).unwrap();
        for (name, text) in [("round/pack.ron", PACK), ("round/gate.ron", GATE), ("round/ford.ron", FORD)] {
            home.write(name, text);
        }
        home
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The line exits with `status`, and says each of `parts` on one of its outputs.
    #[track_caller]
    fn says(&self, line: &str, status: i32, parts: &[&str]) {
        let ran = crate::command(&self.0, line).output().unwrap();
        let said = String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).into_owned();
        assert!(ran.status.code() == Some(status) && parts.iter().all(|it| said.contains(it)), "{line}: {said}");
    }
}

#[test]
fn a_pack_goes_from_a_folder_to_a_friend_and_out_of_a_session() {
    let home = Home::new();
    home.says("check round", 0, &["gate.ron: ok", "ford.ron: ok", "round: ok (2 levels)"]);
    home.says("check round/ford.ron round/1 campaign/2", 0, &["ford.ron: ok", "gate.ron: ok", "the-tall-grass: ok"]);
    home.says("pack round -o sent.ron", 0, &["2 levels"]);
    assert!(["// The round.", "// Short."].iter().all(|comment| home.read("sent.ron").contains(comment)));
    fs::remove_dir_all(home.0.path().join("round")).unwrap();
    home.says("levels --add sent.ron", 0, &["Installed The Round (2 levels)", "`woodlands play sent`"]);
    home.says("levels", 0, &["The Round, a pack of 2 levels", "sent/2"]);
    home.says("sim sent/2 --bot careful --audit --save game.session", 0, &["2 of 2 players got out"]);
    home.says("sim sent.ron/3 --bot careful", 1, &["its levels go from 1 to 2"]);
    home.says("export game.session -o ford.ron", 0, &[]);
    home.says("check ford.ron", 0, &["ford.ron: ok"]);
    assert!(["honey", "#c02020", "speed: 26"].iter().all(|own| home.read("ford.ron").contains(own)));
}

#[test]
fn a_broken_pack_is_neither_written_nor_installed_and_no_pack_is_overwritten() {
    let home = Home::new();
    home.says("pack round -o round/gate.ron", 2, &["a file of the pack"]);
    home.says("sim tutorial --bot careful --trace round/pack.ron", 2, &["would be overwritten"]);
    home.write("round/ford.ron", &FORD.replace("red", "rde"));
    home.write("round/mill.ron", GATE);
    for line in ["check round", "pack round -o sent.ron", "levels --add round"] {
        home.says(line, 1, &["ford.ron:2:", "did you mean `red`?", "1 of 2 levels failed", "mill.ron is not in"]);
    }
    assert_eq!(fs::read_dir(&home.0).unwrap().count(), 1);
}

#[test]
fn an_update_keeps_the_older_version_and_another_file_of_the_same_name_replaces_nothing() {
    let home = Home::new();
    home.says("levels --add round", 0, &["Installed"]);
    home.says("levels --add round", 0, &["Already installed"]);
    let first = home.read("levels/round.ron");
    home.write("round-v2.ron", &first.replace("Sweet.", "Sweeter."));
    home.says("levels --add round-v2.ron", 0, &["Updated", "`woodlands play round`", ".replaced"]);
    assert_eq!(home.read("levels/.replaced/round.ron"), first);
    for name in ["round", "tutorial"] {
        home.write(&format!("{name}.ron"), r#"Level(name: "Other", chunks: [(rows: ["@=>"])])"#);
        home.says(&format!("levels --add {name}.ron"), 0, &["Installed Other", &format!("`woodlands play {name}-2`")]);
    }
    assert!(home.read("levels/round.ron").contains("Sweeter."));
}

#[test]
fn the_examples_in_the_manual_make_a_sound_pack() {
    let home = Home::new();
    let blocks = include_str!("../../docs/packs.md").split("```ron\n// ").skip(1);
    for block in blocks.map(|rest| rest.split("```").next().unwrap()) {
        let (name, text) = block.split_once('\n').unwrap();
        home.write(name, text);
    }
    home.says("check round", 0, &["round: ok (2 levels)"]);
    assert!(home.read("round/pack.ron").contains("Lamplighter"));
}

#[cfg(unix)]
#[test]
fn a_hosts_lobby_offers_the_next_level_after_a_win() {
    let home = Home::new();
    let mut host = crate::pty::Terminal::run(home.0.path(), "host round --bind 127.0.0.1 --port 0");
    host.wait_for("Gate, normal").wait_for("Set out").press("\r").wait_for("g point");
    host.wait_until(|host| host.press("D").shows("back to the lobby"));
    host.wait_until(|host| host.press("\x1b").shows("Ford, normal"));
    host.wait_for("It needs 2 players").wait_for("Set out with a bot").press("\x03").status();
}
