//! `woodlands join`: joins a party by its invite.

use woodlands_game::protocol::MAX_NAME_CHARS;
use woodlands_party::net::{self, Invite, NetError, PlayerKey};
use woodlands_party::profile::Folders;
use woodlands_ui::ui::{PartyClient, StartScreen};

use super::Failure;
use super::display_args::DisplayArgs;

const EXAMPLES: &str = "\
Examples:
  woodlands join                         asks for the invite
  woodlands join fern-owl-moss-ember@192.168.1.20:7373/Xq3kP0vJ8mZr5TtA --name Wren
  woodlands join --watch                 watch and chat, without taking a seat";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// As the host's lobby shows it [default: ask for it, which keeps it out of the shell's history]
    invite: Option<String>,

    /// What the others call you [default: the last that you chose, or "Guest 1"]
    #[arg(long, value_parser = name)]
    name: Option<String>,

    /// Watch through any player's eyes and chat, without taking a seat
    #[arg(long)]
    watch: bool,
}

fn name(text: &str) -> Result<String, String> {
    let is_fit = (1..=MAX_NAME_CHARS).contains(&text.trim().chars().count());
    if is_fit { Ok(text.to_owned()) } else { Err(format!("a name has 1 to {MAX_NAME_CHARS} characters")) }
}

pub fn run(args: &Args, display: DisplayArgs) -> Result<(), Failure> {
    let Some(invite) = &args.invite else {
        return display.open(None, |_| Ok(StartScreen::Join { name: args.name.clone(), watches: args.watch }));
    };
    let invite: Invite = invite.parse().map_err(|why: NetError| Failure::Usage(why.to_string()))?;
    let key = PlayerKey::load(&Folders::find().player_key());
    let call = key.and_then(|key| net::dial(&invite, &key)).map_err(|why| Failure::Other(why.to_string()))?;
    display.open(None, |context| {
        let line = call.greet(&args.name.clone().unwrap_or_else(|| context.own_name()), args.watch);
        Ok(StartScreen::Party(Box::new(PartyClient::remote(line))))
    })
}
