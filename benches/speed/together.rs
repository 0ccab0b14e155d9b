//! Measures a headless host and its guests, on 127.0.0.1.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use crate::pty_process::PtyProcess;
use crate::ssh::SshGuest;
use crate::{Outcome, percentile, report};

const WOODLANDS: &str = env!("CARGO_BIN_EXE_woodlands");
const SECOND: Duration = Duration::from_secs(1);
const ROUND_TRIP: Duration = Duration::from_millis(150);

/// Whether a chunk went to the guest, when it was read, and its length.
type Traffic = (bool, Instant, usize);

struct Host {
    process: PtyProcess,
    invite: String,
    ssh: String,
}

impl Host {
    fn start(game: &str) -> Outcome<Self> {
        let line = format!("host --headless --bind 127.0.0.1 --port 0 {game}");
        let process = PtyProcess::start(WOODLANDS, &line.split(' ').collect::<Vec<_>>())?;
        let printed = String::from_utf8(process.drain(SECOND))?;
        let line =
            |start: &str| printed.lines().find(|line| line.starts_with(start)).map(str::to_owned).ok_or("no invite");
        Ok(Self { invite: line("woodlands join ")?.replace("woodlands join ", ""), ssh: line("ssh ")?, process })
    }

    fn visit(&self) -> Outcome<SshGuest> {
        let guest = SshGuest::run(&self.ssh, (120, 40)).ok_or("no line for ssh")?;
        std::thread::sleep(SECOND);
        guest.press("v");
        Ok(guest)
    }

    /// A guest in the glyph picture, behind a relay that delays and counts.
    fn join(&self, name: &str, round_trip: Duration) -> Outcome<(PtyProcess, Receiver<Traffic>)> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let (count, traffic) = mpsc::channel();
        let place = self.invite.split(['@', '/']).nth(1).ok_or("no address")?.to_owned();
        let invite = self.invite.replace(&place, &listener.local_addr()?.to_string());
        std::thread::spawn(move || {
            listener.incoming().try_for_each(|guest| {
                let guest = guest?;
                let host = TcpStream::connect(&place)?;
                carry(&guest, &host, round_trip / 2, false, count.clone())?;
                carry(&host, &guest, round_trip / 2, true, count.clone())
            })
        });
        Ok((PtyProcess::start(WOODLANDS, &["join", &invite, "--name", name, "--picture", "glyphs"])?, traffic))
    }
}

fn carry(
    from: &TcpStream,
    to: &TcpStream,
    delay: Duration,
    is_down: bool,
    count: Sender<Traffic>,
) -> std::io::Result<()> {
    let mut from = from.try_clone()?;
    let mut to = to.try_clone()?;
    let (post, in_flight) = mpsc::sync_channel(256);
    to.set_nodelay(true)?;
    std::thread::spawn(move || {
        let mut chunk = [0; 16_384];
        while let Ok(length @ 1..) = from.read(&mut chunk) {
            count.send((is_down, Instant::now(), length)).ok();
            post.send((Instant::now() + delay, chunk[..length].to_vec())).ok();
        }
    });
    std::thread::spawn(move || {
        for (due, bytes) in in_flight {
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            to.write_all(&bytes).ok();
        }
        to.shutdown(Shutdown::Both)
    });
    Ok(())
}

/// Holds a walking key down, and turns round every second and a half.
fn pace(time: Duration, mut press: impl FnMut(&str) -> Outcome) -> Outcome {
    let started = Instant::now();
    while started.elapsed() < time {
        press(if (started.elapsed().as_millis() / 1500).is_multiple_of(2) { "d" } else { "a" })?;
        std::thread::sleep(SECOND / 30);
    }
    Ok(())
}

/// How long a tap takes to move the player by a cell.
fn step(player: &PtyProcess) -> Outcome<String> {
    let mut times = Vec::new();
    for (count, key) in ["d", "a"].into_iter().cycle().take(60).enumerate() {
        player.drain(Duration::from_millis(800 + count as u64 * 7 % 37));
        times.push(player.answer(player.press(key)?, "@")?);
    }
    Ok(format!("median {:.1?}, worst {:.1?}", percentile(times.clone(), 50), percentile(times, 99)))
}

pub fn run() -> Outcome {
    let host = Host::start("--seed 1 --players 3")?;
    let guests = [host.visit()?, host.visit()?, host.visit()?];
    let drawn = || guests.iter().flat_map(|guest| guest.output.try_iter()).map(|bytes| bytes.len()).sum::<usize>();
    let walk = |key: &str| guests.iter().for_each(|guest| guest.press(key));
    std::thread::sleep(SECOND);
    let _ = drawn();
    let cpu = host.process.cpu();
    let time = 15 * SECOND;
    pace(time, |key| {
        walk(key);
        Ok(())
    })?;
    let cpu = host.process.cpu().saturating_sub(cpu).div_duration_f64(time) * 100.0;
    let each = drawn() as f64 / 3000.0 / time.as_secs_f64();
    report("a host with three ssh guests walking, pixels at 120×40", format!("CPU {cpu:.1} %, {each:.0} kB/s each"));

    let (joined, traffic) = host.join("Wren", ROUND_TRIP)?;
    joined.drain(2 * SECOND);
    let first: usize = traffic.try_iter().map(|(.., length)| length).sum();
    pace(time, |key| joined.press(key).map(|_| walk(key)))?;
    let (down, up): (Vec<_>, Vec<_>) = traffic.try_iter().partition(|&(is_down, ..)| is_down);
    let [down, up] = [down, up].map(|it| it.iter().map(|it| it.2).sum::<usize>() as f64 / 1000.0 / time.as_secs_f64());
    report(
        "a join guest, all four walking",
        format!("{down:.1} kB/s down, {up:.1} up; {} kB to come in", first / 1000),
    );
    drop((guests, joined, host));

    let host = Host::start("tutorial --players 1")?;
    let alone = PtyProcess::start(WOODLANDS, &["play", "tutorial", "--picture", "glyphs"])?;
    alone.drain(SECOND);
    alone.press("x")?;
    report("own step to screen, alone", step(&alone)?);
    let (joined, _traffic) = host.join("Wren", ROUND_TRIP)?;
    joined.drain(3 * SECOND);
    report("own step to screen, a join guest 150 ms away", step(&joined)?);
    drop((alone, joined, host));
    Ok(())
}

/// Four players walk, and eight spectators each change eyes every two seconds. The budget is a quarter of a core.
pub fn spectators() -> Outcome {
    let host = Host::start("--seed 1 --players 4")?;
    let join = |options: &[&str]| {
        let guest = PtyProcess::start(WOODLANDS, &[&["join", &host.invite, "--picture", "glyphs"], options].concat())?;
        guest.drain(SECOND / 2);
        Ok(guest)
    };
    let players = (0..4).map(|_| join(&[])).collect::<Outcome<Vec<_>>>()?;
    let spectators = (0..8).map(|_| join(&["--watch"])).collect::<Outcome<Vec<_>>>()?;
    for spectator in &spectators {
        // Ctrl-L draws the whole screen again.
        spectator.answer(spectator.press("\x0c")?, "Watching").map_err(|_| "a spectator is not watching")?;
    }
    let cpu = host.process.cpu();
    let time = 15 * SECOND;
    let mut presses = 0;
    pace(time, |key| {
        presses += 1;
        if let Some(spectator) = spectators.get(presses % 60) {
            spectator.press("\t")?;
        }
        players.iter().try_for_each(|player| player.press(key).map(drop))
    })?;
    let cpu = host.process.cpu().saturating_sub(cpu).div_duration_f64(time) * 100.0;
    let memory = host.process.memory();
    report(
        "a host with four players and eight join spectators",
        format!("CPU {cpu:.1} % (budget 25), {memory:.1} MiB"),
    );
    Ok(())
}

/// Ten minutes with one guest stopped and one flooding. Each comes back after being cut off, to do it again.
pub fn endurance() -> Outcome {
    let host = Host::start("tutorial --players 1")?;
    let (honest, traffic) = host.join("Wren", Duration::ZERO)?;
    let (stopped, _traffic) = host.join("Ash", Duration::ZERO)?;
    let mut memory = Vec::new();
    let mut gaps = Vec::new();
    for _ in 0..20 {
        stopped.signal("CONT")?;
        let flooder = host.visit()?;
        let began = Instant::now();
        std::thread::sleep(3 * SECOND);
        stopped.signal("STOP")?;
        // Just within the limit, and then far beyond it.
        for (seconds, repeats) in [(20, 20), (6, 10_000)] {
            pace(seconds * SECOND, |key| {
                flooder.press(&"\x1b[A\x1b[B\x1b[D\x0c".repeat(repeats));
                flooder.output.try_iter().for_each(drop);
                honest.press(key).map(|_| drop(honest.drain(Duration::from_millis(1))))
            })?;
        }
        host.process.answer(began, "Guest 1 has left").map_err(|_| "the flood was never cut off")?;
        // Discard this round's output, so that the next round does not match it.
        host.process.drain(SECOND / 4);
        memory.push(host.process.memory());
        let arrivals: Vec<_> = traffic.try_iter().filter(|&(is_down, ..)| is_down).map(|(_, at, _)| at).collect();
        gaps.extend(arrivals.windows(2).map(|pair| pair[1] - pair[0]));
    }
    let [median, most] = [50, 99].map(|percent| percentile(gaps.clone(), percent));
    let worst = gaps.iter().max().copied().unwrap_or_default();
    report("between two of a third guest's packets", format!("median {median:.1?}, p99 {most:.1?}, worst {worst:.1?}"));
    report("the host's MiB, each minute", format!("{:.1?}", memory.iter().skip(1).step_by(2).collect::<Vec<_>>()));
    Ok(())
}
