//! `woodlands check`, the errors of other files, and the examples in the manual.

const TRAIL: &str = r#"(chunks: [(rows: ["@=====>"])])"#;

/// Runs `line` beside `a.ron`, `b.ron` and so on, and gives its status, output and errors.
fn run(line: &str, files: &[&str]) -> (i32, String, String) {
    let folder = tempfile::TempDir::new().unwrap();
    for (name, text) in ('a'..).zip(files) {
        std::fs::write(folder.path().join(format!("{name}.ron")), text).unwrap();
    }
    let ran = crate::command(&folder, line).output().unwrap();
    (ran.status.code().unwrap(), String::from_utf8(ran.stdout).unwrap(), String::from_utf8(ran.stderr).unwrap())
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

#[test]
fn every_problem_of_every_file_is_reported_at_once() {
    let bad =
        r#"(chunks: [(rows: ["==0=.=>", "T."], enemies: [(kind: Stalker, at: (2, 0)), (kind: Stalker, at: (0, 1))])])"#;
    let (status, out, err) = run("check a.ron missing.ron b.ron", &[bad, TRAIL]);
    assert_eq!(status, 1);
    assert_has(
        &err,
        &["unknown glyph", "no start", "does not reach", "in a tree", "warning: this short row", "missing.ron"],
    );
    assert_has(&out, &["a.ron: 4 errors, 1 warning", "b.ron: ok"]);
}

#[test]
fn warnings_alone_exit_0() {
    let (status, out, err) = run("check a.ron", &[r#"(chunks: [(rows: ["@=>", "."])])"#]);
    assert_eq!((status, out.as_str()), (0, "a.ron: ok, 1 warning (1 chunk, 0 enemies, 4 studs of trail)\n"));
    assert_has(&err, &["warning:", "a.ron:1:"]);
}

#[test]
fn the_map_shows_chunks_path_nodes_and_listed_enemies() {
    let level = r#"(chunks: [(rows: ["@==", "..."]), (rows: ["==>", "..."], enemies: [(kind: RootSnare, at: (1, 1), hostile: false)])])"#;
    let drawn = "+0--++1--+\n|@::||::>|\n|...||.r.|\n+---++---+";
    assert_has(&run("check a.ron --map", &[level]).1, &[drawn, ": path node", "r neutral RootSnare"]);
}

#[test]
fn the_map_of_a_huge_level_is_bounded() {
    let (_, out, _) = run("check a.ron --map", &[&TRAIL.replace("=====", &"=".repeat(50_000))]);
    assert!(out.len() < 2000 && out.contains("Only the first 200 columns"), "{out}");
}

#[test]
fn a_level_that_is_never_won_fails_with_where_and_why() {
    let swept = format!("(chunks: [(rows: [\"@{}>\"])], sweeps: [(from: Behind)])", "=".repeat(150));
    let (status, out, err) = run("check a.ron b.ron --solve", &[&swept, &TRAIL.replace("===>", "&==>")]);
    assert_eq!(status, 1);
    assert_has(&out, &["a.ron: not solved", "b.ron: not solved"]);
    assert_has(&err, &["killed by a PathMonster on 8 seeds", "was stuck on 8 seeds", "in chunk 0"]);
}

#[test]
fn enemies_are_counted_over_all_chunks_and_both_ways_of_placing_them() {
    let listed = |count| format!("(rows: [\"=\"], enemies: [{}]),", "(kind: Stalker, at: (0, 0)),".repeat(count));
    let letters = format!("(rows: [\"@>{}\"]),", "F".repeat(99_999));
    for chunks in [listed(1001).repeat(100), letters + &listed(2)] {
        assert_has(&run("check a.ron", &[&format!("(chunks: [{chunks}])")]).2, &["the limit is 100,000"]);
    }
}

#[test]
fn a_script_is_told_of_a_missing_tick_and_a_spelled_out_direction() {
    let (status, _, err) = run("sim a.ron --script b.ron", &[TRAIL, "[Move(E),\n(3, Move(NorthEast))]"]);
    assert_eq!(status, 1);
    assert_has(&err, &["b.ron:1:2", "`(tick, action)`", "b.ron:2:10", "did you mean `NE`?"]);
}

#[test]
fn every_number_out_of_range_in_a_tuning_is_told() {
    let tuning = "(player: (walk: -1,\nsprint: 99),\nsight: (reach: 31))";
    let (_, _, err) = run("check a.ron --tuning b.ron", &[TRAIL, tuning]);
    assert_has(&err, &["b.ron:1:17", "b.ron:2:9", "b.ron:3:16"]);
}

#[test]
fn every_example_in_the_manual_loads_and_its_levels_can_be_won() {
    let blocks =
        include_str!("../../docs/levels.md").split("```ron").skip(1).map(|rest| rest.split("```").next().unwrap());
    let (scripts, levels): (Vec<_>, Vec<_>) = blocks.partition(|block| block.trim_start().starts_with('['));
    assert!(!scripts.is_empty() && !levels.is_empty());
    for level in &levels {
        let (status, out, err) = run("check a.ron --solve", &[level]);
        assert_eq!((status, err.as_str()), (0, ""));
        assert_has(&out, &["won 8 of 8"]);
    }
    for script in scripts {
        let (status, _, err) = run("sim a.ron --script b.ron --ticks 100", &[levels[0], script]);
        assert_eq!(status, 0, "{err}");
    }
}

/// A first leg with these ways, and then each leg with its name, its ways and its row.
fn road(ways: &str, legs: &[(&str, &str, &str)]) -> String {
    let leg = |(name, ways, row): &(&str, &str, &str)| {
        format!("\nLeg(name: {name:?}, ways: [{ways}], chunks: [(rows: [{row:?}])]),")
    };
    format!("Level(chunks: [(rows: [\"@=>\"])], ways: [{ways}], legs: [{}])", legs.iter().map(leg).collect::<String>())
}

#[test]
fn a_road_that_cannot_be_walked_is_an_error_at_its_place() {
    let a = r#""ford""#;
    let b = r#""home""#;
    let wrong = [
        (road(r#""fjord""#, &[("ford", "", "@>")]), ["unknown way `fjord`", "did you mean `ford`"]),
        (road(a, &[("ford", b, "@>"), ("home", a, "@>")]), ["makes a loop: it leads back to `ford`", "a.ron:3:"]),
        (road(a, &[("ford", a, "@>")]), ["makes a loop", "a.ron:2:"]),
        (road(a, &[("ford", "", "@>"), ("home", "", "@>")]), ["nothing leads to the leg `home`", "a.ron:3:"]),
        (road(a, &[("ford", "", "@>"), ("ford", "", "@>")]), ["a second leg named `ford`", "a.ron:3:"]),
        (road(a, &[("ford", "", "@>"), (" ", "", "@>")]), ["this leg has no name", "a.ron:3:"]),
        (road(a, &[("ford", "", "==>")]), ["the leg has no start", "a.ron:2:"]),
        (road(a, &[("ford", "", "@0>")]), ["unknown glyph", "a.ron:2:"]),
        (road(&[a; 10].join(","), &[("ford", "", "@>")]), ["too many ways: the limit is 9", "a.ron:1:"]),
        (TRAIL.replace("(chunks", "(oil: 1001, depth: 11, chunks"), ["0 to 1,000 oil", "depths go from 0 to 10"]),
    ];
    for (level, said) in wrong {
        let (status, _, err) = run("check a.ron", &[&level]);
        assert_eq!(status, 1, "{level}");
        assert_has(&err, &said);
    }
}

#[test]
fn the_legs_of_a_level_share_its_room() {
    let wide = |name| format!("Leg(name: {name:?}, chunks: [(rows: [\"@>\"]), (at: (3000, 3000), rows: [\".\"])]),");
    let level = format!("Level(chunks: [(rows: [\"@>\"])], ways: [\"a\", \"b\"], legs: [{}{}])", wide("a"), wide("b"));
    assert_has(&run("check a.ron", &[&level]).2, &["the level is too large"]);
}

#[test]
fn every_leg_is_drawn_and_tried() {
    let level = road(r#""ford", "ridge""#, &[("ford", "", "@==>"), ("ridge", "", "@=&=>")]);
    let (status, out, err) = run("check a.ron --map --solve", &[&level]);
    assert_eq!(status, 1);
    assert_has(&out, &["3 legs, 3 chunks", "the first leg, to ford, ridge", "leg `ford`, to the way out", "|@::>|"]);
    assert_has(&out, &["the first leg: solved", "leg `ford`: solved", "leg `ridge`: not solved"]);
    assert_has(&err, &["was stuck on 8 seeds", "a.ron:3:"]);
}

#[test]
fn legs_that_can_each_be_won_must_also_be_won_in_a_row() {
    let row = "@==========>";
    let legs = [("a", r#""b""#, row), ("b", r#""c""#, row), ("c", r#""d""#, row), ("d", "", row)];
    let level = road(r#""a""#, &legs).replacen("chunks", "oil: 1, watcher: false, chunks", 1);
    let (status, out, _) = run("check a.ron --solve", &[&level]);
    assert_eq!(status, 0);
    assert_has(&out, &["a whole road: solved"]);
    // Dread keeps the bot from saving oil in the dark.
    let thirsty = "(oil: (burn: 10), dark: (dread_after: 0, dread_fill: 0.1), player: (health: 60))";
    let (status, out, err) = run("check a.ron --solve --tuning b.ron", &[&level, thirsty]);
    assert_eq!(status, 1);
    assert_has(&out, &["leg `d`: solved", "a whole road: not solved"]);
    assert_has(&err, &["died for want of oil on 8 seeds"]);
    assert!(!err.contains("a.ron:1:"), "the error belongs to a later leg: {err}");
}
