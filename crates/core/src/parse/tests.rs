use std::collections::BTreeMap;

use serde::Deserialize;

use super::*;
use crate::grid::Studs;

#[derive(Debug, PartialEq, Deserialize)]
enum Bark {
    SilverBirch,
    Scarred(u8),
}

#[derive(Debug, PartialEq, Deserialize)]
struct Tree {
    name: String,
    bark: Bark,
    #[serde(default)]
    height: f64,
    hollow: Option<bool>,
    #[serde(default)]
    roots: Vec<(i32, i32)>,
    girth: Option<Studs>,
    nest: Option<(i32, i32)>,
    #[serde(default)]
    seed: u64,
}

const CLEAN: &str = "Tree(\n  name: \"Old one\",\n  bark: SilverBirch,\n  height: 4.0,\n  hollow: true\n)";

fn read(text: &str) -> Result<Tree, Report> {
    read_from(&Source::new("tree.ron", text))
}

fn read_from(source: &Source) -> Result<Tree, Report> {
    source.reading().checked(|_| Vec::new()).map(|(tree, _)| tree)
}

fn error(text: &str) -> String {
    read(text).unwrap_err().to_string()
}

#[test]
fn a_file_as_people_type_it_reads_as_the_clean_one() {
    let changes = [
        ("Tree(", "\u{feff}Tree("),
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("  ", "\t"),
        (" ", "\u{a0}"),
        ("Tree(", "// é\n/* a tree */ Tree /* this */ ( // here"),
        ("Tree(", "#![enable(implicit_some)]\nTree("),
        (",", " /* , */ ,"),
        ("true", "true // so\n"),
        ("true", "true,"),
        ("\n)", "\n) // end"),
        ("Tree", ""),
        ("Tree", "TREE"),
        ("true", "Some(true)"),
        ("true", "True"),
        ("4.0", "4"),
        ("SilverBirch", "silver_birch"),
        ("name", "Name"),
        ("\"Old one\"", "r#\"Old one\"# /* ) /* \" */ */"),
    ];
    for (from, to) in changes {
        assert_eq!(read(&CLEAN.replace(from, to)), Ok(read(CLEAN).unwrap()), "{from:?} as {to:?}");
    }
}

#[test]
fn every_form_of_ron_reads_as_ron_reads_it() {
    let forms = [
        ("", "roots: [(0x10, -0b11), (0o17, 1_000), (+5, 7i32)]"),
        ("", "height: .5, girth: Some(4.,)"),
        ("", "height: 1_0.5e-1f64, r#hollow: Some(false)"),
        ("#![enable(unwrap_variant_newtypes)]", "nest: Some(3, 4), hollow: Some(true)"),
        ("#![enable(implicit_some, unwrap_newtypes)] #![type = \"Tree\"]", "nest: (3, 4)"),
        ("#![enable(explicit_struct_names)]", "seed: 0xffff_ffff_ffff_fffe"),
    ];
    for (head, fields) in forms {
        for rest in ["name: \"a\\\n  \\u{e9}\\x41\", bark: r#SilverBirch", "name: r##\"\"#\"##, bark: Scarred(b'a')"] {
            let text = format!("{head} r#Tree({fields}, {rest})");
            assert_eq!(read(&text), Ok(ron::from_str(&text).unwrap()), "{text}");
        }
    }
}

#[test]
fn utf_16_reads_in_both_byte_orders_and_a_missing_byte_order_mark_is_reported() {
    for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(bytes_of).collect();
        let read_bytes = |bytes| read_from(&Source::decode("tree.ron", bytes).unwrap());
        assert_eq!(read_bytes(&bytes), Ok(read(CLEAN).unwrap()));
        assert!(read_bytes(&bytes[2..]).unwrap_err().to_string().contains("byte-order mark"));
    }
}

#[test]
fn an_error_shows_the_place_the_line_the_cause_and_the_fix() {
    let expected = [
        "error: unknown field `hieght`",
        " --> tree.ron:4:3",
        "  |",
        "4 |   hieght: 4.0,",
        "  |   ^^^^^^",
        "  |",
        "  = help: did you mean `height`?",
    ];
    let report = error(&CLEAN.replace("height", "hieght"));
    assert_eq!(report.lines().map(str::trim_end).collect::<Vec<_>>(), expected);
}

#[test]
fn every_mistake_is_reported_at_once() {
    let report = read("(\nbark: Scared(300),\nheight: NaN,\nhollow: 1,\nhollow: true,\nroots: [(1, 2), (3)])");
    assert_eq!(report.unwrap_err().places(), [(1, 1), (2, 7), (2, 14), (3, 9), (4, 9), (5, 1), (6, 17)]);
}

#[test]
fn each_common_syntax_error_is_explained() {
    let slips = [
        ("\"Old one\"", "“Old one”", "tree.ron:2:9", "curly quote"),
        ("one\"", "one”", "tree.ron:2:17", "curly quote"),
        ("one\"", "one", "tree.ron:2:9", "never closed"),
        ("Birch,", "Birch", "tree.ron:4:3", "expected a comma"),
        ("\n)", "", "tree.ron:5:15", "ends too early"),
        ("true", "true, girth: -3", "tree.ron:5:24", "out of range"),
        ("\"Old one\"", "'Old one'", "tree.ron:2:9", "single quotes"),
        ("name:", "name =", "tree.ron:2:8", "`name: value`"),
        ("4.0,", "4.0, # tall", "tree.ron:4:16", "with `//`"),
        ("4.0", "4s", "tree.ron:4:12", "no unit"),
        ("true", "true, girth: Some(-0x3)", "tree.ron:5:29", "out of range"),
        ("true", &"A(".repeat(100_000), "tree.ron:5:", "nest too deeply"),
        (CLEAN, "", "tree.ron:1:1", "empty"),
    ];
    for (from, to, place, cause) in slips {
        let report = error(&CLEAN.replace(from, to));
        assert!(report.contains(place) && report.contains(cause), "{report}");
    }
}

#[test]
fn another_encoding_is_refused_at_its_first_strange_byte() {
    let report = Source::decode("tree.ron", b"(\n name: \"caf\xe9\")").unwrap_err();
    assert_eq!(report.places(), [(2, 12)]);
}

#[test]
fn control_characters_never_reach_a_report() {
    let report = error("(name: \"\u{1b}[2J\u{9b}\u{7}\u{202e}\", bark: \"\u{1b}]0;x\")");
    assert!(!report.contains(['\u{1b}', '\u{9b}', '\u{7}', '\u{202e}']), "{report:?}");
}

#[test]
fn a_place_in_a_string_counts_an_escape_as_one_character() {
    let source = Source::new("", r#"(name: "a\u{e9}\"z")"#);
    let report = source.report(vec![Finding::error(ValuePath::top("name").character(3), "here")]);
    assert_eq!(report.places(), [(1, 18)]);
}

#[test]
fn every_built_in_file_has_valid_syntax() {
    let files =
        woodlands_data::FILES.iter().filter(|(path, _)| std::path::Path::new(path).extension().unwrap() == "ron");
    assert!(files.clone().count() > 100);
    for (path, text) in files {
        assert_eq!(node::Node::root(text).err(), None, "{path}");
    }
}

#[test]
fn a_map_reads_as_ron_reads_it() {
    type Nested = BTreeMap<String, BTreeMap<i8, (f32, char)>>;
    let text = r#"{"a": {1: (2.5, 'x')}, /* } */ "b": {},}"#;
    assert_eq!(built_in::<Nested>(text), ron::from_str::<Nested>(text).unwrap());
}
