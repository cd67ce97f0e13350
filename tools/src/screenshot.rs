//! `pitwall screenshot`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Error, Result};
use hairpin::cli;
use hairpin::project::{Lineup, Project};
use hairpin::sim::Session;
use hairpin::view::hud::{self, Hud, Units};
use hairpin::view::{Shot, Stage};
use hairpin_engine::clock::TICK_RATE;
use hairpin_engine::render::{Gpu, Quality, Renderer, View};
use hairpin_engine::ui::{Overlay, Rect};

/// Draw one moment of an AI race, with no window
#[derive(clap::Args)]
pub struct Args {
    /// A track's id or path [default: the one in settings.json]
    #[arg(long)]
    track: Option<String>,
    /// Race it the other way
    #[arg(long)]
    reverse: bool,
    /// Seconds since the 3 s countdown began
    #[arg(long, value_name = "SECONDS", default_value_t = 10.0, value_parser = cli::within(0.0..=36_000.0))]
    at: f64,
    /// The graphics preset
    #[arg(long, value_name = "low|medium|high", default_value = "high")]
    quality: Quality,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = cli::size)]
    size: [u32; 2],
    /// Where the car is seen from
    #[arg(long, value_name = "chase|bonnet|trackside", default_value = "chase")]
    camera: Shot,
    /// The vehicle that the camera follows [default: the first player's]
    #[arg(long)]
    vehicle: Option<String>,
    /// The same seed gives the same picture
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Leave the HUD out
    #[arg(long)]
    no_hud: bool,
    /// The picture to write
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
}

pub fn run(project: &Project, args: Args) -> Result<()> {
    let lineup = Lineup {
        track: args.track,
        reverse: args.reverse,
        players: 1,
        player_vehicles: [args.vehicle, None, None, None],
        seed: args.seed,
        ..Lineup::default()
    };
    let mut session = Session::new(project.setup(&lineup).map_err(Error::msg)?);
    let gpu = Gpu::headless()?;
    let mut stage = Stage::new(&session.race, project.store.root(), &[0]);
    stage.rigs[0].shot = args.camera;
    for _ in 0..(args.at * f64::from(TICK_RATE)).round() as u64 {
        session.step(&[]);
        stage.step(&session.race);
    }

    let (race, frame) = (&session.race, gpu.offscreen(args.size));
    let views = [View::whole(stage.rigs[0].camera(race, 1.0, 0.0))];
    stage.arrange(race, 1.0, &views, args.quality);
    stage.errors().for_each(|error| eprintln!("warning: {error}\nThe built-in body is drawn instead."));
    stage.draw(&mut Renderer::new(&gpu, args.quality), &gpu, &frame, &views);
    if !args.no_hud {
        let mut overlay = Overlay::new(&gpu, None, None);
        let ui = overlay.begin(&gpu, &frame, Duration::from_millis(16), 1.0);
        let speed_lines = if args.camera == Shot::Trackside { 0.0 } else { 0.7 };
        Hud { canvas: hud::canvas(ui, Rect::window(ui)), race, car: 0, blend: 1.0, units: Units::Metric, speed_lines }
            .draw();
        overlay.draw(&gpu, &frame);
    }
    gpu.read(&frame).save(&args.output).with_context(|| format!("cannot write {}", args.output.display()))
}
