//! Shaping the land, and placing scenery by the dozen.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use hairpin_engine::tuning::Tunable;
use hairpin_engine::ui::{Inspector, MUTED};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::items::{Adjust, turned};
use crate::PanelContext;
use hairpin_race::sim::track::{Brush, Layout, Placed, Stroke, Track, tidy};

pub struct Brushes {
    pub stroke: Stroke,
    /// The piece of scenery that is added and scattered: the last that was selected.
    pub sample: Placed,
    pub is_scattering: bool,
    pub scatter_radius_m: f32,
    /// Between scattered pieces, and between repeated ones.
    pub spacing_m: f32,
    pub repeats: u32,
    random: Pcg32,
}

impl Default for Brushes {
    fn default() -> Self {
        Self {
            stroke: Stroke::default(),
            sample: Placed::default(),
            is_scattering: false,
            scatter_radius_m: 30.0,
            spacing_m: 12.0,
            repeats: 10,
            random: Pcg32::seed_from_u64(0),
        }
    }
}

/// Shows some fields of a value that is in no file.
pub fn inspect_own<T: Tunable>(context: &PanelContext, own: &mut T, wanted: impl Fn(&str) -> bool) {
    let (mut value, _id) = (own.to_value(), context.ui.push_id("own"));
    let unchanged = value.clone();
    let fields = T::kind().fields().iter().filter(|field| wanted(field.key));
    let ids = |folder: &str| context.project.names_in(folder);
    if (Inspector { ui: context.ui, search: "", ids: &ids }).fields(fields, &mut value, &unchanged).is_some() {
        *own = T::from_value(&value);
    }
}

impl Brushes {
    pub fn show_land(&mut self, context: &PanelContext) {
        context.note(MUTED, "Drag over the land in the picture. The road keeps its own ground.");
        let brush = self.stroke.brush;
        inspect_own(context, &mut self.stroke, |key| match key {
            "height_m" => matches!(brush, Brush::Raise | Brush::Lower),
            "paint" => brush == Brush::Paint,
            key => ["brush", "radius_m"].contains(&key),
        });
    }

    pub fn dabbed(&self, track: &Track, at: Vec3) -> Layout {
        let mut layout = track.layout.clone();
        layout.land.strokes.push(Stroke { x_m: tidy(at.x), z_m: tidy(at.z), ..self.stroke.clone() });
        layout
    }

    /// Copies of the sample around a place, each a little different, and clear of the road, the water and each other.
    pub fn scattered(&mut self, track: &Track, middle: Vec3) -> Layout {
        let (mut layout, terrain, radius) = (track.layout.clone(), track.terrain(), self.scatter_radius_m);
        let near = layout.scenery.iter().map(|placed| placed.position().xz());
        let mut taken: Vec<_> = near.filter(|map| map.distance(middle.xz()) < radius + self.spacing_m).collect();
        for _ in 0..((2.0 * radius / self.spacing_m).powi(2) as usize).clamp(1, 200) {
            let way = Vec2::from_angle(self.random.random_range(0.0..TAU));
            let map = middle.xz() + way * radius * self.random.random::<f32>().sqrt();
            let at = Vec3::new(map.x, terrain.height(map), map.y);
            let is_dry = at.y > terrain.lake_level(map).unwrap_or(terrain.base - 0.6);
            if is_dry && track.is_off_road(at, 2.5) && taken.iter().all(|other| other.distance(map) > self.spacing_m) {
                let mut placed = self.sample.clone();
                placed.move_to(at);
                placed.adjust(self.random.random_range(0.0..360.0), self.random.random_range(0.8..1.25));
                layout.scenery.push(placed);
                taken.push(map);
            }
        }
        layout
    }

    /// Copies of a piece along its road, each as far from the wall and as much turned from the road as it is.
    pub fn repeated(&self, track: &Track, index: usize) -> Layout {
        let mut layout = track.layout.clone();
        let model = &track.layout.scenery[index];
        let (road, place) = track.road_of(&track.locate(model.position()));
        let (first, side) = (road.at(place.distance), usize::from(place.lateral > 0.0));
        let beside = |distance: f32| {
            let station = road.at(distance);
            let out = if place.outside > 0.0 { station.reach[side] + place.outside } else { place.lateral.abs() };
            (station.centre + station.outward(side) * out, station.heading)
        };
        let end = if road.is_open { road.built_length() } else { place.distance + road.length - self.spacing_m };
        let (mut last, mut count) = (model.position(), 0);
        // The spacing is measured where the pieces stand, which round a bend is not as along the road.
        for distance in (1..).map(|step| place.distance + 0.1 * step as f32).take_while(|distance| *distance < end) {
            let (at, heading) = beside(distance);
            if at.xz().distance(last.xz()) < self.spacing_m {
                continue;
            }
            last = at;
            if place.outside <= 0.0 || track.locate(at).outside > 0.0 {
                let mut copy = Placed {
                    heading_deg: turned(model.heading_deg, heading.angle_to(first.heading).to_degrees()),
                    ..model.clone()
                };
                copy.move_to(track.settle(at));
                layout.scenery.push(copy);
            }
            count += 1;
            if count == self.repeats {
                break;
            }
        }
        layout
    }
}
