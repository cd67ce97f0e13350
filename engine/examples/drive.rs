//! Drives a vehicle round a yard, with the follow camera. Use the arrow keys, and Space for the handbrake.

use std::sync::Arc;
use std::time::Instant;

use glam::{Affine3A, Quat, Vec3, vec3};
use hairpin_engine::camera::{FollowCamera, FollowSettings};
use hairpin_engine::clock::{StepClock, TICK};
use hairpin_engine::input::{KeyCode, Keyboard};
use hairpin_engine::physics::{BodyId, Collider, Pose, VehicleInput, VehicleSpec, World};
use hairpin_engine::render::{Gpu, Instance, Lighting, Material, Mesh, Quality, Renderer, Scene, Screen, Shape, View};
use hairpin_engine::tuning::Colour;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

const YARD_M: f32 = 1000.0;

struct Yard {
    world: World,
    car: BodyId,
    /// The car's pose one tick ago, for drawing between ticks.
    previous: Pose,
    camera: FollowCamera,
    clock: StepClock,
    last_frame: Instant,
    keys: Keyboard,
    meshes: [Mesh; 2],
    graphics: Option<(Renderer, Screen, Gpu)>,
}

impl Yard {
    fn new() -> Self {
        let mut world = World::default();
        let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(|[x, z]| vec3(x, 0.0, z) * YARD_M);
        world.add_road(0, &Collider::new(&corners, &[[0, 1, 2], [0, 2, 3]]).expect("the yard has an area"));
        let (spec, previous) = (VehicleSpec::default(), Pose::default());
        let car = world.add_vehicle(&spec, previous);
        let camera = FollowCamera::new(&FollowSettings::default(), &Default::default(), &world);

        let (mut ground, mut body) = (Shape::default(), Shape::default());
        for (x, z) in (-25..25).flat_map(|x| (-25..25).map(move |z| (x, z))) {
            let tile = corners.map(|corner| corner / 50.0 + vec3(x as f32 + 0.5, 0.0, z as f32 + 0.5) * YARD_M / 25.0);
            ground.face(&tile, Material::matte(Colour::hex(if (x + z) % 2 == 0 { 0x8a93a0 } else { 0x6f7885 })));
        }
        let size = vec3(spec.chassis.width_m, 0.7, spec.chassis.length_m());
        body.cuboid(Vec3::Y * 0.65, size, Material::matte(Colour::hex(0xe8402a)));
        let (meshes, (clock, keys, graphics)) =
            ([ground, body].map(|shape| Mesh::new(shape, None)), Default::default());
        Self { world, car, previous, camera, clock, last_frame: Instant::now(), keys, meshes, graphics }
    }

    fn frame(&mut self) -> Option<()> {
        let key = |code| f32::from(self.keys.is_down(code));
        let (steer, throttle) = (key(KeyCode::ArrowRight) - key(KeyCode::ArrowLeft), key(KeyCode::ArrowUp));
        let (brake, handbrake) = (key(KeyCode::ArrowDown), key(KeyCode::Space));
        self.world.drive(self.car, VehicleInput { steer, throttle, brake, handbrake, ..VehicleInput::default() });
        self.keys.end_frame();
        for _ in 0..self.clock.advance(std::mem::replace(&mut self.last_frame, Instant::now()).elapsed(), 1.0) {
            self.previous = self.world.motion(self.car)?.pose;
            self.world.step(TICK);
            self.camera.step(&FollowSettings::default(), &self.world.motion(self.car)?, &self.world, false, TICK);
        }

        let pose = self.previous.blend(&self.world.motion(self.car)?.pose, self.clock.blend());
        let place = |mesh, turn, at| Instance::new(mesh, Affine3A::from_rotation_translation(turn, at));
        let instances =
            [place(&self.meshes[0], Quat::IDENTITY, Vec3::ZERO), place(&self.meshes[1], pose.rotation, pose.position)];
        let (renderer, screen, gpu) = self.graphics.as_mut()?;
        let scene = Scene { lighting: &Lighting::default(), instances: &[&instances], sprites: &[] };
        let frame = screen.next_frame(gpu, true)?;
        renderer.draw(gpu, &frame, &scene, &[View::whole(self.camera.camera(self.clock.blend()))]);
        screen.present();
        Some(())
    }
}

impl ApplicationHandler for Yard {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let window =
            events.create_window(Window::default_attributes().with_title("Hairpin yard")).expect("a window opens");
        let (screen, gpu) = Screen::new(Arc::new(window)).expect("there is a graphics adapter");
        self.graphics = Some((Renderer::new(&gpu, Quality::Low), screen, gpu));
        events.set_control_flow(ControlFlow::Poll);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.keys.handle(&event);
        if event == WindowEvent::CloseRequested || self.keys.was_pressed(KeyCode::Escape) {
            self.graphics = None;
            events.exit();
        }
    }

    fn about_to_wait(&mut self, _: &ActiveEventLoop) {
        self.frame();
    }
}

fn main() -> Result<(), winit::error::EventLoopError> {
    EventLoop::new()?.run_app(&mut Yard::new())
}
