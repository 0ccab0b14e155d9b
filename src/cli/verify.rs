//! `woodlands verify`: checks that sessions are undamaged and run the same again.

use std::path::{Path, PathBuf};

use woodlands_core::parse::{plural, printable};
use woodlands_host::host::{Host, VerifyResult};
use woodlands_session::session::RULES;

use super::{Failure, output, session_args};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  woodlands verify saves/*.session")]
pub struct Args {
    /// Session files, names from `woodlands sessions`, or - for standard input
    #[arg(value_name = "SESSION", required = true)]
    sessions: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let bar = output::progress_bar(args.sessions.len() as u64, "sessions");
    let mut has_failed = false;
    for session in &args.sessions {
        let say = |result| bar.suspend(|| output::print(printable(&format!("{}: {result}", session.display())) + "\n"));
        match verify(session).and_then(say) {
            Ok(()) => {}
            Err(Failure::ClosedPipe) => break,
            Err(failure) => {
                bar.suspend(|| failure.report());
                has_failed = true;
            }
        }
        bar.inc(1);
    }
    if has_failed { Err(Failure::AlreadyReported) } else { Ok(()) }
}

fn verify(name: &Path) -> Result<String, Failure> {
    let session = session_args::read(name)?;
    let fails = |cause: String| Err(Failure::Other(format!("{}: {cause}", name.display())));
    match (Host::verify(&session)?, session.damage_message()) {
        (VerifyResult::DiffersAt(tick), _) => fails(format!("running it again differs at tick {tick}")),
        (_, Some(damage)) => fails(damage),
        (VerifyResult::Same, None) => {
            Ok(format!("ok, {} {} ran the same", session.ticks(), plural("tick", session.ticks() == 1)))
        }
        (VerifyResult::OtherRules(rules), None) => Ok(format!(
            "whole, but only its integrity was checked: it has rules version {rules}, and this game has {RULES}"
        )),
    }
}
