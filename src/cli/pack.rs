//! `woodlands pack`: writes a pack's folder as one file to send.

use std::io::Write;
use std::path::PathBuf;

use woodlands_core::parse::{counted, printable};

use super::level_arg::{self, Opened};
use super::overwrite_guard::OverwriteGuard;
use super::{Failure, check, output};

const EXAMPLES: &str = "\
Examples:
  woodlands pack my-pack -o my-pack.ron
  woodlands levels --add my-pack.ron     what your friend then runs";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A folder with a pack.ron, or a folder of levels
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Where to write the pack
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let folder = &args.folder;
    let opened = if folder.is_dir() { level_arg::open_file(folder)? } else { level_arg::open(folder)? };
    let Opened::Pack(pack) = opened else {
        return Err(Failure::Other(format!("{} is one level, and can be sent as it is", folder.display())));
    };
    let mut guard = OverwriteGuard::new();
    pack.files().for_each(|file| guard.protect_input(&file, "a file of the pack"));
    check::refuse_broken_pack(&pack)?;
    let text = pack.to_one_file()?;
    let mut file = guard.open_level(&args.output)?;
    file.write(|out| out.write_all(text.as_bytes()))?;
    file.finish()?;
    if !output::is_dash(&args.output) {
        let levels = counted(pack.count(), "level");
        output::note(&printable(&format!("wrote {}: {}, {levels}", args.output.display(), pack.name)));
    }
    Ok(())
}
