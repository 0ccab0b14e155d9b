use std::collections::BTreeSet;

use super::*;
use crate::common::EnemyKind::*;
use crate::common::{Difficulty, Ground, Tuning};
use crate::grid::{Rect, Tile};
use crate::parse::Source;

fn level(rows: &[&str]) -> Level {
    Level::from_ron(&format!("Level(chunks: [Chunk(rows: {rows:?})])")).unwrap()
}

/// The ground that a level's rows turn into.
fn ground(level: &Level) -> Vec<String> {
    let terrain = &level.layout().map.terrain;
    let glyphs: Vec<char> = terrain.bounds().tiles().map(|tile| terrain.ground(tile).glyph()).collect();
    glyphs.chunks(terrain.bounds().width as usize).map(String::from_iter).collect()
}

fn nodes(rows: &[&str]) -> Vec<(i32, i32)> {
    level(rows).layout().map.trail.nodes().iter().map(|node| (node.col, node.row)).collect()
}

fn enemies(level: &Level) -> Vec<Enemy> {
    level.layout().enemies.iter().map(|placed| placed.enemy.clone()).collect()
}

/// Asserts that a level is refused for `cause`, at the place marked `¦` and nowhere else.
#[track_caller]
fn refused(marked: &str, cause: &str) {
    let report = Level::from_ron(&marked.replace('¦', "")).unwrap_err();
    let place = |(at, _)| {
        let before = marked[..at].replace('¦', "");
        (before.matches('\n').count() + 1, before.rsplit('\n').next().unwrap().chars().count() + 1)
    };
    assert_eq!(report.places(), marked.match_indices('¦').map(place).collect::<Vec<_>>(), "{report}");
    assert!(report.to_string().contains(cause), "{report}");
}

/// The same for more fields of a chunk that is sound without them.
#[track_caller]
fn chunk_refused(fields: &str, cause: &str) {
    refused(&format!("Level(chunks: [Chunk(\nrows: [\"@===>\", \".T#~&\"],\n{fields})])"), cause);
}

#[test]
fn every_ground_glyph_is_its_ground() {
    use Ground::*;
    let level = level(&["@=^>", ". T#", "~,o*", "&"]);
    let terrain = &level.layout().map.terrain;
    assert_eq!(
        terrain.bounds().tiles().map(|tile| terrain.ground(tile)).collect::<Vec<_>>(),
        [Trail, Trail, Campfire, Goal, Grass, Grass, Tree, Rock, Water, TallGrass, Log, Bush, Thorns, Tree, Tree, Tree]
    );
    assert_eq!(level.layout().start, Tile::new(0, 0));
}

#[test]
fn every_letter_places_its_thing() {
    let level = level(&["@=========>", "FfRrSBQMKW!"]);
    let plain = |kind, col| Enemy::new(kind, Tile::new(col, 1));
    let expected = [
        plain(FlowerTrap, 0),
        Enemy { hostile: Some(false), ..plain(FlowerTrap, 1) },
        plain(RootSnare, 2),
        Enemy { hostile: Some(false), ..plain(RootSnare, 3) },
        plain(TreeBranchSnatcher, 4),
        plain(GigglingBush, 5),
        plain(LostQuirkymal, 6),
        Enemy { mimic: Some(true), ..plain(LostQuirkymal, 7) },
        plain(Stalker, 8),
        plain(Watcher, 9),
    ];
    assert_eq!(enemies(&level), expected);
    assert_eq!(level.layout().items, [(Tile::new(10, 1), None)]);
    assert_eq!(ground(&level)[1], ".....*.....");
}

#[test]
fn a_letter_that_interrupts_the_trail_stands_on_trail() {
    assert_eq!(ground(&level(&["@=R=RR=>"])), ["=======>"]);
    assert_eq!(ground(&level(&["@", "R", "F", ">"])), ["=", "=", "=", ">"]);
    assert_eq!(ground(&level(&["@=R.", "..=.", "..S>"])), ["===.", "..=.", "..=>"]);
    assert_eq!(ground(&level(&["@RR", "..R", "..>"])), ["===", "..=", "..>"]);
    assert_eq!(ground(&level(&["@..", ".R.", "..>"])), ["=..", ".=.", "..>"]);
}

#[test]
fn a_letter_beside_the_trail_or_inside_a_bend_stands_on_grass() {
    assert_eq!(ground(&level(&[".F..", "@===", "..F=", "...>"])), ["....", "====", "...=", "...>"]);
}

#[test]
fn a_hiding_place_in_the_trail_still_hides_and_does_not_break_it() {
    assert_eq!(ground(&level(&["@=o=B=>"])), ["==o=*=>"]);
}

#[test]
fn a_chunk_lies_right_of_the_one_before_unless_it_says_where() {
    let level = Level::from_ron(
        r#"Level(chunks: [
            Chunk(rows: ["@="]),
            Chunk(rows: ["==", ".="], look: Bog),
            Chunk(at: (3, 2), rows: ["=."], enemies: [Enemy(kind: Stalker, at: (1, 0), patrol: [(0, 0)])]),
            Chunk(at: (2, 3), rows: [".=="]),
            Chunk(rows: [">"]),
        ])"#,
    )
    .unwrap();
    assert_eq!(ground(&level), ["====TT", "TT.=TT", "TTT=.T", "TT.==>"]);
    let regions = &level.layout().map.regions;
    assert_eq!(regions[4], ChunkArea { bounds: Rect::new(Tile::new(5, 3), 1, 1), look: Look::Bog });
    assert_eq!(regions[0].look, Look::Birchwood);
    assert_eq!(enemies(&level), [Enemy { patrol: vec![Tile::new(3, 2)], ..Enemy::new(Stalker, Tile::new(4, 2)) }]);
}

#[test]
fn path_nodes_run_from_start_to_goal_along_the_middle_of_a_wide_trail() {
    let nodes = nodes(&["@=========>", "===========", "==========="]);
    assert_eq!((nodes[0], nodes[nodes.len() - 1]), ((0, 0), (10, 0)));
    assert_eq!(nodes[1..10], (1..10).map(|col| (col, 1)).collect::<Vec<_>>());
}

#[test]
fn path_nodes_take_the_shorter_fork_even_if_it_is_the_narrower() {
    let rows = ["..=====..", "@==...==>", ".==...==.", ".==...==.", ".=======.", ".=======."];
    assert!(nodes(&rows).contains(&(4, 0)));
    let upside_down: Vec<_> = rows.into_iter().rev().collect();
    assert!(nodes(&upside_down).contains(&(4, 5)));
}

#[test]
fn path_nodes_run_through_thorns() {
    assert_eq!(nodes(&["@&&>", "...."]), [(0, 0), (1, 0), (2, 0), (3, 0)]);
}

#[test]
fn a_mistake_in_the_rows_is_shown_at_its_character() {
    refused("(chunks: [(rows: [\n\"@=¦0=>\",\n\"..¦k..\"])])", "did you mean `o`");
    refused("(chunks: [(rows: [\n\"@=¦@=>\"])])", "a second start");
    refused("(chunks: [(rows: [\n\"@=¦=.=>\"])])", "the trail does not reach the goal");
    refused("(chunks: [(rows: [\n\"¦@T\",\n\"T>\"])])", "the trail does not reach the goal");
    refused("(chunks: [(rows: [\n\"@=^=>\",\n\".¦W...\"])])", "this Watcher is in a safe zone");
}

#[test]
fn a_level_needs_chunks_a_start_and_a_goal() {
    refused("(chunks:\n ¦[])", "1 to 4,096 chunks");
    refused("(chunks: [\n(rows: ¦[\"==>\"])])", "no start");
    refused("(chunks: [(rows: [\"@=\"]),\n(rows: ¦[\"==\"])])", "no goal");
    refused("(chunks: [(rows: [\"@>\"]),\n(rows: ¦[])])", "no tiles");
}

#[test]
fn chunks_may_not_overlap() {
    refused("(chunks: [(rows: [\"@==\"]),\n(at: ¦(2, 0), rows: [\"=>\"])])", "chunk 1 overlaps chunk 0");
}

#[test]
fn what_a_chunk_lists_must_stand_on_its_open_ground() {
    for (col, obstacle) in [(1, "in a tree"), (2, "in a rock"), (3, "in water"), (4, "in thorns")] {
        chunk_refused(&format!("enemies: [(kind: Stalker, at: ¦({col}, 1))]"), obstacle);
    }
    chunk_refused("enemies: [(kind: Stalker, at: ¦(5, 0))]", "outside the chunk");
    chunk_refused("enemies: [(kind: Stalker, at: (0, 1), patrol: [(0, 0), ¦(1, 1)])]", "the patrol's stop");
    chunk_refused("items: [(kind: \"knife\", at: ¦(1, 1))]", "the item at (1, 1)");
    chunk_refused("signs: [(text: \"\", at: ¦(0, -1))]", "outside the chunk");
}

#[test]
fn a_name_or_field_that_does_not_fit_is_refused_with_its_fix() {
    chunk_refused("enemies: [(kind: ¦PathMonster, at: (0, 1))]", "it comes in sweeps");
    chunk_refused("enemies: [(kind: Stalker, at: (0, 1), lethal: ¦true)]", "`lethal` is for a GigglingBush");
    chunk_refused("enemies: [(kind: ¦Stalkre, at: (0, 1))]", "did you mean `Stalker`?");
    chunk_refused("items: [(kind: ¦\"knive\", at: (0, 1))]", "did you mean `knife`?");
    chunk_refused("¦enemys: []", "did you mean `enemies`?");
}

#[test]
fn a_sweep_needs_a_time_and_a_chunk_that_exist() {
    refused("(chunks: [(rows: [\"@>\"])],\nsweeps: [(after: ¦-1, from: Ahead)])", "0 to 86,400 seconds");
    refused("(chunks: [(rows: [\"@>\"])],\nsweeps: [(chunk: ¦1, from: Ahead)])", "there is no chunk 1");
}

#[test]
fn a_newer_format_is_the_only_error_reported() {
    refused("(weather: Rain,\nformat: ¦2, chunks: [(rows: [\"@?>\"])])", "update Woodlands");
    refused("(format: ¦0, chunks: [(rows: [\"@>\"])])", "there is no format 0");
}

#[test]
fn each_limit_is_refused_by_name() {
    let chunks = |count: usize| format!("(chunks: [(rows: [\"@>\"]), {}])", "(rows: [\".\"]),".repeat(count - 1));
    let flowers = |count| format!("(chunks: [(rows: [\"@>{}\"])])", "F".repeat(count));
    let spread = |col| format!("(chunks: [(rows: [\"@>\"]), (at: ({col}, 3999), rows: [\".\"])])");
    let padded = |bytes: usize| chunks(1) + &" ".repeat(bytes - chunks(1).len());
    let legs = |count: usize| {
        let ways = |leg: usize| if leg + 1 < count { format!("ways: [\"{}\"],", leg + 1) } else { String::new() };
        let leg = |leg| format!("(name: \"{leg}\", {} chunks: [(rows: [\"@>\"])]),", ways(leg));
        format!("(chunks: [(rows: [\"@>\"])], {} legs: [{}])", ways(0), (1..count).map(leg).collect::<String>())
    };
    let shrines = |count| format!("(chunks: [(rows: [\"@>\"], shrines: [{}])])", "(at: (0, 0)),".repeat(count));
    for (most, too_much, name) in [
        (legs(1024), legs(1025), "1,024"),
        (shrines(1000), shrines(1001), "1,000"),
        (chunks(4096), chunks(4097), "4,096"),
        (flowers(100_000), flowers(100_001), "100,000"),
        (spread(3999), spread(4000), "16 million tiles"),
        (padded(16 << 20), padded((16 << 20) + 1), "16 MiB"),
    ] {
        assert!(Level::from_ron(&most).is_ok(), "{name}");
        assert!(Level::from_ron(&too_much).unwrap_err().to_string().contains(name), "{name}");
    }
}

#[test]
fn every_list_has_a_limit_that_is_refused_before_it_is_read() {
    for (list, most) in [("items", 1_000_000), ("signs", 500_000), ("sweeps", 100_000), ("patrol", 1_000_000)] {
        let refusal = Level::from_ron(&format!("(a: ({list}: [0]), {list}: [{}", "0,".repeat(most))).unwrap_err();
        assert!(refusal.to_string().contains(&format!("the limit is {}", crate::parse::grouped(most))), "{list}");
    }
}

#[test]
fn items_are_counted_with_their_letters_and_a_stored_level_may_have_more() {
    let text = format!("(chunks: [(rows: [\"@>{}\"], items: [(kind: \"knife\", at: (0, 0))])])", "!".repeat(999_999));
    let mut plan = Level::from_ron(&text).unwrap().plan().clone();
    assert!(Level::from_ron(&text.replacen('!', "!!", 1)).unwrap_err().to_string().contains("too many items"));
    plan.chunks[0].rows[0].push('!');
    assert!(Level::from_plan(plan).is_ok());
}

#[test]
fn a_level_loads_the_same_in_any_encoding_and_style() {
    let clean = r#"Level(chunks: [Chunk(rows: ["@=>"], enemies: [Enemy(kind: FlowerTrap, at: (1, 0), hostile: true)])],
        sweeps: [Sweep(after: 4.0, from: Behind)])"#;
    let saved = "\u{feff}// mine\r\n(chunks:\u{a0}[(rows: [\"@=>\",],\r\n\tenemies: [(kind: flower_trap, at: (1, 0), \
        hostile: Some(true))])], sweeps: [(after: 4, from: behind),],)";
    let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [saved.as_bytes(), &utf16] {
        let level =
            Level::read(&Source::decode("saved.ron", bytes).unwrap(), crate::common::Content::built_in()).unwrap();
        assert_eq!(level.plan(), Level::from_ron(clean).unwrap().plan());
    }
}

#[test]
fn control_characters_in_a_name_are_replaced() {
    assert_eq!(Level::from_ron(r#"(name: "a\u{1b}[2J", chunks: [(rows: ["@>"])])"#).unwrap().name(), "a\u{fffd}[2J");
}

#[test]
fn the_built_in_levels_load_and_between_them_use_every_enemy() {
    let mut kinds = BTreeSet::new();
    for level in BuiltIn::ALL.iter().map(|built_in| built_in.level()) {
        let plan = level.plan();
        assert!(!plan.name.is_empty() && !plan.about.is_empty());
        kinds.extend(enemies(&level).iter().map(|enemy| enemy.kind));
        kinds.extend((!plan.sweeps.is_empty()).then_some(PathMonster));
        kinds.extend(plan.chunks.iter().any(|chunk| chunk.wakes_watcher).then_some(Watcher));
    }
    assert_eq!(kinds, crate::common::EnemyKind::in_bestiary().collect());
}

#[test]
fn built_in_levels_keep_snares_from_bushes_and_signs_to_one_line() {
    let clearance = Tuning::of(Difficulty::Normal).get(&super::lint::CLEAR_OF_SNARES);
    for level in BuiltIn::ALL.iter().map(|built_in| built_in.level()) {
        let enemies = enemies(&level);
        let hostile = |kind| enemies.iter().filter(move |enemy| enemy.kind == kind && enemy.hostile != Some(false));
        for snare in hostile(RootSnare) {
            assert!(!hostile(GigglingBush).any(|bush| bush.at.centre().is_within(clearance, snare.at.centre())));
        }
        for sign in level.plan().chunks.iter().flat_map(|chunk| &chunk.signs) {
            assert!(sign.text.chars().count() <= 76, "{}", sign.text);
        }
    }
}

#[test]
fn a_weaver_needs_two_ends_for_its_thread() {
    let weaver = |patrol: &str| format!("enemies: [¦Enemy(kind: Weaver, at: (0, 1), patrol: [{patrol}])]");
    chunk_refused(&weaver("(0, 1)"), "needs two `patrol` points for the ends of its thread, and this one has 1");
    chunk_refused(&weaver("(0, 1), (1, 0), (2, 0)"), "this one has 3");
    chunk_refused(&weaver("(0, 1), (0, 1)"), "both ends of this thread are on one tile");
    refused("Level(chunks: [Chunk(rows: [\"@=>¦V\"])])", "patrol: [(5, 1), (5, 7)]");
    let long = "enemies: [¦Enemy(kind: Weaver, at: (0, 0), patrol: [(0, 0), (17, 0)])]";
    refused(&format!("Level(chunks: [Chunk(rows: [\"@================>\"], {long})])"), "within 16 tiles");
}

#[test]
fn a_tenant_must_be_in_a_log_which_its_letter_makes() {
    chunk_refused("enemies: [¦Enemy(kind: Tenant, at: (0, 1))]", "a Tenant lives in a hollow log");
    assert_eq!(ground(&level(&["@=>", ".N."]))[1], ".o.");
}

#[test]
fn a_message_agrees_with_its_noun_and_its_count() {
    refused("(chunks: [(rows: [\"@=^=>\", \".¦m...\"])])", "this swarm of Moths is in a safe zone");
    chunk_refused("enemies: [(kind: Moths, at: (0, 1), lethal: ¦true)]", "a swarm of Moths takes no `lethal`");
    chunk_refused("enemies: [(kind: Owl, at: (0, 1), lethal: ¦true)]", "an Owl takes no `lethal`");
    refused("(chunks: [(rows: [\"@>\"], signs: [(at: ¦(0, 1), text: \"\")])])", "has 2 columns and 1 row");
    let counts = [(1, "way"), (2, "way"), (2, "enemy")].map(|(count, noun)| crate::parse::counted(count, noun));
    assert_eq!(counts, ["1 way", "2 ways", "2 enemies"]);
}
