//! `woodlands host`: hosts a party, with a screen or headless.

use std::net::IpAddr;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use woodlands_core::parse::{Source, printable};
use woodlands_game::protocol::MAX_PARTY_SIZE;
use woodlands_party::net::{DEFAULT_PORT, EVERY_INTERFACE};
use woodlands_party::party::{Autostart, GameChoice, HostNotice, NextGame};
use woodlands_party::profile::Folders;
use woodlands_ui::ui::{self, HostingPlan, PartyHost, StartScreen};

use super::display_args::DisplayArgs;
use super::game_args::{GameArgs, open_tuning};
use super::{Failure, output};

const EXAMPLES: &str = "\
Examples:
  woodlands host                         the lobby, with an invite to send
  woodlands host the-long-stare --players 2
  woodlands host campaign/3              a win leads to the next level
  woodlands host --headless --daily      on a server, for whoever has the invite";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// Play the night that everyone has today, by the UTC date
    #[arg(long, conflicts_with_all = ["seed", "level", "lantern", "depth"])]
    daily: bool,

    #[command(flatten)]
    hosting: HostingArgs,
}

// Where and how a party is hosted. A doc comment here would replace the summary of each command that has these.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Hosting")]
pub struct HostingArgs {
    /// The port to listen on; 0 takes a free one [default: 7373]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// The address to listen on [default: every interface]
    #[arg(long, value_name = "ADDRESS")]
    bind: Option<IpAddr>,

    /// Start the first game once so many are there, the host included [default: when all are ready]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_PARTY_SIZE as i64))]
    players: Option<u8>,

    /// Take no seat and show no screen: print the invites, and serve game after game
    #[arg(long)]
    headless: bool,
}

pub fn run(args: &Args, tuning: Option<&Path>, display: DisplayArgs) -> Result<(), Failure> {
    let tuning = open_tuning(tuning)?;
    let origin = args.game.origin_to_play(args.daily)?;
    let setup = args.game.setup(&origin, tuning.as_ref())?;
    args.hosting.host(
        GameChoice::New(NextGame {
            setup,
            origin,
            keeps_seed: args.game.seed.is_some(),
            is_practice: args.game.is_practice(),
        }),
        tuning,
        display,
    )
}

impl HostingArgs {
    pub fn are_given(&self) -> bool {
        self.port.is_some() || self.bind.is_some() || self.players.is_some() || self.headless
    }

    pub fn host(&self, choice: GameChoice, tuning: Option<Source>, display: DisplayArgs) -> Result<(), Failure> {
        let autostart = match self.players.map(usize::from) {
            players if self.headless => players.map_or(Autostart::WhenReady, Autostart::Always),
            players => players.map_or(Autostart::Never, Autostart::Once),
        };
        let address = (self.bind.unwrap_or(EVERY_INTERFACE), self.port.unwrap_or(DEFAULT_PORT)).into();
        let plan = HostingPlan { choice, address, takes_any_port: false, autostart };
        let open = || ui::host_party(plan, &Folders::find()).map_err(Failure::Other);
        if self.headless {
            serve(open, tuning.as_ref())
        } else {
            display.open(tuning, |_| Ok(StartScreen::Host(Box::new(open()?))))
        }
    }
}

/// Hosts without a screen until a signal stops it. The log goes to standard error, and never contains the invites.
fn serve(open: impl FnOnce() -> Result<PartyHost, Failure>, tuning: Option<&Source>) -> Result<(), Failure> {
    let (stop, stopped) = mpsc::channel();
    ui::on_stop_signal(move || stop.send(()).unwrap_or_default()).map_err(|why| Failure::Other(why.to_string()))?;
    let mut party_host = open()?;
    let invite = &party_host.listener.invite;
    let bound = party_host.listener.bound;
    output::print(format!("{}\n{}\n", invite.join_command(), invite.ssh_command()))?;
    let reach = if bound.ip().is_unspecified() { "every interface".to_owned() } else { bound.ip().to_string() };
    output::note(&format!("listening on {reach}, port {}; Ctrl-C saves the game and stops", bound.port()));
    while stopped.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
        while let Ok(notice) = party_host.party.notices.try_recv() {
            let HostNotice::Won(level) = notice else {
                print_notice(notice);
                continue;
            };
            if let Err(report) = party_host.lead_on(level, &Folders::find(), tuning) {
                Failure::File(report).report();
            }
        }
    }
    party_host.party.disband().into_iter().for_each(print_notice);
    Ok(())
}

fn print_notice(notice: HostNotice) {
    match notice {
        HostNotice::Event(event) => output::note(&printable(&event)),
        HostNotice::Warning(why) => output::warn(&why),
        // A win leads on only while the party lasts, and the rest are for a host with a screen.
        HostNotice::Won(_) | HostNotice::ChangeInvite(_) | HostNotice::Resumed(_) | HostNotice::Recording(_) => {}
    }
}
