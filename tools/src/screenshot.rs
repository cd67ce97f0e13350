//! `pitwall screenshot`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use hairpin_content::cli;
use hairpin_content::modes::ModeSession;
use hairpin_content::project::{Lineup, Project, Seating};
use hairpin_engine::clock::TICK_RATE;
use hairpin_engine::render::{Gpu, Picture, Quality, Renderer, View};
use hairpin_engine::ui::{Overlay, Rect};
use hairpin_view::brand::Brand;
use hairpin_view::hud::{self, Hud, ModeDisplay, Units};
use hairpin_view::{Shot, Stage};

/// Draw one moment of an AI race, with no window
#[derive(clap::Args)]
pub struct Args {
    /// A track's id or path [default: the one in settings.json]
    #[arg(long)]
    track: Option<String>,
    /// Race it the other way
    #[arg(long)]
    reverse: bool,
    #[command(flatten)]
    rules: crate::rules::Rules,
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
    /// Draw twelve frames from round one lap, each of --size, as one picture
    #[arg(long, conflicts_with = "at")]
    sheet: bool,
    /// Leave the HUD out
    #[arg(long)]
    no_hud: bool,
    /// The picture to write
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
}

/// A sheet's columns and rows.
const SHEET: [u32; 2] = [3, 4];
/// A sheet's car that has not got round in this time is drawn where it is.
const LONGEST_LAP_S: f64 = 3600.0;

pub fn run(project: &Project, args: Args) -> Result<()> {
    let lineup = Lineup {
        track: args.track.clone(),
        reverse: args.reverse,
        players: 1,
        seed: args.seed,
        seating: Seating::all_in(args.vehicle.as_deref()),
        ..Lineup::default()
    };
    let mut session = args.rules.start(project, lineup, 0)?;
    let gpu = Gpu::headless()?;
    let brand = Brand::new(project, &[]);
    let mut stage = Stage::with_signage(session.race(), project.store.root(), &[0], brand.signage.clone());
    stage.set_camera(project.settings().camera.clone());
    stage.restart(session.race(), &[0]);
    stage.rigs[0].shot = args.camera;
    let mut renderer = Renderer::new(&gpu, args.quality);
    let step = |session: &mut ModeSession, stage: &mut Stage| {
        session.advance(&[]);
        stage.step(session.race());
    };
    let picture = if args.sheet {
        let count = SHEET[0] * SHEET[1];
        let frame_at = |index: u32| {
            let lap_share = (f64::from(index) + 0.5) / f64::from(count);
            while session.race().cars()[0].progress.laps() < lap_share && session.race().time() < LONGEST_LAP_S {
                step(&mut session, &mut stage);
            }
            draw(&gpu, &mut renderer, &mut stage, &session, &brand, &args)
        };
        tiled(&(0..count).map(frame_at).collect::<Vec<_>>())
    } else {
        for _ in 0..(args.at * f64::from(TICK_RATE)).round() as u64 {
            step(&mut session, &mut stage);
        }
        draw(&gpu, &mut renderer, &mut stage, &session, &brand, &args)
    };
    crate::rules::tell_of_faults(&session);
    stage.errors().for_each(|error| tell!("warning: {error}\nThe built-in body is drawn instead."));
    picture.save(&args.output).with_context(|| format!("cannot write {}", args.output.display()))
}

fn tiled(frames: &[Picture]) -> Picture {
    let [width, height] = frames[0].size;
    let mut pixels = Vec::new();
    for row in frames.chunks(SHEET[0] as usize) {
        for line in 0..height as usize {
            for frame in row {
                pixels.extend(&frame.pixels[line * width as usize..][..width as usize]);
            }
        }
    }
    Picture { size: [width * SHEET[0], height * SHEET[1]], pixels }
}

fn draw(
    gpu: &Gpu,
    renderer: &mut Renderer,
    stage: &mut Stage,
    session: &ModeSession,
    brand: &Brand,
    args: &Args,
) -> Picture {
    let (frame, race) = (gpu.offscreen(args.size), session.race());
    let views = [View::whole(stage.rigs[0].camera(race, 1.0, 0.0))];
    stage.arrange(race, 1.0, &views, args.quality);
    stage.draw(renderer, gpu, &frame, &views);
    if !args.no_hud {
        let mut overlay = Overlay::new(gpu, None, None);
        overlay.set_typeface(&brand.signage.typeface);
        let ui = overlay.begin(gpu, &frame, Duration::from_millis(16), 1.0);
        let speed_lines = if args.camera == Shot::Trackside { 0.0 } else { 0.7 };
        let canvas = hud::canvas(ui, Rect::window(ui)).recoloured(&brand.swaps);
        Hud { canvas, words: &brand.words, race, car: 0, blend: 1.0, units: Units::Metric, speed_lines }
            .draw_in_mode(&ModeDisplay { scoreboard: session.scoreboard(0), mode: Some(session.mode()), medals: None });
        overlay.draw(gpu, &frame);
    }
    gpu.read(&frame)
}
