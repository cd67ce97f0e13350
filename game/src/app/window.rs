//! The window and its event loop.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use hairpin_engine::render::{Gpu, Renderer, Screen, Shaders};
use hairpin_engine::tuning::Watcher;
use hairpin_engine::ui::Overlay;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, Window, WindowId};

use super::Args;
use super::game::Game;
use crate::project;

/// The window is looked at this often while there is nothing to draw on.
const HIDDEN_PERIOD: Duration = Duration::from_millis(20);
/// The median is of at most this many frames, spread over the whole run.
const MAX_FRAME_TIMES: usize = 1 << 16;

struct Graphics {
    overlay: Overlay,
    renderer: Renderer,
    screen: Screen,
    gpu: Gpu,
    window: Arc<Window>,
}

#[derive(Default)]
pub struct FrameTimes {
    pub count: u64,
    /// From the launch until the first was shown.
    pub first: Option<Duration>,
    kept: Vec<Duration>,
    /// One frame in two to the power of this is kept.
    thinning: u32,
}

impl FrameTimes {
    fn add(&mut self, time: Duration) {
        self.count += 1;
        if self.count.trailing_zeros() >= self.thinning {
            self.kept.push(time);
        }
        if self.kept.len() == MAX_FRAME_TIMES {
            self.kept = self.kept.iter().copied().step_by(2).collect();
            self.thinning += 1;
        }
    }

    pub fn median_ms(&mut self) -> f64 {
        self.kept.sort();
        self.kept.get(self.kept.len() / 2).map_or(0.0, |time| time.as_secs_f64() * 1000.0)
    }
}

struct App<'a> {
    args: &'a Args,
    game: &'a mut Game,
    graphics: Option<Graphics>,
    failure: Option<anyhow::Error>,
    shaders: Option<(PathBuf, Watcher)>,
    started: Instant,
    last_frame: Instant,
    frames: FrameTimes,
    had_focus: bool,
}

/// Runs the game until it quits.
pub fn run(args: &Args, game: &mut Game, started: Instant) -> Result<FrameTimes> {
    let events = EventLoop::new().map_err(|_| {
        anyhow::anyhow!("there is no display to open a window on. For a race without one, run `pitwall simulate`")
    })?;
    // Beside the data folder, as in a checkout.
    let folders =
        [Some(game.data_folder().join("../shaders")), project::checkout().map(|checkout| checkout.join("shaders"))];
    let shaders = folders
        .into_iter()
        .flatten()
        .find(|folder| folder.is_dir())
        .map(|folder| (folder.clone(), Watcher::new(&folder)));
    let mut app = App {
        args,
        game,
        graphics: None,
        failure: None,
        shaders,
        started,
        last_frame: Instant::now(),
        frames: FrameTimes::default(),
        had_focus: false,
    };
    events.run_app(&mut app).context("the window failed")?;
    app.failure.map_or(Ok(app.frames), Err)
}

impl App<'_> {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<Graphics> {
        let size: winit::dpi::Size = match self.args.size {
            Some(size) => winit::dpi::PhysicalSize::<u32>::from(size).into(),
            None => winit::dpi::LogicalSize::new(1280, 720).into(),
        };
        let window = Arc::new(
            events
                .create_window(Window::default_attributes().with_title("Hairpin").with_inner_size(size))
                .context("cannot open a window")?,
        );
        let (screen, gpu) = Screen::new(Arc::clone(&window))?;
        let renderer = Renderer::new(&gpu, self.game.quality(&gpu));
        let folder = project::user_folder();
        let layout = std::fs::create_dir_all(&folder).ok().map(|()| folder.join("workbench.ini"));
        Ok(Graphics { overlay: Overlay::new(&gpu, Some(&window), layout), renderer, screen, gpu, window })
    }

    fn reload_shaders(&mut self) {
        if let (Some((folder, _)), Some(Graphics { renderer, gpu, .. })) = (&self.shaders, &mut self.graphics) {
            self.game.shader_error = renderer.set_shaders(gpu, Shaders::from_folder(folder)).err();
        }
    }

    /// Returns false if there was nothing to draw on.
    fn frame(&mut self) -> bool {
        if self.shaders.as_mut().is_some_and(|(_, watcher)| watcher.has_changed()) {
            self.reload_shaders();
        }
        let Some(Graphics { overlay, renderer, screen, gpu, window }) = &mut self.graphics else { return false };
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        if self.game.options().full_screen != window.fullscreen().is_some() {
            window.set_fullscreen(self.game.options().full_screen.then_some(Fullscreen::Borderless(None)));
        }
        let Some(frame) = screen.next_frame(gpu, !self.args.no_vsync) else { return false };
        self.game.frame(elapsed, gpu, &frame, renderer, overlay);
        overlay.update_pointer(window);
        screen.present();
        if self.frames.first.is_none() {
            gpu.finish();
            self.frames.first = Some(self.started.elapsed());
        }
        self.frames.add(elapsed);
        true
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.graphics.is_none() {
            match self.open(events) {
                Ok(graphics) => self.graphics = Some(graphics),
                Err(error) => self.failure = Some(error),
            }
            self.reload_shaders();
            self.last_frame = Instant::now();
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(Graphics { overlay, window, .. }) = &mut self.graphics {
            overlay.handle(window, &event);
        }
        self.game.keyboard.handle(&event);
        match event {
            WindowEvent::CloseRequested => self.game.ask_to_quit(),
            WindowEvent::DroppedFile(path) => self.game.drop_file(&path),
            WindowEvent::Focused(has_focus) if std::mem::replace(&mut self.had_focus, has_focus) && !has_focus => {
                self.game.lose_focus()
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let is_time_up = self.args.quit_after.is_some_and(|seconds| self.started.elapsed().as_secs_f64() >= seconds);
        if self.failure.is_some() || is_time_up || self.game.has_quit {
            return events.exit();
        }
        events.set_control_flow(if self.frame() {
            ControlFlow::Poll
        } else {
            ControlFlow::wait_duration(HIDDEN_PERIOD)
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the display does.
        self.graphics = None;
    }
}
