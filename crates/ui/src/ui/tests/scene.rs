//! What the map shows, and what it keeps from the player.

use super::*;

/// The map alone, without the lines of words around it.
fn map(player: &Player) -> String {
    (1..player.frame.area.height - 2).map(|y| player.row(y) + "\n").collect()
}

#[track_caller]
fn maps<'a>(player: &'a mut Player, tell: &str) -> &'a mut Player {
    player.wait_until(|player| map(player).contains(tell))
}

#[test]
fn lit_remembered_and_unknown_trail_differ_at_every_colour_depth() {
    for depth in DEPTHS {
        let mut player = Fixture { display: Display { depth, ascii: false, ..GLYPHS }, ..Fixture::default() }
            .open(Some(&clearing(&[])));
        let (x, y) = player.at();
        let look = |player: &Player| {
            let cell = player.cell((x - 13, y + 1));
            (cell.symbol().to_owned(), cell.bg, (cell.symbol() != " ").then_some((cell.fg, cell.modifier)))
        };
        let unknown = look(&player);
        let lit = look(player.press("left").wait(200));
        let remembered = look(player.press("right").wait(200));
        assert!(unknown != lit && lit != remembered && remembered != unknown, "{depth:?}");
    }
}

#[test]
fn an_unseen_creature_is_not_drawn_and_one_seen_before_leaves_a_ghost() {
    let mut player = in_clearing(&[(2, 9, 'f')]);
    player.press("x").wait(500).sees_no("✿").press("left").wait(500);
    let at = player.find("✿").unwrap();
    let seen = player.cell(at).clone();
    let ghost = player.press("right").wait(500).cell(at);
    assert_eq!(ghost.symbol(), "✿");
    assert_ne!(ghost.fg, seen.fg);
}

#[test]
fn a_flower_that_moves_unseen_is_only_a_rustle() {
    maps(in_clearing(&[(2, 9, 'F')]).press("x"), "(?)").sees_no("✿").sees("rustles ←");
}

#[test]
fn a_creature_that_senses_from_afar_marks_the_ground_in_its_range() {
    for (letter, mark) in [('m', "°"), ('E', "°"), ('L', "("), ('O', "!")] {
        let mut player = in_clearing(&[(16, 9, letter)]);
        player.press("x").wait_until(|player| map(player).matches(mark).count() > 4);
    }
}

#[test]
fn each_tell_is_on_the_map() {
    let tells = [
        ('R', 12, "╳╳"),
        ('S', 13, "♠"),
        ('S', 10, "╲Ψ╱"),
        ('B', 10, "he"),
        ('Q', 1, "30s"),
        ('K', 14, "▒"),
        ('W', 14, "╲╲╱╱"),
        ('m', 17, "∞"),
        ('L', 14, "(W)"),
        ('O', 14, "(ΘvΘ)"),
        ('E', 14, "_A_"),
    ];
    for (enemy, col, tell) in tells {
        assert!(!map(in_clearing(&[]).press("x").wait(500)).contains(tell), "{tell} is scenery");
        maps(in_clearing(&[(col, 9, enemy)]).press("x"), tell);
    }
}

#[test]
fn a_snatcher_marks_its_landing_circle() {
    let mut player = in_clearing(&[(10, 9, 'S')]);
    let (x, y) = maps(player.press("x"), "╲Ψ╱").find("Ψ").unwrap();
    let paper = |across, down| player.cell((x + across, y + down)).bg;
    assert!(paper(0, 3) == paper(6, 0) && paper(0, -3) == paper(6, 0) && paper(8, 0) != paper(6, 0));
}

#[test]
fn without_colour_a_circle_is_ringed_on_every_side_at_both_sizes() {
    for (width, height) in [(80, 24), (100, 50)] {
        let fixture = Fixture { display: Display { depth: Depth::None, ascii: false, ..GLYPHS }, ..Fixture::default() };
        let mut player = fixture.open(Some(&clearing(&[(10, 8, 'S')])));
        let (x, y) = maps(player.resize(width, height).press("x"), "╲Ψ╱").find("Ψ").unwrap();
        for (across, down) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let mut ray = (1..8).chain((8..14).filter(|_| down == 0)).map(|step| (x + across * step, y + down * step));
            assert!(ray.any(|at| player.cell(at).symbol() == "!"), "({across}, {down}) in\n{}", player.text());
        }
    }
}

#[test]
fn a_player_who_hides_from_a_howl_is_still_told_of_a_rustle() {
    let level = level(&["F.......o...", "========@==>"], "sweeps: [Sweep(after: 0.0, from: Ahead)]");
    let mut player = Fixture::default().open(Some(&level));
    player.press("f").wait_for("(@)").wait_for("Something rustles").press("left").wait_for("Keep still");
}

#[test]
fn a_monster_that_has_reached_the_log_is_no_longer_said_to_be_coming() {
    let level = level(&["........o...", "========@==>"], "sweeps: [Sweep(after: 0.0, from: Ahead)]");
    let mut player = Fixture::default().open(Some(&level));
    player.press("f").wait_for("It is going by. Keep still.").wait_for("The trail is quiet again");
}

#[test]
fn a_howl_shows_its_side_and_the_way_to_a_log() {
    let rows = ["....................", "=====@=============>", "....................", "...........o........"];
    let mut player = Fixture::default().open(Some(&level(&rows, "sweeps: [Sweep(after: 1, from: Behind)]")));
    player.press("x").wait_for("A howl behind you").sees("(O");
    assert!(player.row(3).starts_with(['░', '▒', '▓']) && player.row(3).ends_with(' '), "{}", player.text());
    let (x, y) = player.find("(O").unwrap();
    assert_eq!(player.cell((x - 2, y - 1)).symbol(), "↘");
}

#[test]
fn the_camera_is_still_when_the_level_fits() {
    let mut player = in_clearing(&[(12, 8, 'o')]);
    let log = player.find("(O").unwrap();
    assert_eq!(player.press("D").wait(1000).find("(O"), Some(log));
}

#[test]
fn the_camera_keeps_the_whole_cone_in_view_and_ignores_the_gaze() {
    let open = "=".repeat(121);
    let middle = format!("{0}@{0}>", "=".repeat(60));
    let mut rows = vec![open.as_str(); 41];
    rows[20] = &middle;
    let mut player = play(&rows);
    for key in ["left", "up", "down", "D", "S"] {
        let (x, y) = player.press(key).wait(500).at();
        assert_eq!((x, y), (40, 11), "after {key}");
    }
}
