//! `pitwall pack` and `pitwall unpack`.

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::{Result, bail};
use hairpin_content::packs::{Clashes, Faulty};
use hairpin_content::project::{Project, item_file, script_file, series_file, theme_file, track_file, vehicle_file};
use serde_json::json;

/// Put tracks, vehicles, themes and series in one zip, with the models, music and other files that they need
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("contents").required(true).multiple(true))]
pub struct PackArgs {
    /// A track's id. Give it once for each
    #[arg(long, group = "contents")]
    track: Vec<String>,
    /// A vehicle's id. Give it once for each
    #[arg(long, group = "contents")]
    vehicle: Vec<String>,
    /// A series' id. Its tracks and the vehicles of its class go with it
    #[arg(long, group = "contents")]
    series: Vec<String>,
    /// A theme's id. A track's own theme goes with it anyway
    #[arg(long, group = "contents")]
    theme: Vec<String>,
    /// A script's id. A track's or a round's own goes with it anyway
    #[arg(long, group = "contents")]
    script: Vec<String>,
    /// An item's id. Those that a script or a round needs go with it anyway
    #[arg(long, group = "contents")]
    item: Vec<String>,
    /// The pack to write
    #[arg(short, long, value_name = "FILE.zip")]
    output: PathBuf,
    /// Replace that file if it is there
    #[arg(long)]
    force: bool,
    /// Pack files that fail `check`
    #[arg(long)]
    anyway: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// Show what a pack holds, and put it in the data folder. It asks before replacing anything
#[derive(clap::Args)]
pub struct UnpackArgs {
    /// The pack: at most 1,000 files and 256 MB
    file: PathBuf,
    /// Only show what it holds
    #[arg(long, conflicts_with_all = ["replace", "keep"])]
    list: bool,
    /// Replace your files without asking. Each is kept beside its place, as .old
    #[arg(long, visible_alias = "force", conflicts_with = "keep")]
    replace: bool,
    /// Keep your files, and add the new ones. What those need of the rest arrives under other names
    #[arg(long)]
    keep: bool,
    /// Unpack it even if the data folder would then fail `check`
    #[arg(long)]
    anyway: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn pack(project: &Project, args: &PackArgs) -> Result<()> {
    if args.output.exists() && !args.force {
        bail!("{} is already there; add --force to replace it", args.output.display());
    }
    let mut chosen: Vec<_> = args.track.iter().map(|id| track_file(id)).collect();
    chosen.extend(args.vehicle.iter().map(|id| vehicle_file(id)));
    chosen.extend(args.series.iter().map(|id| series_file(id)));
    chosen.extend(args.theme.iter().map(|id| theme_file(id)));
    chosen.extend(args.script.iter().map(|id| script_file(id)));
    chosen.extend(args.item.iter().map(|id| item_file(id)));
    let files = project.pack(&chosen, &args.output, if args.anyway { Faulty::Allow } else { Faulty::Refuse })?;
    let text = format!("Wrote {}:\n  {}", args.output.display(), files.join("\n  "));
    crate::print(args.json, &json!({ "files": files }), text)
}

pub fn unpack(project: &Project, args: &UnpackArgs) -> Result<()> {
    let pack = project.open_pack(&args.file)?;
    let ignored = pack.ignored.iter().map(|name| format!("\n  {name:?}: left out, as no part of a data folder"));
    let listing: String = pack.files.iter().map(|file| format!("\n  {file}")).chain(ignored).collect();
    let mut text = format!("{} holds:{listing}\n", args.file.display());
    let mut replaces = args.replace;
    if pack.replaces() > 0 && !(args.list || args.replace || args.keep) {
        tell!("{}", std::mem::take(&mut text).trim_end());
        if !std::io::stdin().is_terminal() {
            bail!(
                "it would replace {} of your files, so nothing was written; add --replace or --keep",
                pack.replaces()
            );
        }
        tell!("Replace {} of your files? [y]es, [k]eep mine and add the rest, or [N]o:", pack.replaces());
        let mut answer = String::new();
        std::io::stdin().read_line(&mut answer)?;
        replaces = match answer.trim().to_lowercase().as_str() {
            "y" | "yes" => true,
            "k" | "keep" => false,
            _ => bail!("nothing was written"),
        };
    }
    let unpacking = pack.plan(project, if replaces { Clashes::Replace } else { Clashes::KeepMine })?;
    let faults: String = unpacking.faults.iter().map(|fault| format!("\n{fault}")).collect();
    if !faults.is_empty() && (args.list || args.anyway) {
        tell!("warning: with this pack, the data folder fails `check`:{faults}");
    } else if !faults.is_empty() {
        bail!("the data folder would fail `check`, so nothing was written; add --anyway to mend it there:{faults}");
    }
    for (old, new) in &unpacking.renamed {
        text += &format!("Theirs of {old} is {new} here, so that yours is not mixed with their files.\n");
    }
    let written = if args.list { Vec::new() } else { unpacking.write()? };
    let files: Vec<_> = pack.files.iter().map(|file| json!({ "name": file.name, "effect": file.effect })).collect();
    crate::print(
        args.json,
        &json!({ "files": files, "ignored": pack.ignored, "renamed": unpacking.renamed, "written": written }),
        format_args!("{text}Files written to {}: {}.", project.store.root().display(), written.len()),
    )
}
