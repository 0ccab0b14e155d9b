//! `woodlands export`.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

/// A flower lies behind the player, and the name tries to command the terminal.
const LEVEL: &str = r#"Level(name: "Dell\u{1b}]0;x\u{7}\u{9b}森", chunks: [Chunk(
    rows: ["f...@==========================================>"],
    signs: [Sign(at: (5, 0), text: "SIGN")],
)])"#;

/// A folder in which `run.session` is four seconds of walking east.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self::with_sign("Beware")
    }

    fn with_sign(text: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("dell.ron", &LEVEL.replace("SIGN", text));
        folder.write("walk.ron", "[(0, Move(E))]");
        folder.out("sim dell.ron --script walk.ron --ticks 120 --save run.session");
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        crate::command(&self.0, line)
    }

    #[track_caller]
    fn out(&self, line: &str) -> Vec<u8> {
        let ran = self.command(line).output().unwrap();
        assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
        ran.stdout
    }

    fn export(&self, name: &str, options: &str) -> Vec<u8> {
        self.out(&format!("export run.session -o {name} {options}"));
        self.read(name)
    }

    #[track_caller]
    fn refuses(&self, options: &str, status: i32, cause: &str) {
        let ran = self.command(&format!("export {options}")).output().unwrap();
        let said = String::from_utf8(ran.stderr).unwrap();
        assert!(ran.status.code() == Some(status) && said.contains(cause), "{options}: {}: {said}", ran.status);
    }
}

fn lines(bytes: &[u8]) -> Vec<Value> {
    str::from_utf8(bytes).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn terminal_after(events: &[Value], rows: u16, columns: u16) -> vt100::Screen {
    let mut terminal = vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0);
    for event in &events[1..] {
        terminal.process(event[2].as_str().unwrap().as_bytes());
    }
    terminal.screen().clone()
}

/// An 80×24 terminal that shows a cast's last frame.
fn played(cast: &[u8]) -> vt100::Screen {
    terminal_after(lines(cast).split_last().unwrap().1, 24, 80)
}

/// A GIF's last picture as RGBA, and each frame's time in hundredths of a second.
fn decoded(bytes: &[u8]) -> (Vec<[u8; 4]>, Vec<u16>) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).unwrap();
    let width = usize::from(decoder.width());
    let mut picture = vec![[0; 4]; width * usize::from(decoder.height())];
    let mut delays = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, &pixel) in frame.buffer.as_chunks::<4>().0.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            picture[(top + at / across) * width + left + at % across] = pixel;
        }
        delays.push(frame.delay);
    }
    (picture, delays)
}

/// A PNG's width and its pixels. It reads only what the game writes.
fn decoded_png(bytes: &[u8]) -> (usize, Vec<[u8; 3]>) {
    let number = |at: usize| u32::from_be_bytes(bytes[at..at + 4].try_into().unwrap());
    assert!(bytes.starts_with(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR") && bytes.ends_with(b"IEND\xae\x42\x60\x82"));
    assert_eq!((number(29), &bytes[37..41]), (crc32fast::hash(&bytes[12..29]), &b"IDAT"[..]));
    let width = number(16) as usize;
    let mut rows = Vec::new();
    flate2::read::ZlibDecoder::new(&bytes[41..]).read_to_end(&mut rows).unwrap();
    let mut pixels = Vec::new();
    for row in rows.chunks(1 + 3 * width) {
        let mut pixel = [0_u8; 3];
        for difference in row[1..].chunks(3) {
            pixel = [0, 1, 2].map(|at| pixel[at].wrapping_add(difference[at]));
            pixels.push(pixel);
        }
    }
    assert_eq!(pixels.len(), width * number(20) as usize);
    (width, pixels)
}

#[test]
fn a_png_is_one_moment_of_the_image_picture_at_any_size() {
    let folder = Folder::new();
    let (width, pixels) = decoded_png(&folder.export("run.png", "--from 1"));
    assert_eq!((width, pixels.len()), (1280, 1280 * 720));
    let is_pale = |pixel: &[u8; 3]| pixel.iter().any(|&value| value > 150);
    assert!(pixels[..1280 * 30].iter().any(is_pale), "the status bar has no text");
    assert!(pixels[1280 * 300..1280 * 400].iter().any(is_pale), "the lantern lights nothing");
    let small = |time: &str| decoded_png(&folder.export("run.png", &format!("--pixels 333x201 --from {time}")));
    assert_eq!(small("1").1.len(), 333 * 201);
    assert!(small("1") == small("1") && small("1") != small("3"));
}

#[test]
fn a_gif_of_the_image_picture_ends_as_near_to_its_png_as_the_eye_can_tell() {
    let folder = Folder::new();
    let (gif, _) = decoded(&folder.export("run.gif", "--from 3"));
    let (_, png) = decoded_png(&folder.export("run.png", "--from 3.97 --pixels 720x480"));
    let error: usize = gif.iter().zip(&png).map(|(gif, png)| usize::from(gif[0].abs_diff(png[0]))).sum();
    assert!(gif.len() == png.len() && error < 4 * png.len(), "{error}");
}

/// Runs an export with a script in place of ffmpeg, or with nothing. Returns its status and what it said.
#[cfg(unix)]
fn export_with_ffmpeg(folder: &Folder, script: Option<&str>, name: &str) -> (Option<i32>, String) {
    use std::os::unix::fs::PermissionsExt;

    let tools = TempDir::new().unwrap();
    let temporary = TempDir::new().unwrap();
    if let Some(script) = script {
        let ffmpeg = tools.path().join("ffmpeg");
        let lists_encoders = r#"[ "$2" = -encoders ] && echo " V libvpx  A libvorbis" && exit"#;
        fs::write(&ffmpeg, format!("#!/bin/sh\nPATH=/usr/bin:/bin\n{lists_encoders}\n{script}")).unwrap();
        fs::set_permissions(ffmpeg, fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut command = folder.command("export run.session --from 1 --to 2 --fps 10 --pixels 160x96");
    command.arg(format!("--output={name}")).env("PATH", tools.path()).env("TMPDIR", temporary.path());
    let ran = command.output().unwrap();
    assert_eq!(fs::read_dir(temporary).unwrap().count(), 0);
    (ran.status.code(), String::from_utf8(ran.stderr).unwrap())
}

#[cfg(unix)]
#[test]
fn ffmpeg_gets_as_much_picture_as_sound_and_never_the_name_of_the_video() {
    let script = r#"for word; do sound=${sound:-$video}; case $word in file:*) video=${word#file:};; esac; done
        echo $(wc -c) $(wc -c < "$sound") "$@" > "$video""#;
    let folder = Folder::new();
    let name = "-y http:%d $(a) 'b'.webm";
    assert_eq!(export_with_ffmpeg(&folder, Some(script), name), (Some(0), String::new()));
    let told = String::from_utf8(folder.read(name)).unwrap();
    assert!(told.starts_with(&format!("{} {} ", 10 * 160 * 96 * 3, 44 + 192_000)) && !told.contains("http"), "{told}");
    assert!(["160x96 -framerate 10 ", "-c:v libvpx ", "-c:a libvorbis "].iter().all(|it| told.contains(it)), "{told}");
}

#[cfg(unix)]
#[test]
fn a_missing_or_failing_ffmpeg_is_named_and_changes_no_file() {
    let folder = Folder::new();
    folder.write("old.mp4", "mine");
    let files = || fs::read_dir(&folder.0).unwrap().count();
    let before = files();
    for (script, cause) in [
        (None, "needs the program `ffmpeg`"),
        (Some("echo Unknown encoder >&2; exit 3"), "3): Unknown encoder"),
        (Some(r#"cat > /dev/null; for word; do :; done; echo half > "${word#file:}"; exit 1"#), "made no video"),
        (Some("cat > /dev/null"), "made no video"),
    ] {
        let (status, said) = export_with_ffmpeg(&folder, script, "old.mp4");
        assert!(status == Some(1) && said.contains(cause), "{said}");
        assert_eq!((folder.read("old.mp4"), files()), (b"mine".to_vec(), before));
    }
}

#[test]
fn a_cast_shows_the_game_in_its_own_time() {
    let cast = Folder::new().export("run.cast", "--from 1 --to 3");
    let events = lines(&cast);
    let screen = played(&cast);
    assert_eq!(["version", "width", "height"].map(|name| &events[0][name]), [2, 80, 24]);
    let times: Vec<f64> = events[1..].iter().map(|event| event[0].as_f64().unwrap()).collect();
    assert!(times.is_sorted() && times.len() > 10);
    assert_eq!((times.first(), times.last()), (Some(&0.0), Some(&2.0)));
    assert!(screen.contents().contains('@') && screen.hide_cursor(), "{}", screen.contents());
}

#[test]
fn a_cast_stays_in_its_corner_of_a_larger_terminal_and_gives_the_cursor_back() {
    let folder = Folder::new();
    folder.write("wander.ron", "[(0, Move(E)), (150, Move(W)), (200, Move(N)), (260, Move(S))]");
    folder.out("sim --seed 1 --script wander.ron --ticks 330 --save run.session");
    let cast = folder.export("run.cast", "");
    let exact = played(&cast);
    let large = terminal_after(&lines(&cast), 30, 120);
    assert_eq!((large.hide_cursor(), large.cursor_position()), (false, (24, 0)));
    for (row, col) in (0..30).flat_map(|row| (0..120).map(move |col| (row, col))) {
        let look = |cell: &vt100::Cell| (cell.contents().to_owned(), cell.bgcolor());
        let expected = exact.cell(row, col).map_or((String::new(), vt100::Color::Default), look);
        assert_eq!(large.cell(row, col).map(look), Some(expected), "{col}, {row}");
    }
}

#[test]
fn only_reveal_shows_the_flower_behind() {
    let folder = Folder::new();
    let shows = |options| played(&folder.export("run.cast", options)).contents().contains('✿');
    assert_eq!(["--to 0.3 --picture glyphs", "--to 0.3 --picture glyphs --reveal"].map(shows), [false, true]);
    let [plain, revealed] = ["--to 0", "--to 0 --reveal"].map(|options| played(&folder.export("run.cast", options)));
    // The flower is four tiles behind the player, who is in the middle.
    let colours = |screen: &vt100::Screen| screen.cell(11, 32).map(|cell| (cell.fgcolor(), cell.bgcolor()));
    assert_ne!(colours(&plain), colours(&revealed));
}

#[test]
fn a_gif_lasts_as_long_as_the_game_at_any_rate_and_rests_on_its_end() {
    let folder = Folder::new();
    for (options, hundredths) in [("", 400), ("--fps 30 --from 1 --to 2.5", 150), ("--fps 7 --size 40x12 --to 9", 400)]
    {
        let (_, delays) = decoded(&folder.export("run.gif", options));
        assert_eq!(delays.iter().sum::<u16>(), hundredths + 200, "{options}");
        assert!(delays.last() > Some(&200), "{delays:?}");
        // Browsers slow down any frame that is shorter.
        assert!(delays.len() > 10 && delays.iter().all(|&delay| delay >= 2), "{delays:?}");
    }
}

#[test]
fn a_gifs_patches_add_up_to_the_colours_that_the_terminal_shows() {
    let folder = Folder::new();
    let [gif, cast] = ["run.gif", "run.cast"].map(|name| folder.export(name, "--picture glyphs"));
    let (picture, _) = decoded(&gif);
    let screen = played(&cast);
    assert_eq!(picture.len(), 720 * 480);
    assert!(screen.contents().contains("@→") && screen.cell(2, 0).unwrap().contents() == " ");
    for (row, col) in (0..24).flat_map(|row| (0..80).map(move |col| (row, col))) {
        let cell = screen.cell(row, col).unwrap();
        let corner = usize::from(row) * 20 * 720 + usize::from(col) * 9;
        let pixels = (0..180).map(|at| picture[corner + at / 9 * 720 + at % 9]);
        let mut colours = pixels.map(|[red, green, blue, _]| vt100::Color::Rgb(red, green, blue));
        match cell.contents() {
            " " => assert!(colours.all(|colour| colour == cell.bgcolor()), "{col}, {row}"),
            "@" => assert!(colours.any(|colour| colour == cell.fgcolor()), "{col}, {row}"),
            _ => {}
        }
    }
}

#[test]
fn a_gif_and_a_cast_show_the_same_pixels_as_near_as_the_eye_can_tell() {
    let folder = Folder::new();
    let (picture, _) = decoded(&folder.export("run.gif", "--picture pixels"));
    let screen = played(&folder.export("run.cast", ""));
    let mut brightest = 0;
    for (row, col) in (1..23).flat_map(|row| (0..80).map(move |col| (row, col))) {
        let cell = screen.cell(row, col).unwrap();
        let [red, green, blue, _] = picture[(usize::from(row) * 20 + 4) * 720 + usize::from(col) * 9 + 2];
        // The painter lets 8 and a sixteenth of the brightness go in a walk, and a GIF's few colours cost 4 more.
        let slack = 12 + red.max(green).max(blue) / 16;
        let error = |r: u8, g: u8, b: u8| r.abs_diff(red).max(g.abs_diff(green)).max(b.abs_diff(blue));
        let is_near = |colour| matches!(colour, vt100::Color::Rgb(r, g, b) if error(r, g, b) <= slack);
        assert!(is_near(cell.bgcolor()) || is_near(cell.fgcolor()), "{col}, {row}");
        brightest = brightest.max(red);
    }
    assert!(brightest > 200 && screen.contents().contains('▀'), "{}", screen.contents());
}

#[test]
fn json_lines_are_flat_events_in_studs() {
    let folder = Folder::new();
    let written = folder.export("run.jsonl", "");
    assert_eq!(written, folder.out("export run.session -o -"));
    let events = lines(&written);
    assert!(events.iter().all(|event| event["event"].is_string()));
    assert!(events.iter().flat_map(|event| event.as_object().unwrap().values()).all(|value| !value.is_object()));
    let flower = events.iter().find(|event| event["event"] == "EntitySpawned").unwrap();
    assert_eq!(json!(["id", "kind", "x", "y"].map(|name| &flower[name])), json!([1, "FlowerTrap", 1.0, 1.0]));
    assert!(flower["state"].is_string());

    let second: Vec<Value> =
        events.into_iter().filter(|event| (30..60).contains(&event["tick"].as_u64().unwrap())).collect();
    assert!(!second.is_empty());
    assert_eq!(lines(&folder.export("run.jsonl", "--from 1 --to 2")), second);
}

#[test]
fn a_levels_text_stays_text() {
    let folder = Folder::with_sign(r"Beware\u{1b}[41m\u{9b}");
    for name in ["run.cast", "run.jsonl"] {
        let text = String::from_utf8(folder.export(name, "--to 1")).unwrap();
        assert!(text.contains("Beware"), "{name}");
        assert!(!["\u{9b}", r"\u001b]", r"\u0007", r"\u001b[41m"].iter().any(|order| text.contains(order)), "{name}");
    }
}

#[test]
fn a_refused_export_names_the_cause_and_changes_no_file() {
    let folder = Folder::new();
    let session = folder.read("run.session");
    folder.write("old.gif", "mine");
    folder.refuses("run.session -o run.avi", 2, ".cast, .gif or .jsonl");
    folder.refuses("run.session -o old.gif --from 3 --to 1", 2, "is after --to");
    folder.refuses("run.session -o old.gif --from 1:00", 2, "120 ticks");
    folder.refuses("run.session -o old.gif --size 0x0", 2, "80x24");
    folder.refuses("run.session -o old.gif --pixels 9x9", 2, "1280x720");
    folder.refuses("run.session -o old.gif --pixels 160x96 --size 100x30", 2, "needs --pixels 200x120");
    folder.refuses("run.session -o run.mp4 --pixels 641x360", 2, "must be even");
    folder.refuses("run.session -o run.wav --pixels 640x360", 2, "--pixels is only for");
    folder.refuses("run.session -o run.png --to 1", 2, "one moment");
    folder.refuses("run.session -o run.cast --picture image", 2, "cannot hold the image");
    folder.refuses("run.session -o ./run.session --format gif", 2, "the session itself");
    folder.refuses("dell.ron -o old.gif", 1, "not a Woodlands session");
    folder.refuses("run.session -o nowhere/run.gif", 1, "cannot write to nowhere/run.gif");
    assert_eq!((folder.read("old.gif"), folder.read("run.session")), (b"mine".to_vec(), session));
}

#[cfg(unix)]
#[test]
fn an_export_that_runs_out_of_room_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("old.gif", "mine");
    let files = || fs::read_dir(&folder.0).unwrap().count();
    let before = files();
    let script = r#"trap '' XFSZ; ulimit -f 8; exec "$0" export run.session -o old.gif"#;
    let ran = Command::new("sh").args(["-c", script, crate::WOODLANDS]).current_dir(&folder.0).output().unwrap();
    assert!(String::from_utf8_lossy(&ran.stderr).contains("cannot write to old.gif"), "{ran:?}");
    assert_eq!((folder.read("old.gif"), files()), (b"mine".to_vec(), before));
}

#[test]
fn a_closed_pipe_ends_an_export_quietly() {
    let folder = Folder::new();
    let mut command = folder.command("export run.session -o - --format gif --fps 30");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 6]).unwrap();
    let ran = child.wait_with_output().unwrap();
    assert_eq!((ran.status.code(), ran.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_wav_is_sixteen_bit_stereo_and_as_long_as_the_game() {
    let folder = Folder::new();
    let wav = folder.export("run.wav", "");
    let number = |at: usize| u32::from_le_bytes(wav[at..at + 4].try_into().unwrap()) as usize;
    assert_eq!((&wav[..4], &wav[8..16], &wav[36..40]), (&b"RIFF"[..], &b"WAVEfmt "[..], &b"data"[..]));
    assert_eq!([20, 24, 28, 32].map(number), [1 | 2 << 16, 48_000, 192_000, 4 | 16 << 16]);
    assert_eq!((number(4), number(40), wav.len()), (wav.len() - 8, 4 * 192_000, 44 + 4 * 192_000));
    let samples: Vec<i16> = wav[44..].chunks(2).map(|it| i16::from_le_bytes([it[0], it[1]])).collect();
    assert!(samples.iter().any(|&it| it > 500), "no step is heard");
    assert_eq!([&samples[..2], &samples[samples.len() - 2..]], [[0, 0]; 2]);
    assert!(folder.out("export run.session -o - --format wav") == wav);
    assert_eq!(folder.export("part.wav", "--from 1 --to 2.5").len(), 44 + 288_000);
}

#[test]
fn a_partys_session_exports_through_any_players_eyes() {
    let folder = Folder::new();
    folder.write("point.ron", "[(0, Look(W)), (20, Point)]");
    folder.out("sim dell.ron --together --script walk.ron --script point.ron --ticks 60 --save run.session");
    let screen = |options| played(&folder.export("run.cast", options)).contents();
    assert!(screen("").contains(" Player 2 ■") && screen("--player 2").contains(" Player 1 ■"));
    assert!(screen("--player 1") == screen("") && screen("").contains("Player 2: flower"), "{}", screen(""));
    let moves = |options| {
        let events = lines(&folder.export("run.jsonl", options));
        events.iter().filter(|it| it["event"] == "FriendMoved").count()
    };
    assert!(moves("--player 1") < 3 && moves("--player 2") > 50);
    for name in ["run.wav", "run.gif"] {
        assert!(folder.export(name, "--to 1") != folder.export(name, "--to 1 --player 2"), "{name}");
    }
    for player in [0, 3] {
        let cause = format!("eyes of player {player}; it has 1 (Player 1), 2 (Player 2)");
        folder.refuses(&format!("run.session -o - --player {player}"), 2, &cause);
    }
}

#[test]
fn a_sessions_level_is_exported_and_plays_the_same() {
    let folder = Folder::new();
    folder.out("export run.session -o back.ron");
    assert_eq!(folder.out("export run.session --format ron -o -"), folder.read("back.ron"));
    let trace = |level: &str| folder.out(&format!("sim {level} --script walk.ron --ticks 120 --trace -"));
    assert_eq!(trace("back.ron"), trace("dell.ron"));
    folder.refuses("run.session -o part.ron --to 1", 2, "a level has no time");
}

#[test]
fn a_session_of_the_old_forest_gives_its_level_back() {
    let folder = Folder::new();
    fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/saves/a-whole-run.session"), folder.0.path().join("old")).unwrap();
    folder.out("export old -o old.ron");
    assert_eq!(woodlands::Level::load(folder.0.path().join("old.ron")).unwrap().name(), "Run 7");
}

#[test]
fn the_level_of_a_scored_run_is_refused_until_the_run_has_ended() {
    let folder = Folder::new();
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/daily-1.session");
    fs::copy(sample, folder.0.path().join("daily")).unwrap();
    folder.refuses("daily -o daily.ron", 1, "not over");
    assert!(!folder.0.path().join("daily.ron").exists());
}

#[test]
fn a_casts_last_event_leaves_the_picture_where_it_is() {
    let cast = Folder::new().export("run.cast", "--to 1");
    assert_eq!(terminal_after(&lines(&cast), 24, 80).contents(), played(&cast).contents());
}
