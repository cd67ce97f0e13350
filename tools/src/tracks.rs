//! `pitwall import`, `pitwall generate` and `pitwall export-track`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use hairpin_content::cli;
use hairpin_content::project::{self, Project};
use hairpin_content::trackgen::{self, ImportChoices, ModelImport, Source};
use hairpin_engine::tuning::{Tunable, write_atomically};
use hairpin_race::sim::track::{Layout, Track};
use serde_json::json;

#[derive(clap::Args)]
struct Output {
    /// The track file to write
    #[arg(short, long, value_name = "TRACK.json")]
    output: PathBuf,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

impl Output {
    fn refuse_to_replace(&self) -> Result<()> {
        self.refuse_to_replace_at(&self.output)
    }

    /// An empty file, a pipe or a device holds nothing to lose.
    fn refuse_to_replace_at(&self, path: &Path) -> Result<()> {
        if !self.force && path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
            bail!("{} exists already; choose another name, or add --force to replace it", path.display());
        }
        Ok(())
    }
}

/// Write a track's road as a glTF model, to dress or reshape and import again
#[derive(clap::Args)]
pub struct ExportArgs {
    /// A track's id or path
    track: String,
    /// The model to write
    #[arg(short, long, value_name = "ROAD.glb")]
    output: PathBuf,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

/// Make a track from a table, a map, a GPS log, a drawing or a glTF model
#[derive(clap::Args)]
pub struct ImportArgs {
    /// A table of metres or of latitude and longitude; GeoJSON, GPX, KML or KMZ; a PNG, JPEG or SVG of a circuit; or a .glb or .gltf
    file: PathBuf,
    /// Multiply the file's positions and widths, as for a scale model
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = cli::within(1e-4..=1e4_f32))]
    scale: f32,
    /// Scale the lap to this length. A drawing needs it
    #[arg(long, value_name = "METRES", conflicts_with = "scale", value_parser = cli::within(200.0..=100_000.0_f32))]
    length: Option<f32>,
    /// Which loop to take, by its number in the list that a file with several gives
    #[arg(long = "loop", value_name = "NUMBER")]
    loop_number: Option<usize>,
    /// Race the other way round
    #[arg(long)]
    reverse: bool,
    /// Take a table or a log as a road with two ends, however near each other those are
    #[arg(long)]
    stage: bool,
    /// Write a picture of the track over what it was made from
    #[arg(long, value_name = "FILE.png")]
    preview: Option<PathBuf>,
    /// Let the thickness of a drawing's stroke set the road's width
    #[arg(long)]
    width_from_stroke: bool,
    /// The road's width, in place of any in the file [default for a file with none: 13]
    #[arg(long, value_name = "METRES", value_parser = cli::within(5.0..=60.0_f32))]
    width: Option<f32>,
    #[command(flatten)]
    to: Output,
}

/// Make a track from a seed
#[derive(clap::Args)]
pub struct GenerateArgs {
    /// The same seed and difficulty give the same track
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// From 0, wide and flowing, to 1, narrow, twisty and busy
    #[arg(long, default_value_t = 0.5, value_parser = cli::share)]
    difficulty: f32,
    #[command(flatten)]
    to: Output,
}

pub fn import(args: &ImportArgs) -> Result<()> {
    for path in [&args.to.output].into_iter().chain(&args.preview) {
        if path.canonicalize().is_ok_and(|output| args.file.canonicalize().is_ok_and(|input| input == output)) {
            bail!("{} is the file being imported; write somewhere else", path.display());
        }
        args.to.refuse_to_replace_at(path)?;
    }
    if args.preview.as_ref() == Some(&args.to.output) {
        bail!("the track and its preview cannot both be {}", args.to.output.display());
    }
    let choices = ImportChoices {
        scale: Some(args.scale),
        length: args.length,
        width: args.width,
        has_stroke_width: args.width_from_stroke,
        loop_number: args.loop_number,
        is_reversed: args.reverse,
        is_stage: args.stage,
    };
    let models = project::models_beside(&args.to.output);
    let game = Project::open(models.parent().unwrap_or(&models));
    if trackgen::is_model(&args.file) {
        let mut import = ModelImport::new(&args.file, &models, &game.surface_names(), &choices)?;
        import.track.layout.theme_file = game.usual_theme();
        import.copy_into(&models, args.to.force)?;
        import.notes.iter().filter(|_| !args.to.json).for_each(|note| tell!("{note}"));
        write(&import.track, &import.notes, &args.to)?;
        return args.preview.as_ref().map_or(Ok(()), |path| write_preview(path, &import.source(), &import.track));
    }
    let import = trackgen::import(&args.file, &choices);
    if !args.to.json || import.layout.is_err() {
        import.notes.iter().for_each(|note| tell!("{note}"));
    }
    let track = Track::new(Layout { theme_file: game.usual_theme(), ..import.layout? })?;
    write(&track, &import.notes, &args.to)?;
    args.preview.as_ref().zip(import.source).map_or(Ok(()), |(path, source)| write_preview(path, &source, &track))
}

fn write_preview(path: &Path, source: &Source, track: &Track) -> Result<()> {
    write_atomically(path, &source.preview_png(track)).with_context(|| format!("cannot write {}", path.display()))
}

pub fn export(project: &Project, ExportArgs { track, output, force }: ExportArgs) -> Result<()> {
    let to = Output { output, force, json: false };
    to.refuse_to_replace()?;
    let (id, track) = project.track_by_name_or_path(&track)?;
    if track.layout.road.is_set() {
        bail!("the road of {id} is a model already: {}", track.layout.road.model);
    } else if !track.twisted_sections().is_empty() {
        tell!("warning: {id} has stunts or steep banks, which cannot be imported again from a model");
    }
    write_atomically(&to.output, &trackgen::export(&track, &project.settings().surfaces))
        .with_context(|| format!("cannot write {}", to.output.display()))?;
    tell!("Wrote {}.", to.output.display());
    Ok(())
}

pub fn generate(args: &GenerateArgs) -> Result<()> {
    args.to.refuse_to_replace()?;
    write(&Track::new(trackgen::generate(args.seed, args.difficulty))?, &[], &args.to)
}

fn write(track: &Track, notes: &[String], to: &Output) -> Result<()> {
    let (path, format): (&Path, _) = (&to.output, project::track_format());
    if let Some(error) = path.is_file().then(|| format.load(path).err()).flatten().filter(|error| error.is_newer) {
        bail!("{error}\nIt was not overwritten.");
    }
    write_atomically(path, format.print(&track.layout.to_value()).as_bytes())
        .with_context(|| format!("cannot write {}", path.display()))?;
    let problems = project::track_error(path, track)
        .inspect(|error| tell!("warning: {error}"))
        .map_or(0, |error| error.problems.len());
    let (length, points) = (track.lap_length(), track.layout.points.len());
    let summary = json!({ "file": path.to_string_lossy(), "track_length_m": length, "points": points, "problems": problems, "notes": notes });
    crate::print(to.json, &summary, format!("Wrote {}: {length:.0} m, {points} points.", path.display()))
}
