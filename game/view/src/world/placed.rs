//! The scenery, the walls and the props that are drawn from glTF files.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::FRAC_PI_2;
use std::path::Path;
use std::sync::{Arc, OnceLock, Weak};

use glam::{Affine3A, Vec3, vec3};
use hairpin_engine::assets::{Model, ModelFile, Part};
use hairpin_engine::render::{Instance, Material, Mesh, Shape};
use hairpin_engine::tuning::{Colour, FileError};

use super::kit::range_of;
use super::motion::transform_at;
use super::scenery::loose_transform;
use crate::watched::WatchedModels;
use hairpin_engine::physics::Pose;
use hairpin_race::sim::props::PropSpec;
use hairpin_race::sim::race::RaceState;
use hairpin_race::sim::track::{Look, SIDES, SceneryKind, Section, Station, Track};
use hairpin_race::sim::walls::WallLook;
use hairpin_race::sim::{Settings, Setup};

pub struct SceneryModel {
    parts: Vec<Part>,
    /// Made when it is first drawn as a road, and kept, since each edit to the track asks for them again.
    road_meshes: OnceLock<Vec<Mesh>>,
    /// The middle of its underside, which is what stands on the ground.
    foot: Vec3,
    pub size: Vec3,
}

impl SceneryModel {
    pub fn new(model: &Model) -> Self {
        let bounds = model.parts.iter().map(|part| part.mesh.shape().bounds());
        let (low, high) = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        Self {
            parts: model.parts.clone(),
            road_meshes: OnceLock::new(),
            foot: low.midpoint(high).with_y(low.y),
            size: high - low,
        }
    }

    fn scale_for(&self, height_m: f32) -> f32 {
        height_m / self.size.y.max(1e-3)
    }

    /// `transform` places the middle of its underside.
    fn add(&self, transform: Affine3A, instances: &mut Vec<Instance>) {
        let range = range_of(transform.transform_vector3(self.size).length() / 2.0);
        let transform = transform * Affine3A::from_translation(-self.foot);
        let instance = |part: &Part| Instance::new(&part.mesh, transform).with(|instance| instance.range = range);
        instances.extend(self.parts.iter().map(instance));
    }

    /// Its meshes as a road. A car drives on a flipped face, so that has to show from above too.
    fn road_meshes(&self) -> &[Mesh] {
        let one_sided = self.parts.iter().filter(|part| !part.is_double_sided);
        let backs = one_sided.filter_map(|part| Some(part.mesh.reshaped(part.mesh.shape().backs_of_undersides()?)));
        self.road_meshes.get_or_init(|| self.parts.iter().map(|part| part.mesh.clone()).chain(backs).collect())
    }
}

/// A narrower model is stretched, or a long wall would take too many.
const SHORTEST_PANEL_M: f32 = 1.0;

/// The ends of equal panels, each about `length` long, that cover a line of joined segments.
fn panels(segments: &[[Vec3; 2]], length: f32) -> Vec<[Vec3; 2]> {
    let whole: f32 = segments.iter().map(|[from, to]| from.distance(*to)).sum();
    let step = whole / (whole / length).round().max(1.0);
    let (mut joints, mut passed) = (Vec::new(), 0.0);
    for [from, to] in segments.iter().filter(|[from, to]| from != to) {
        let span = from.distance(*to);
        while joints.len() as f32 * step <= passed + span + 0.01 * step {
            joints.push(from.lerp(*to, (joints.len() as f32 * step - passed) / span));
        }
        passed += span;
    }
    joints.windows(2).map(|pair| [pair[0], pair[1]]).collect()
}

pub struct PlacedModels {
    models: WatchedModels<SceneryModel>,
    /// A model that cannot be drawn is still solid, so its box is drawn.
    stand_in: Mesh,
    /// What the rest was made for.
    track: Weak<Track>,
    settings: Weak<Settings>,
    names: BTreeSet<String>,
    standing: Vec<Instance>,
    /// The indices of the models that travel.
    travelling: Vec<usize>,
}

impl PlacedModels {
    pub fn new(data_folder: &Path) -> Self {
        let mut shape = Shape::default();
        shape.cuboid(Vec3::Y / 2.0, Vec3::ONE, Material::matte(Colour::hex(0xff3d9a)));
        Self {
            models: WatchedModels::new(data_folder, SceneryModel::new),
            stand_in: Mesh::new(shape, None),
            track: Weak::new(),
            settings: Weak::new(),
            names: BTreeSet::new(),
            standing: Vec::new(),
            travelling: Vec::new(),
        }
    }

    pub fn set_sent_models(&mut self, sent: Option<&BTreeMap<String, ModelFile>>) {
        if self.models.set_sent(sent) {
            self.track = Weak::new();
        }
    }

    pub fn tidy(&mut self) {
        if self.models.tidy(|name| self.names.contains(name)) {
            self.track = Weak::new();
        }
    }

    pub fn errors(&self) -> impl Iterator<Item = &FileError> {
        self.models.errors()
    }

    pub fn standing(&self) -> &[Instance] {
        &self.standing
    }

    /// Catches up with the race's track, and adds the models that are loose or that travel.
    pub fn arrange(&mut self, race: &RaceState, blend: f32, moving: &mut Vec<Instance>) {
        let Setup { track, settings, .. } = race.setup();
        if !std::ptr::eq(self.track.as_ptr(), Arc::as_ptr(track))
            || !std::ptr::eq(self.settings.as_ptr(), Arc::as_ptr(settings))
        {
            self.follow(race.setup());
        }
        for &index in &self.travelling {
            let transform =
                transform_at(&track.standing()[index], &track.layout.scenery[index], super::time_at(race, blend));
            self.add(track, index, transform, moving);
        }
        for prop in race.props() {
            match prop.loose(track).look {
                Look::Placed(index) => {
                    self.add(track, index, loose_transform(prop, blend, track.standing()[index].scale), moving)
                }
                Look::Prop(kind) => self.add_prop(&settings.props.of(kind), loose_transform(prop, blend, 1.0), moving),
                Look::Panel => {}
            }
        }
    }

    fn follow(&mut self, setup: &Setup) {
        let (track, names) = (&setup.track, setup.track_models());
        names.iter().for_each(|name| self.models.load(name));
        self.names = names.into_iter().map(String::from).collect();
        let mut standing = Vec::new();
        self.travelling.clear();
        self.add_road(track, &mut standing);
        for (index, thing) in track.fixed_scenery() {
            if track.layout.scenery[index].travel_m > 0.0 {
                self.travelling.push(index);
            } else {
                self.add(track, index, thing.transform(), &mut standing);
            }
        }
        for (section, side) in track.all_sections().flat_map(|section| [(section, 0), (section, 1)]) {
            if let Some(wall) = setup.settings.walls.get(section.wall(side)).filter(|wall| !wall.look.model.is_empty())
            {
                self.add_wall(section, side, &wall.look, &mut standing);
            }
        }
        self.standing = standing;
        self.settings = Arc::downgrade(&setup.settings);
        self.track = Arc::downgrade(track);
    }

    /// Draws a road that is a model. Without its file, as in someone else's replay, its bare shape is drawn.
    fn add_road(&self, track: &Track, instances: &mut Vec<Instance>) {
        let (Some(road), spec) = (track.model_road(), &track.layout.road) else { return };
        let Some(model) = self.models.get(&spec.model) else {
            let mut bare = Shape::default();
            road.floor.faces().iter().for_each(|(face, _)| bare.face(face, Material::matte(Colour::hex(0x747888))));
            road.walls.iter().for_each(|face| bare.face(face, Material::matte(Colour::hex(0xd8d8d0))));
            return instances.push(Instance::new(&Mesh::new(bare, None), Affine3A::IDENTITY));
        };
        for mesh in model.road_meshes() {
            instances.push(if spec.mirrored {
                // A mirrored instance would face inward.
                let mut shape = Shape::default();
                shape.append(mesh.shape(), spec.transform());
                Instance::new(&mesh.reshaped(shape), Affine3A::IDENTITY)
            } else {
                Instance::new(mesh, spec.transform())
            });
        }
    }

    fn add(&self, track: &Track, index: usize, transform: Affine3A, instances: &mut Vec<Instance>) {
        let placed = &track.layout.scenery[index];
        if placed.kind != SceneryKind::Model {
            return;
        }
        match self.models.get(&placed.model) {
            Some(model) => model.add(transform, instances),
            None => instances.push(Instance::new(&self.stand_in, transform * Affine3A::from_scale(placed.box_size()))),
        }
    }

    fn add_prop(&self, spec: &PropSpec, transform: Affine3A, instances: &mut Vec<Instance>) {
        let scaled = |scale: Vec3| transform * Affine3A::from_scale(scale);
        match self.models.get(&spec.model) {
            Some(model) => model.add(scaled(Vec3::splat(model.scale_for(spec.height_m))), instances),
            None if spec.model.is_empty() => {}
            None => {
                instances.push(Instance::new(&self.stand_in, scaled(vec3(spec.width_m, spec.height_m, spec.width_m))))
            }
        }
    }

    /// Lays copies of a model end to end, by its longer side, with its face on the line that stops a car.
    fn add_wall(&self, section: Section, side: usize, look: &WallLook, instances: &mut Vec<Instance>) {
        let model = self.models.get(&look.model);
        let size = model.map_or(vec3(0.5, look.height_m, 4.0), |model| model.size * model.scale_for(look.height_m));
        let (length, depth) = (size.x.max(size.z).max(SHORTEST_PANEL_M), size.x.min(size.z));
        let turn = Affine3A::from_rotation_y(if size.x > size.z { FRAC_PI_2 } else { 0.0 });
        let foot = |station: &Station| station.edge(side) + station.outward(side) * depth / 2.0;
        let pairs = section.stations().zip(section.stations().skip(1));
        let walled: Vec<_> =
            pairs.filter_map(|(from, to)| from.walled_to(to, side)).map(|ends| ends.each_ref().map(foot)).collect();
        for run in walled.chunk_by(|before, after| before[1] == after[0]) {
            for [from, to] in panels(run, length) {
                let pose = Pose::facing(from.midpoint(to), (to - from) * SIDES[side], Vec3::Y);
                let stretch = Affine3A::from_scale(vec3(1.0, 1.0, from.distance(to) / size.x.max(size.z).max(1e-3)));
                let placing = Affine3A::from_rotation_translation(pose.rotation, pose.position) * stretch * turn;
                match model {
                    Some(model) => model
                        .add(placing * Affine3A::from_scale(Vec3::splat(model.scale_for(look.height_m))), instances),
                    None => instances.push(Instance::new(&self.stand_in, placing * Affine3A::from_scale(size))),
                }
            }
        }
    }
}
