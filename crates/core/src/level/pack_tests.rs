//! Packs, and a level's own tuning and variants: reading, errors and writing.

use std::fs;
use std::path::Path;

use tempfile::TempDir;
use woodlands_fixtures::sample;

use super::{Level, Origin, Pack, Playable};
use crate::common::{Content, Difficulty, Tint, TuningKey};
use crate::grid::{Speed, Studs};
use crate::parse::Source;

static WAKE: TuningKey<Studs> = TuningKey::named("flower.wake");
static SPEED: TuningKey<Speed> = TuningKey::named("flower.speed");

const TRAIL: &str = r#"Level(chunks: [Chunk(rows: ["@==>"])])"#;

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn levels(pack: &Pack) -> Vec<Level> {
    (0..pack.count()).map(|index| pack.level(index).unwrap().read(Content::built_in()).unwrap()).collect()
}

fn one_file(text: &str) -> Pack {
    Pack::in_one_file(Source::new("one.ron", text), Path::new("one.ron")).unwrap()
}

/// The one error of a level with these further fields is at the `¦`, and says `cause`.
#[track_caller]
fn refused(fields: &str, enemy: &str, cause: &str) {
    let text = format!(r#"Level({fields} chunks: [(rows: ["@==>"], enemies: [{enemy}])])"#);
    let report = Level::from_ron(&text.replace('¦', "")).unwrap_err();
    assert_eq!(report.places(), [(1, text.find('¦').unwrap() + 1)], "{report}");
    assert!(report.to_string().contains(cause), "{report}");
}

#[test]
fn the_pack_of_format_1_opens_with_every_value() {
    let pack = Pack::open(&sample("tests/samples/pack-1.ron")).unwrap();
    assert_eq!(
        [&pack.name, &pack.author, &pack.about],
        ["The Lamplighter's Round", "A lamplighter", "Two short walks."]
    );
    let [gate, ford] = &levels(&pack)[..] else { panic!("it has two levels") };
    let facts = |level: &Level| {
        let tuning = level.plan().tuning_at(Difficulty::Normal);
        let honey = tuning.item(tuning.content.item_named("honey").unwrap()).about.clone();
        (tuning.get(&WAKE), tuning.player.health, honey, tuning.content.item_named("knife"))
    };
    assert_eq!(facts(gate), (Studs::whole(12), 100, "It mends you.".to_owned(), None));
    assert_eq!(facts(ford), (Studs::whole(10), 60, "It mends you well.".to_owned(), None));
    let [red] = &gate.plan().variants[..] else { panic!("only a variant that is placed is inherited") };
    assert_eq!((red.numbers.get(&SPEED), red.tint), (Some(Speed::from_f64(26.0)), Some(Tint([0xc0, 0x20, 0x20]))));
    assert_eq!((ford.plan().variants[0].name.as_str(), ford.plan().min_players), ("greedy", 2));
}

#[test]
fn a_level_of_a_pack_is_written_with_all_that_it_needs() {
    for level in levels(&Pack::open(&sample("tests/samples/pack-1.ron")).unwrap()) {
        let text = level.plan().to_string();
        assert_eq!(Level::from_ron(&text).unwrap().plan(), level.plan(), "{text}");
    }
}

#[test]
fn a_packed_folder_keeps_every_comment_and_every_level() {
    let a = format!("#![enable(implicit_some)]\r\n// Issue #1 of a.\r\n{TRAIL} // The end of a.");
    let b = "/* Before b. */ Level(intro: \"Two\n  lines\", chunks: [(rows: [\"@=>\"])]) // Row b.\n";
    let list = format!("// The pack.\nPack(levels: [ // First.\n\"a.ron\", /* Then. */ \"more/b.ron\", {TRAIL}])");
    let folder = folder(&[("pack.ron", &list), ("a.ron", &a), ("more/b.ron", b)]);
    let pack = Pack::open(folder.path()).unwrap();
    let text = pack.to_one_file().unwrap();
    for comment in ["The pack.", "First.", "Issue #1 of a.", "The end of a.", "Then.", "Before b.", "Row b."] {
        assert!(text.contains(comment), "{text}");
    }
    let plans = |pack: &Pack| levels(pack).iter().map(|level| level.plan().clone()).collect::<Vec<_>>();
    assert_eq!(plans(&one_file(&text)), plans(&pack));
    assert_eq!(one_file(&text).to_one_file().unwrap(), text);
}

#[test]
fn an_error_in_a_packed_level_points_into_the_packs_file() {
    let pack = one_file(
        "Pack(levels: [\n  Level(chunks: [(rows: [\"@=>\"])]), Level(oil: 2000,\n chunks: [(rows: [\"@0>\"])])])",
    );
    let report = pack.level(1).unwrap().read(Content::built_in()).unwrap_err();
    assert_eq!(report.places()[..2], [(2, 48), (3, 21)], "{report}");
    assert!(report.to_string().contains("one.ron:2:48"), "{report}");
}

#[test]
fn a_pack_names_no_file_outside_its_folder() {
    let home = folder(&[("outside.ron", TRAIL), ("pack/gate.ron", TRAIL), ("pack/inner/x.ron", TRAIL)]);
    let outside = home.path().join("outside.ron");
    let open = |name: &str| {
        fs::write(home.path().join("pack/pack.ron"), format!("Pack(levels: [\n{name:?}])")).unwrap();
        Pack::open(&home.path().join("pack"))
    };
    let mut cases = vec![
        ("../outside.ron", "is outside the pack's folder"),
        ("inner/../../outside.ron", "is outside the pack's folder"),
        (outside.to_str().unwrap(), "is outside the pack's folder"),
        ("inner", "is not a file"),
        ("gaet.ron", "did you mean `gate.ron`?"),
    ];
    #[cfg(unix)]
    {
        let link = |target: &str, name: &str| std::os::unix::fs::symlink(target, home.path().join(name)).unwrap();
        link("../outside.ron", "pack/link.ron");
        link("..", "pack/up");
        link("inner/x.ron", "pack/near.ron");
        cases.extend([("link.ron", "leads outside"), ("up/outside.ron", "leads outside")]);
        cases.push(("..\\outside.ron", "on every system"));
        assert!(open("near.ron").is_ok());
    }
    for (name, cause) in cases {
        let report = open(name).unwrap_err();
        assert!(report.places() == [(2, 1)] && report.to_string().contains(cause), "{report}");
    }
    fs::write(home.path().join("sent.ron"), r#"Pack(levels: ["outside.ron"])"#).unwrap();
    assert!(Pack::open(&home.path().join("sent.ron")).unwrap_err().to_string().contains("only a folder's `pack.ron`"));
}

#[test]
fn a_pack_past_a_limit_or_of_a_newer_format_is_refused() {
    let read = |fields: &str, count| {
        let text = format!("Pack({fields} levels: [{}])", format!("{TRAIL},").repeat(count));
        Pack::in_one_file(Source::new("", &text), Path::new("a")).map(drop).map_err(|report| report.to_string())
    };
    assert_eq!(read("", 100), Ok(()));
    for (fields, count, cause) in [("", 101, "the limit is 100"), ("", 0, "no levels"), ("format: 2,", 1, "newer than")]
    {
        assert!(read(fields, count).unwrap_err().contains(cause), "{cause}");
    }
    let folder = folder(&[("pack.ron", r#"Pack(levels: ["big.ron", "big.ron"])"#)]);
    fs::File::create(folder.path().join("big.ron")).unwrap().set_len(9 << 20).unwrap();
    assert!(Pack::open(folder.path()).unwrap_err().to_string().contains("16 MiB in all"));
}

#[test]
fn a_folder_without_a_list_is_a_pack_in_the_order_of_its_numbers() {
    let folder =
        folder(&["10.ron", "2.ron", "1.ron", "B1.ron", "a.ron", "a2.ron", "notes.txt"].map(|name| (name, TRAIL)));
    let Ok(Playable::Pack(pack)) = Playable::at(folder.path()) else { panic!("a folder is a pack") };
    let names: Vec<_> = (0..pack.count()).map(|index| Playable::name_of(pack.file_of(index).unwrap())).collect();
    assert_eq!(names, ["1", "2", "10", "a", "a2", "B1"]);
    assert_eq!((pack.origin(0).next(), pack.origin(5).next()), (Some(pack.origin(1)), None));
}

#[test]
fn a_file_that_a_pack_names_gets_the_packs_content() {
    let list = r#"Pack(levels: ["a.ron", "b.ron"], tuning: (player: (health: 7)))"#;
    let folder = folder(&[("pack.ron", list), ("a.ron", TRAIL), ("b.ron", TRAIL), ("c.ron", TRAIL)]);
    let health = |name| {
        let level = Origin::of_file(&folder.path().join(name)).level(0, None).unwrap();
        level.plan().tuning_at(Difficulty::Normal).player.health
    };
    assert_eq!(["b.ron", "c.ron"].map(health), [7, 100]);
}

#[test]
fn a_mistake_in_a_variant_is_pointed_at() {
    let red = |more: &str| format!(r#"variants: [(name: "red", {more})],"#);
    refused(&red("numbers: (¦sped: 26), kind: FlowerTrap"), "", "did you mean `speed`?");
    refused(&red("kind: FlowerTrap, numbers: (speed: ¦900)"), "", "runs from 0 to 60");
    refused(&red("kind: FlowerTrap, numbers: (struggle: ¦1)"), "", "`tuning: (flower: (struggle: ..))`");
    refused(&red("kind: Stalker, numbers: (mind: (most: ¦9))"), "", "the same for every Stalker");
    refused(&red("kind: Owl, tint: ¦\"crimson\""), "", "six hexadecimal digits");
    refused(&red("kind: ¦PathMonster"), "", "has no variants");
    refused(r#"variants: [¦(name: "red", numbers: (speed: 1))],"#, "", "has no `kind`");
    refused(r#"variants: [(name: "a", kind: Owl), (name: ¦"a", kind: Owl)],"#, "", "a second variant named `a`");
    refused(&red("kind: Owl"), r#"(kind: Owl, at: (1, 0), variant: ¦"rde")"#, "did you mean `red`?");
    refused(&red("kind: Owl"), r#"(kind: Echo, at: (1, 0), variant: ¦"red")"#, "a variant of Owl, and this is an Echo");
    let many = (0..100).map(|number| format!(r#"(name: "{number}", kind: Owl), "#)).collect::<Vec<_>>().concat();
    refused(&format!(r#"variants: [{many}¦(name: "a", kind: Owl)],"#), "", "the limit is 100");
}

#[test]
fn a_levels_tuning_is_checked_as_a_tuning_file_is() {
    refused("tuning: (¦flowr: (speed: 1)),", "", "did you mean `flower`?");
    refused("tuning: (sight: (reach: ¦31)),", "", "30 studs at most");
    refused("tuning: (mind: (control_from: ¦200)),", "", "`control_from` is above `most`");
    refused(r#"tuning: (without: [¦"knif"]),"#, "", "did you mean `knife`?");
    refused(&format!(r#"tuning: (without: [{}¦"knife"]),"#, r#""knife", "#.repeat(1000)), "", "the limit is 1,000");
}
