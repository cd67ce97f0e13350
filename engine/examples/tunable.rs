//! Declares a tunable once, and gets its panel, its JSON file and undo from that.
//!
//! `cargo run --release --example tunable` keeps `booster.json` in the current folder.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use hairpin_engine::camera::Camera;
use hairpin_engine::render::{Gpu, Lighting, Quality, Renderer, Scene, Screen, View};
use hairpin_engine::tunable;
use hairpin_engine::tuning::{FileId, Format, Kind, Store, Tunable};
use hairpin_engine::ui::{Inspector, Overlay};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

tunable! {
    /// A rocket on the roof.
    pub struct Booster {
        /// How hard it pushes.
        push_mps2: f32 = 12.0 => Kind::number(0.0, 40.0),
        /// How long it burns.
        burn_s: f32 = 2.0 => Kind::number(0.1, 10.0),
    }
}

fn panel(ui: &imgui::Ui, store: &mut Store) {
    let file = FileId::new("", "booster");
    let saved = store.saved(&file).cloned().unwrap_or_default();
    let mut value = store.get(&file).map_or_else(|| Booster::default().to_value(), |value| (**value).clone());
    let inspector = Inspector { ui, search: "", ids: &|_| Vec::new() };
    if let Some(label) = inspector.fields(Booster::kind().fields(), &mut value, &saved) {
        store.set(&label, &file, &value);
    }
    // A whole drag is one step to undo.
    if !ui.is_any_item_active() {
        store.close_step();
    }
    let booster = Booster::from_value(&value);
    ui.text(format!("It gains {:.1} m/s.", booster.push_mps2 * booster.burn_s));
    if ui.button("Undo") {
        store.undo();
    }
    if ui.button("Save") {
        store.save().iter().for_each(|error| eprintln!("{error}"));
    }
}

struct Bench {
    store: Store,
    last_frame: Instant,
    graphics: Option<(Overlay, Renderer, Screen, Gpu, Arc<Window>)>,
}

impl ApplicationHandler for Bench {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let window = events.create_window(Window::default_attributes().with_title("Booster")).expect("a window opens");
        let window = Arc::new(window);
        let (screen, gpu) = Screen::new(Arc::clone(&window)).expect("there is a graphics adapter");
        let overlay = Overlay::new(&gpu, Some(&window), None);
        self.graphics = Some((overlay, Renderer::new(&gpu, Quality::Low), screen, gpu, window));
        events.set_control_flow(ControlFlow::Poll);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event == WindowEvent::CloseRequested {
            self.graphics = None;
            events.exit();
        } else if let Some((overlay, .., window)) = &mut self.graphics {
            overlay.handle(window, &event);
        }
    }

    fn about_to_wait(&mut self, _: &ActiveEventLoop) {
        let Some((overlay, renderer, screen, gpu, _)) = &mut self.graphics else { return };
        let Some(frame) = screen.next_frame(gpu, true) else { return };
        let sky = Scene { lighting: &Lighting::default(), instances: &[], sprites: &[] };
        let camera = Camera::default();
        renderer.draw(gpu, &frame, &sky, &[View::whole(camera)]);
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        let ui = overlay.begin(gpu, &frame, elapsed, 1.0);
        ui.window("Booster").size([420.0, 220.0], imgui::Condition::FirstUseEver).build(|| panel(ui, &mut self.store));
        overlay.draw(gpu, &frame);
        screen.present();
    }
}

fn main() -> Result<(), winit::error::EventLoopError> {
    let store = Store::open(Path::new("."), vec![Format::single::<Booster>("booster")]);
    store.errors().for_each(|(_, error)| eprintln!("{error}"));
    EventLoop::new()?.run_app(&mut Bench { store, last_frame: Instant::now(), graphics: None })
}
