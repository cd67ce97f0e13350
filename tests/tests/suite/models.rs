//! glTF files as people export them.

use std::fs;
use std::path::Path;

use glam::{Affine3A, Vec3};
use hairpin::project::Project;
use hairpin::sim::Vehicle;
use hairpin_engine::assets::Model;
use hairpin_engine::camera::Camera;
use hairpin_engine::render::*;
use hairpin_tests::*;
use hairpin_view::CarModel;
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use tempfile::TempDir;

fn input(name: &str) -> Model {
    Model::load(&fixture(&format!("inputs/models/{name}.gltf"))).unwrap()
}

/// Each wheel's hub, in the order of the vehicle's wheels.
fn hubs(car: &CarModel, vehicle: &Vehicle) -> Vec<Vec3> {
    let mut hubs: Vec<_> = car.wheels.iter().map(|wheel| car.hub(wheel, vehicle)).collect();
    hubs.sort_by_key(|(_, index)| *index);
    hubs.into_iter().map(|(hub, _)| hub).collect()
}

/// How many pixels are red, green and blue, in a picture of a model that fills it.
fn colours(gpu: &Gpu, model: &Model, from: Vec3) -> [usize; 3] {
    tinted_colours(gpu, model, from, Vec3::ONE)
}

fn tinted_colours(gpu: &Gpu, model: &Model, from: Vec3, tint: Vec3) -> [usize; 3] {
    let lighting = Lighting { to_sun: from.normalize(), ..Lighting::default() };
    let tinted = |mesh| Instance::new(mesh, Affine3A::IDENTITY).with(|part| part.tint = tint);
    let mut parts: Vec<_> = model.parts.iter().map(|part| tinted(&part.mesh)).collect();
    let mut wall = Shape::default();
    wall.cuboid(-2.0 * from, Vec3::new(90.0, 90.0, 0.1), Material::matte(hairpin_engine::tuning::Colour([0; 3])));
    parts.push(Instance::new(&Mesh::new(wall, None), Affine3A::IDENTITY));
    let (frame, camera) = (gpu.offscreen([96, 96]), Camera::new(from, Vec3::ZERO, 0.7));
    let scene = Scene { lighting: &lighting, instances: &[&parts], sprites: &[] };
    Renderer::new(gpu, Quality::Low).draw(gpu, &frame, &scene, &[View::whole(camera)]);
    let pixels = gpu.read(&frame).pixels;
    [0, 1, 2].map(|channel| {
        let stands_out =
            |pixel: &&[u8; 3]| (1..3).all(|other| pixel[channel] > pixel[(channel + other) % 3].saturating_add(50));
        pixels.iter().filter(stands_out).count()
    })
}

/// A square that faces +Z, with a texture that is red on the left and green on the right. `change` edits its JSON.
fn square(change: impl FnOnce(&mut Value, &Path)) -> Result<Model, String> {
    let folder = TempDir::new().unwrap();
    let positions = [-1.0, -1.0, 0.0, 1.0, -1.0, 0.0, 1.0, 1.0, 0.0, -1.0, 1.0, 0.0];
    let [red, beyond] = [[0.25, 0.5], [1.25, 0.5]].map(|uv| uv.repeat(4));
    let numbers: [&[f32]; 4] = [&positions, &red, &beyond, &[1.0, 0.0, 0.0, 0.0].repeat(4)];
    let mut bytes: Vec<_> = numbers.concat().into_iter().flat_map(f32::to_le_bytes).collect();
    bytes.extend([0; 16].into_iter().chain([0, 1, 3, 2]));
    fs::write(folder.path().join("square.bin"), bytes).unwrap();
    let texture = RgbaImage::from_fn(16, 16, |x, _| Rgba(if x < 8 { [255, 0, 0, 255] } else { [0, 255, 0, 0] }));
    texture.save(folder.path().join("tex.png")).unwrap();
    let accessor = |offset: usize, kind: &str, component: u32| {
        json!({ "bufferView": 0, "byteOffset": offset, "count": 4, "type": kind, "componentType": component,
                "min": [-1, -1, 0], "max": [1, 1, 0] })
    };
    let mut gltf = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2 }, "mode": 6, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 }, "metallicFactor": 0 } }],
        "textures": [{ "source": 0, "sampler": 0 }],
        "samplers": [{}],
        "images": [{ "uri": "tex.png" }],
        "buffers": [{ "uri": "square.bin", "byteLength": 196 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 196 }],
        "accessors": [
            accessor(0, "VEC3", 5126), accessor(48, "VEC2", 5126), accessor(80, "VEC2", 5126),
            accessor(112, "VEC4", 5126), accessor(176, "VEC4", 5121), accessor(192, "SCALAR", 5121),
        ],
    });
    change(&mut gltf, folder.path());
    fs::write(folder.path().join("square.gltf"), gltf.to_string()).unwrap();
    Model::load(&folder.path().join("square.gltf")).map_err(|error| error.to_string())
}

#[test]
fn only_the_four_road_wheels_turn_each_on_its_own_hub() {
    let (vehicle, control) = (Vehicle::default(), CarModel::new(&input("control")));
    let corners = |car: &CarModel| -> usize {
        car.wheels
            .iter()
            .flat_map(|wheel| &wheel.meshes)
            .map(|mesh| Instance::new(mesh, Affine3A::IDENTITY).positions().count())
            .sum()
    };
    for name in ["same-names", "one-mesh", "root-name", "arch-and-spare", "faces-x"] {
        let car = CarModel::new(&input(name));
        assert_eq!((car.wheels.len(), corners(&car)), (4, corners(&control)), "{name}");
        // A spare on the tail makes the model longer, so it is drawn a little smaller.
        let within = if name == "arch-and-spare" { 0.4 } else { 0.01 };
        let mut pairs = hubs(&car, &vehicle).into_iter().zip(hubs(&control, &vehicle));
        assert!(pairs.all(|(own, right)| own.distance(right) < within), "{name}");
    }
}

/// The index of the part that reaches furthest toward -Z, which in these models is the nose.
fn nose_of(model: &Model) -> usize {
    let reach = |index: &usize| model.parts[*index].mesh.shape().bounds().0.z;
    (0..model.parts.len()).min_by(|a, b| reach(a).total_cmp(&reach(b))).unwrap()
}

/// How far ahead of the chassis's middle that is drawn.
fn nose_ahead(model: &Model, vehicle: &Vehicle) -> f32 {
    let (low, high) = model.parts[nose_of(model)].mesh.shape().bounds();
    CarModel::new(model).placing(vehicle).transform_point3(low.midpoint(high)).z
}

#[test]
fn names_on_groups_and_initials_tell_the_front_and_with_none_it_is_called_a_guess() {
    for name in ["names-on-meshes", "names-on-parents", "wheel-initials"] {
        let mut model = input(name);
        assert!(nose_ahead(&model, &Vehicle::default()) > 1.0 && !CarModel::new(&model).is_front_guessed(), "{name}");
        model.parts.iter_mut().for_each(|part| part.nodes = vec!["Back to front".into(), "Object_1".into()]);
        assert!(CarModel::new(&model).is_front_guessed(), "{name}");
        let nose = nose_of(&model);
        model.parts[nose].material = "Headlight glass".into();
        assert!(nose_ahead(&model, &Vehicle::default()) > 1.0, "{name}");
    }
}

#[test]
fn a_model_that_was_turned_round_by_hand_in_version_1_still_faces_forward() {
    let stored = r#"{ "version": 1, "looks": { "model": "car.gltf", "model_turn_deg": 180 } }"#;
    let value = hairpin::project::vehicle_format().parse(Path::new("car.json"), stored).unwrap();
    let vehicle = <Vehicle as hairpin_engine::tuning::Tunable>::from_value(&value);
    assert!(nose_ahead(&input("wheel-initials"), &vehicle) > 1.0);
}

#[test]
fn fitting_puts_the_chassis_wheels_under_the_models_and_keeps_its_size() {
    let (mut vehicle, car) = (Vehicle::default(), CarModel::new(&input("faces-x")));
    vehicle.looks.model_scale = 1.1;
    let fitted = car.fitted(&vehicle);
    let miss = |vehicle: &Vehicle| {
        let hubs = hubs(&car, vehicle).into_iter().enumerate();
        hubs.map(|(wheel, hub)| hub.distance(vehicle.spec().wheel_centre(wheel))).fold(0.0, f32::max)
    };
    assert!(miss(&vehicle) > 0.1 && miss(&fitted) < 0.03, "{} and {}", miss(&vehicle), miss(&fitted));
    let [before, after] = [&vehicle, &fitted].map(|vehicle| car.placing(vehicle).transform_vector3(Vec3::X).length());
    assert!((after / before - 1.0).abs() < 0.01);
}

#[test]
fn moved_textures_old_materials_and_what_is_behind_glass_show_their_colour() {
    let gpu = Gpu::headless().unwrap();
    let green = |name: &str| colours(&gpu, &input(name), Vec3::new(5.0, 4.0, 5.0))[1];
    assert_eq!(green("control"), 0);
    assert!(green("uv-offset") > 500 && green("spec-gloss") > 500 && green("alpha") > 20);
}

#[test]
fn strips_fans_uv_sets_wrapping_cut_outs_and_back_faces_are_drawn_as_the_spec_says() {
    let gpu = Gpu::headless().unwrap();
    let seen = |from: f32, edits: &[(&str, &str, Value)]| {
        let edit = |gltf: &mut Value, _: &Path| {
            edits.iter().for_each(|(path, key, value)| gltf.pointer_mut(path).unwrap()[key] = value.clone());
        };
        // The square covers the picture, so this rounds to 1 only if all of it is drawn.
        colours(&gpu, &square(edit).unwrap(), Vec3::Z * from).map(|count| count / 9000)
    };
    let (primitive, material) = ("/meshes/0/primitives/0", "/materials/0");
    let second_set = ("/materials/0/pbrMetallicRoughness/baseColorTexture", "texCoord", json!(1));
    let wrap = |mode: u32| ("/samplers/0", "wrapS", json!(mode));
    let [red, green, nothing] = [[1, 0, 0], [0, 1, 0], [0; 3]];
    assert_eq!(seen(2.0, &[]), red);
    assert_eq!(seen(2.0, &[(primitive, "mode", json!(5)), (primitive, "indices", json!(5))]), red);
    assert_eq!(seen(2.0, &[second_set.clone(), wrap(10497)]), red);
    assert_eq!(seen(2.0, &[second_set.clone(), wrap(33071)]), green);
    assert_eq!(seen(2.0, &[second_set.clone(), wrap(33648)]), green);
    assert_eq!(seen(2.0, &[second_set, wrap(33071), (material, "alphaMode", json!("MASK"))]), nothing);
    assert_eq!(seen(-2.0, &[]), nothing);
    assert_eq!(seen(-2.0, &[(material, "doubleSided", json!(true))]), red);
}

#[test]
fn only_a_material_named_driver_paint_takes_the_drivers_colour() {
    let gpu = Gpu::headless().unwrap();
    let blue = |name: &str| {
        let plain = json!({ "name": name, "pbrMetallicRoughness": { "metallicFactor": 0 } });
        let model = square(|gltf, _| gltf["materials"][0] = plain).unwrap();
        tinted_colours(&gpu, &model, Vec3::Z * 2.0, Vec3::Z)[2] / 9000
    };
    assert_eq!(["Driver paint.001", "driver_paint", "paint"].map(blue), [1, 1, 0]);
}

#[test]
fn a_skinned_mesh_is_placed_by_its_joints_and_not_by_its_node() {
    let model = square(|gltf, _| {
        gltf["scenes"][0]["nodes"] = json!([0, 1]);
        gltf["nodes"] = json!([{ "mesh": 0, "skin": 0, "translation": [50, 0, 0] }, { "translation": [0, 0, 3] }]);
        gltf["skins"] = json!([{ "joints": [1] }]);
        gltf["meshes"][0]["primitives"][0]["attributes"] = json!({ "POSITION": 0, "WEIGHTS_0": 3, "JOINTS_0": 4 });
    });
    assert!(
        Instance::new(&model.unwrap().parts[0].mesh, Affine3A::IDENTITY)
            .positions()
            .all(|corner| corner.x.abs() == 1.0 && corner.z == 3.0)
    );
}

#[test]
fn capitals_in_a_name_and_an_unused_image_refuse_nothing_and_a_missing_one_is_named() {
    let with_images = |images: Value| {
        square(|gltf, folder| {
            fs::copy(folder.join("tex.png"), folder.join("Paint.PNG")).unwrap();
            fs::write(folder.join("odd.ktx2"), "not decoded").unwrap();
            gltf["images"] = images;
        })
    };
    for name in ["Paint.PNG", "Tex.PNG"] {
        with_images(json!([{ "uri": name }, { "uri": "odd.ktx2" }, { "uri": "gone.png" }])).unwrap();
    }
    assert!(with_images(json!([{ "uri": "gone.png" }])).err().unwrap().contains("gone.png"));
}

#[test]
fn check_reports_a_model_that_is_missing_or_cannot_be_drawn_in_one_line() {
    let data = scratch_data();
    copy_folder(&fixture("inputs/models"), &data.path().join("models"));
    let check = |vehicle: &str, model: &str| {
        let path = data.path().join(format!("vehicles/{vehicle}.json"));
        replace_in(&path, "\"model\": \"\"", &format!("\"model\": \"{model}\""));
        let output = pitwall(&["check", "--data", data.path().to_str().unwrap()]);
        (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    let ids: Vec<_> = Project::open(data.path()).ids("vehicles").into_iter().map(String::from).collect();
    assert!(check(&ids[0], "control.gltf").0);
    let (passed, said) = check(&ids[1], "draco-shaped.gltf");
    assert!(!passed && said.lines().any(|line| line.contains("Draco") && line.contains("export it again")), "{said}");
    assert!(check(&ids[2], "gone.glb").1.contains("gone.glb"));
}

#[cfg(unix)]
#[test]
fn a_model_cannot_name_anything_outside_the_folder_of_models() {
    let data = scratch_data();
    let (models, pipe) = (data.path().join("models"), data.path().join("pipe.glb"));
    std::fs::create_dir_all(&models).unwrap();
    for path in [&pipe, &models.join("pipe.glb")] {
        assert!(std::process::Command::new("mkfifo").arg(path).status().unwrap().success());
    }
    let said_of = |model: &str| {
        let vehicle = json!({ "looks": { "model": model } });
        std::fs::write(data.path().join("vehicles/odd.json"), vehicle.to_string()).unwrap();
        let project = hairpin::project::Project::open(data.path());
        assert!(
            project
                .pack(
                    &[hairpin::project::vehicle_file("odd")],
                    &data.path().join("odd.zip"),
                    hairpin_content::packs::Faulty::Allow
                )
                .is_err()
        );
        project.check().iter().map(ToString::to_string).collect::<String>()
    };
    // Opening either pipe would hang this test.
    for name in [pipe.to_str().unwrap(), "../pipe.glb", "//host/share/car.glb"] {
        assert!(said_of(name).contains("is refused"), "{name}");
        for uri in [name.to_owned(), name.replace('/', "%2F"), name.replace('/', "\\")] {
            let gltf = json!({ "asset": { "version": "2.0" }, "buffers": [{ "byteLength": 4, "uri": uri }] });
            std::fs::write(models.join("car.gltf"), gltf.to_string()).unwrap();
            assert!(said_of("car.gltf").contains("is refused"), "{uri}");
        }
    }
    assert!(said_of("pipe.glb").contains("is a pipe"));
}
