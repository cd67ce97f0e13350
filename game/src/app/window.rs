//! The window and its event loop.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use hairpin_engine::render::{Gpu, Renderer, Screen, Shaders};
use hairpin_engine::tuning::Watcher;
use hairpin_engine::ui::Overlay;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, Window, WindowId};

use super::attract::Waker;
use super::desktop::{FullScreen, FullScreenChange, KeepAwake, TitleBar, window_title};
use super::game::Game;
use super::{Args, exit};
use hairpin_content::cli::Interrupt;
use hairpin_content::project;

/// The window is looked at this often while there is nothing to draw on.
const HIDDEN_PERIOD: Duration = Duration::from_millis(20);
/// The median is of at most this many frames, spread over the whole run.
const MAX_FRAME_TIMES: usize = 1 << 16;

/// A graphics device that is lost again within this many frames is given up.
const LEAST_FRAMES_BETWEEN_LOSSES: u64 = 10;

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
    game: Game,
    interrupt: Interrupt,
    graphics: Option<Graphics>,
    /// The frame at which the graphics device was last lost.
    lost_at: Option<u64>,
    failure: Option<anyhow::Error>,
    has_finished: bool,
    shaders: Option<(PathBuf, Watcher)>,
    started: Instant,
    last_frame: Instant,
    frames: FrameTimes,
    had_focus: bool,
    full_screen: FullScreen,
    title_bar: TitleBar,
    keep_awake: KeepAwake,
    waker: Waker,
    /// The event loop has come round since the window last asked to be drawn.
    has_loop_turned: bool,
}

/// Runs the game until it quits.
pub fn run(args: &Args, game: Game, started: Instant, interrupt: Interrupt) -> Result<()> {
    let mut builder = EventLoop::builder();
    // Its Quit would end the program with no question about unsaved work. The game takes Cmd+Q itself.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    let events = builder.build().map_err(|_| {
        anyhow!("there is no display to open a window on. For a race without one, run `pitwall simulate`")
    })?;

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
        interrupt,
        graphics: None,
        lost_at: None,
        has_finished: false,
        full_screen: FullScreen::default(),
        title_bar: TitleBar::default(),
        keep_awake: KeepAwake::default(),
        waker: Waker::default(),
        failure: None,
        shaders,
        started,
        last_frame: Instant::now(),
        frames: FrameTimes::default(),
        had_focus: false,
        has_loop_turned: false,
    };
    let ran = events.run_app(&mut app).context("the window failed");
    app.finish();
    ran.and(app.failure.map_or(Ok(()), Err))
}

impl App<'_> {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<Graphics> {
        let size: winit::dpi::Size = match self.args.size {
            Some(size) => winit::dpi::PhysicalSize::<u32>::from(size).into(),
            None => winit::dpi::LogicalSize::new(1280, 720).into(),
        };
        let attributes = Window::default_attributes()
            .with_title(window_title(self.game.title()))
            .with_inner_size(size)
            .with_fullscreen(self.args.attract.then_some(Fullscreen::Borderless(None)));
        let window = Arc::new(events.create_window(attributes).context("cannot open a window")?);
        window.set_cursor_visible(!self.args.attract);
        self.open_graphics(window)
    }

    fn open_graphics(&mut self, window: Arc<Window>) -> Result<Graphics> {
        let (screen, gpu) = Screen::new(Arc::clone(&window))?;
        let renderer = Renderer::new(&gpu, self.game.first_quality(&gpu, window.inner_size().into()));
        Ok(Graphics {
            overlay: Overlay::new(&gpu, Some(&window), self.game.layout_file()),
            renderer,
            screen,
            gpu,
            window,
        })
    }

    /// Makes the graphics again on the same window. If that cannot be done, the game ends, and keeps its work.
    fn replace_lost_graphics(&mut self) {
        let Some(lost) = self.graphics.take_if(|graphics| graphics.gpu.is_lost()) else { return };
        let window = Arc::clone(&lost.window);
        // A window can have only one surface, and a process only one overlay.
        drop(lost);
        let is_hopeless = self.lost_at.is_some_and(|frame| self.frames.count < frame + LEAST_FRAMES_BETWEEN_LOSSES);
        self.lost_at = Some(self.frames.count);
        let opened = if is_hopeless { Err(anyhow!("it was lost again at once")) } else { self.open_graphics(window) };
        match opened {
            Ok(graphics) => {
                self.graphics = Some(graphics);
                self.reload_shaders();
                self.game.lose_focus();
                self.game.warn("graphics-lost");
            }
            Err(error) => self.failure = Some(error.context("the graphics device was lost")),
        }
    }

    fn finish(&mut self) {
        if self.has_finished {
            return;
        }
        self.has_finished = true;
        if let Err(error) = exit::finish(self.args, &mut self.game, &mut self.frames) {
            self.failure.get_or_insert(error);
        }
    }

    fn write_status(&mut self) -> std::io::Result<()> {
        let Some(path) = &self.args.status else { return Ok(()) };
        let mut status = self.game.status();
        status["pid"] = std::process::id().into();
        status["frame"] = self.frames.count.into();
        status["has_focus"] = self.had_focus.into();
        status["pad_events"] = self.game.inputs.pads.event_count().into();
        // Renamed into place, so that it is never read half written. It need not outlive a crash.
        let temporary = path.with_extension("tmp");
        std::fs::write(&temporary, status.to_string())?;
        std::fs::rename(temporary, path)
    }

    fn reload_shaders(&mut self) {
        if let (Some((folder, _)), Some(Graphics { renderer, gpu, .. })) = (&self.shaders, &mut self.graphics) {
            self.game.graphics.shader_error = renderer.set_shaders(gpu, Shaders::from_folder(folder)).err();
        }
    }

    /// Returns false if there was nothing to draw on.
    fn frame(&mut self) -> bool {
        if self.shaders.as_mut().is_some_and(|(_, watcher)| watcher.has_changed()) {
            self.reload_shaders();
        }
        self.replace_lost_graphics();
        let Some(Graphics { overlay, renderer, screen, gpu, window }) = &mut self.graphics else { return false };
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        match self.full_screen.compare(self.game.options().full_screen, window.fullscreen().is_some()) {
            _ if self.args.attract => {}
            Some(FullScreenChange::SetWindow(is_on)) => {
                window.set_fullscreen(is_on.then_some(Fullscreen::Borderless(None)))
            }
            Some(FullScreenChange::SetOption(is_on)) => self.game.set_full_screen(is_on),
            None => {}
        }
        self.title_bar.update(window, self.game.title(), self.game.brand.icon.as_ref());
        if window.is_minimized() == Some(true) {
            return false;
        }
        let Some(frame) = screen.next_frame(gpu, !self.args.no_vsync) else { return false };
        if self.args.attract {
            self.game.attract_frame(elapsed, gpu, &frame, renderer);
        } else {
            self.game.frame(elapsed, gpu, &frame, renderer, overlay);
            overlay.update_pointer(window);
        }
        screen.present();
        if self.frames.first.is_none() {
            gpu.finish();
            self.frames.first = Some(self.started.elapsed());
        }
        if std::mem::take(&mut self.game.graphics.wants_new_device) {
            gpu.lose();
        }
        self.frames.add(elapsed);
        // A system may slow a window that is in the background.
        if self.had_focus {
            self.game.time_frame(elapsed);
        }
        self.keep_awake.update(self.game.inputs.pads.event_count());
        // On Windows the file cannot be replaced while a reader has it open. The next frame's will do.
        if let Err(error) = self.write_status()
            && self.frames.count == 1
        {
            self.failure = Some(anyhow!("cannot write the status: {error}"));
        }
        true
    }

    /// While its window is being dragged, Windows holds the event loop, and only asks for the window to be drawn.
    fn draw_if_held(&mut self) {
        if !std::mem::take(&mut self.has_loop_turned) && !self.frame() {
            self.game.keep_up_with_lan();
        }
        self.ask_to_be_drawn();
    }

    fn ask_to_be_drawn(&self) {
        if let Some(Graphics { window, .. }) = &self.graphics
            && window.is_minimized() != Some(true)
        {
            window.request_redraw();
        }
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
        self.game.inputs.keyboard.handle(&event);
        self.game.has_quit |=
            self.args.attract && (self.waker.is_woken_by(&event) || event == WindowEvent::CloseRequested);
        if self.args.attract {
            return;
        }
        match event {
            WindowEvent::CloseRequested => {
                self.game.ask_to_quit();
                // A question must be seen to be answered.
                if !self.game.has_quit
                    && let Some(Graphics { window, .. }) = self.graphics.as_ref()
                {
                    window.set_minimized(false);
                }
            }
            WindowEvent::RedrawRequested if cfg!(windows) => self.draw_if_held(),
            WindowEvent::DroppedFile(path) => self.game.open_file(&path),
            WindowEvent::Focused(has_focus) if std::mem::replace(&mut self.had_focus, has_focus) && !has_focus => {
                self.game.lose_focus()
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.game.inputs.keyboard.handle_raw(&event);
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.has_loop_turned = true;
        let is_time_up = self.args.quit_after.is_some_and(|seconds| self.started.elapsed().as_secs_f64() >= seconds);
        if self.failure.is_some() || is_time_up || self.game.has_quit || self.interrupt.is_raised() {
            return events.exit();
        }
        if self.frame() {
            events.set_control_flow(ControlFlow::Poll);
            if cfg!(windows) {
                self.ask_to_be_drawn();
            }
        } else {
            self.game.fall_silent();
            self.game.keep_up_with_lan();
            events.set_control_flow(ControlFlow::wait_duration(HIDDEN_PERIOD));
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // When macOS ends a program, the event loop never returns.
        self.finish();
        // The surface must go before the connection to the display does.
        self.graphics = None;
    }
}
