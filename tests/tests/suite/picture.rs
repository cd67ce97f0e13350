use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};
use hairpin::sim::{Session, Vehicle};
use hairpin_engine::camera::Camera;
use hairpin_engine::render::*;
use hairpin_engine::tuning::Colour;
use hairpin_tests::*;
use hairpin_view::Stage;

const SIZE: [u32; 2] = [320, 180];

fn pixel(picture: &Picture, camera: &Camera, point: Vec3) -> Vec3 {
    let at = camera.project(point, Vec2::new(SIZE[0] as f32, SIZE[1] as f32)).unwrap();
    picture.pixels[at.y as usize * SIZE[0] as usize + at.x as usize].map(f32::from).into()
}

/// The grid of the first track, with the player in `vehicle`.
struct Shoot {
    session: Session,
    stage: Stage,
    view: View,
}

impl Shoot {
    fn new(data: &std::path::Path, vehicle: Vehicle) -> Self {
        let mut setup = player_race("seawall", 0, 1, 0);
        setup.roster[0].vehicle = Arc::new(vehicle);
        Self::of(data, setup)
    }

    fn of(data: &std::path::Path, setup: hairpin::sim::Setup) -> Self {
        let session = Session::new(setup);
        let stage = Stage::new(&session.race, data, &[0]);
        Self { view: View::whole(stage.rigs[0].camera(&session.race, 1.0, 0.0)), session, stage }
    }

    fn take(&mut self, gpu: &Gpu, renderer: &mut Renderer, change: impl FnOnce(&mut Vec<Instance>)) -> Picture {
        self.stage.tidy();
        self.stage.arrange(&self.session.race, 1.0, &[self.view], Quality::Low);
        change(self.stage.moving());
        let frame = gpu.offscreen(SIZE);
        self.stage.draw(renderer, gpu, &frame, &[self.view]);
        gpu.read(&frame)
    }
}

fn differing(a: &Picture, b: &Picture) -> usize {
    a.pixels.iter().zip(&b.pixels).filter(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 12)).count()
}

#[test]
fn every_preset_shows_the_sky_the_car_and_its_shadow() {
    let (gpu, mut shoot) = (Gpu::headless().unwrap(), Shoot::new(checkout(), Vehicle::default()));
    let mut renderer = Renderer::new(&gpu, Quality::Low);
    let (camera, car) = (shoot.view.camera, shoot.session.race.cars()[0].pose(1.0));
    for (quality, scale) in [(Quality::Low, 1.0), (Quality::Low, 0.7), (Quality::Medium, 1.0), (Quality::High, 1.0)] {
        renderer.configure(&gpu, quality, scale);
        let picture = shoot.take(&gpu, &mut renderer, |_| {});
        assert!(
            picture.pixels.iter().filter(|[r, _, b]| *b > 190 && *r < 160).count() > 2000,
            "{quality:?} has no sky"
        );
        let paint = pixel(&picture, &camera, car.point(Vec3::new(0.4, 1.2, -0.3)));
        assert!(paint.x > 150.0 && paint.x > 1.6 * paint.z, "{quality:?} has {paint} for the car");
        let unshadowed =
            shoot.take(&gpu, &mut renderer, |moving| moving.iter_mut().for_each(|part| part.casts_shadow = false));
        assert!(differing(&picture, &unshadowed) > 60, "{quality:?} has no shadow");
    }
}

#[test]
fn a_shadow_falls_where_the_sun_says_in_every_cascade() {
    let (gpu, lighting, mut block) = (Gpu::headless().unwrap(), Lighting::default(), Shape::default());
    block.cuboid(Vec3::ZERO, Vec3::ONE, Material::matte(Colour::hex(0xc0c0c0)));
    let (mesh, mut renderer) = (Mesh::new(block, None), Renderer::new(&gpu, Quality::High));
    let camera = Camera::new(Vec3::Y * 10.0, Vec3::Z * 20.0, 1.2);
    for distance in [12.0, 45.0, 130.0] {
        let spot = Vec3::Z * distance;
        let slab =
            |size: Vec3, at: Vec3| Instance::new(&mesh, Affine3A::from_translation(at) * Affine3A::from_scale(size));
        let things = [
            slab(Vec3::new(900.0, 1.0, 900.0), Vec3::NEG_Y * 0.5),
            slab(Vec3::new(0.3, 0.01, 0.5) * distance, spot + lighting.to_sun * 40.0),
        ];
        let frame = gpu.offscreen(SIZE);
        renderer.draw(
            &gpu,
            &frame,
            &Scene { lighting: &lighting, instances: &[&things], sprites: &[] },
            &[View::whole(camera)],
        );
        let [shaded, lit] =
            [spot, spot + Vec3::X * distance * 0.5].map(|point| pixel(&gpu.read(&frame), &camera, point).x);
        assert!(shaded < 0.75 * lit, "at {distance} m: {shaded} against {lit}");
    }
}

#[test]
fn the_shaders_are_valid_and_a_broken_one_leaves_the_old_in_use() {
    assert_eq!(Shaders::default().validate(), Ok(()));
    let (gpu, folder, mut shoot) =
        (Gpu::headless().unwrap(), tempfile::tempdir().unwrap(), Shoot::new(checkout(), Vehicle::default()));
    let mut renderer = Renderer::new(&gpu, Quality::Low);
    let before = shoot.take(&gpu, &mut renderer, |_| {});
    let mut reload = |old: &str, new: &str| {
        copy_folder(&checkout().join("shaders"), folder.path());
        replace_in(&folder.path().join("sky.wgsl"), old, new);
        (
            renderer.set_shaders(&gpu, Shaders::from_folder(folder.path())),
            differing(&before, &shoot.take(&gpu, &mut renderer, |_| {})),
        )
    };
    assert!(matches!(reload("sky(direction)", "nonsense"), (Err(error), 0) if error.to_string().contains("sky.wgsl:")));
    assert!(matches!(reload("fn fragment(", "fn renamed("), (Err(_), 0)));
    assert!(matches!(reload("sky(direction)", "vec3f(1.0, 0.0, 0.0)"), (Ok(()), 2000..)));
}

fn with_model(name: &str) -> Vehicle {
    let mut vehicle = Vehicle::default();
    vehicle.looks.model = name.into();
    vehicle
}

#[test]
fn a_missing_or_broken_model_gets_a_message_and_the_built_in_body() {
    let (gpu, data) = (Gpu::headless().unwrap(), tempfile::tempdir().unwrap());
    let mut renderer = Renderer::new(&gpu, Quality::Low);
    std::fs::create_dir_all(data.path().join("models")).unwrap();
    std::fs::write(data.path().join("models/broken.glb"), b"glTF\x02\0\0\0\x01\0\0\0").unwrap();
    let built_in = Shoot::new(data.path(), Vehicle::default()).take(&gpu, &mut renderer, |_| {});
    for name in ["missing.glb", "broken.glb"] {
        let mut shoot = Shoot::new(data.path(), with_model(name));
        assert_eq!(differing(&built_in, &shoot.take(&gpu, &mut renderer, |_| {})), 0);
        assert!(shoot.stage.errors().next().unwrap().to_string().contains(name));
    }
}

#[test]
#[ignore = "needs ../shared/models, which is not part of the repository"]
fn real_models_are_drawn_with_their_wheels_and_reload() {
    let (gpu, data) = (Gpu::headless().unwrap(), tempfile::tempdir().unwrap());
    let (mut renderer, models) = (Renderer::new(&gpu, Quality::Low), data.path().join("models"));
    copy_folder(&shared("models"), &models);
    let built_in = Shoot::new(data.path(), Vehicle::default()).take(&gpu, &mut renderer, |_| {});
    for name in ["box/Box.gltf", "box/BoxInterleaved.glb", "kenney/vehicle-truck-red.glb"] {
        let mut shoot = Shoot::new(data.path(), with_model(name));
        assert!(
            differing(&built_in, &shoot.take(&gpu, &mut renderer, |_| {})) > 500 && shoot.stage.errors().count() == 0,
            "{name}"
        );
    }

    let mut shoot = Shoot::new(data.path(), with_model("kenney/vehicle-truck-red.glb"));
    let corners = |shoot: &mut Shoot| {
        shoot.stage.arrange(&shoot.session.race, 1.0, &[], Quality::Low);
        // Boats and birds move too.
        let car = shoot.session.race.cars()[0].pose(1.0).position;
        let corners = shoot.stage.moving().iter().filter_map(|part| part.positions().next());
        corners.filter(|corner| corner.distance(car) < 4.0).collect::<Vec<_>>()
    };
    let straight = corners(&mut shoot);
    drive(&mut shoot.session, hairpin::sim::Controls { steer: 1.0, ..Default::default() }, 0.5, |_| {});
    assert_eq!(
        straight.iter().zip(corners(&mut shoot)).filter(|(before, after)| before.distance(*after) > 0.05).count(),
        2
    );
    let truck = shoot.take(&gpu, &mut renderer, |_| {});
    std::fs::copy(models.join("box/BoxInterleaved.glb"), models.join("kenney/vehicle-truck-red.glb")).unwrap();
    assert!(differing(&truck, &shoot.take(&gpu, &mut renderer, |_| {})) > 500);
}

#[test]
fn a_models_road_shows_whichever_way_its_faces_look() {
    let (gpu, data) = (Gpu::headless().unwrap(), scratch_data());
    std::fs::write(data.path().join("tracks/own.json"), r#"{ "road": { "model": "own.glb" } }"#).unwrap();
    let mut road = meshes::oval(130.0, [200, 4]);
    let [one_way, other_way] = [0, 1].map(|_| {
        road.parts[0].triangles.iter_mut().for_each(|triangle| triangle.reverse());
        std::fs::write(data.path().join("models/own.glb"), road.to_glb()).unwrap();
        let lineup = hairpin::project::Lineup { track: Some("own".into()), ai: Some(1), ..Default::default() };
        let setup = hairpin::project::Project::open(data.path()).setup(&lineup).unwrap();
        Shoot::of(data.path(), setup).take(&gpu, &mut Renderer::new(&gpu, Quality::Low), |_| {})
    });
    assert!(differing(&one_way, &other_way) < 50, "{} pixels differ", differing(&one_way, &other_way));
}
