//! Scenery that travels, floats or turns. Its place follows from the race's time alone, so replays have it for nothing.

use std::f64::consts::TAU;

use glam::{Affine3A, Quat, Vec3, Vec3Swizzles};
use hairpin_engine::render::Instance;
use hairpin_engine::tuning::Colour;

use super::kit::{Kit, range_for};
use hairpin_race::sim::noise;
use hairpin_race::sim::track::{Placed, SceneryKind, Standing};

/// What travels grows from nothing, and shrinks away, over this far at each end of its journey.
const APPEAR_M: f32 = 6.0;

/// A piece that moves, with its index among the layout's if the designer placed it.
pub struct Moving(pub Standing, pub Option<usize>);

pub fn travels_or_floats(placed: &Placed) -> bool {
    placed.travel_m > 0.0 || placed.kind.floats() || placed.kind.flies()
}

/// Where a placed piece is at a time.
pub fn transform_at(thing: &Standing, placed: &Placed, time: f64) -> Affine3A {
    let phase = f64::from(noise::white(thing.position.xz().as_ivec2(), 21));
    let swell = |period_s: f64| (TAU * (time / period_s + phase)).sin() as f32;
    let share = (time / f64::from(placed.period_s) + phase).rem_euclid(1.0) as f32;
    let from_end = if placed.travel_m > 0.0 { share.min(1.0 - share) * placed.travel_m } else { f32::MAX };
    let (rise, roll) = match thing.kind {
        SceneryKind::Boat => (0.15 * swell(3.1), 0.06 * swell(4.3)),
        SceneryKind::Balloon | SceneryKind::Blimp => (2.0 * swell(17.0), 0.0),
        _ => (0.0, 0.0),
    };
    Affine3A::from_scale_rotation_translation(
        Vec3::splat(thing.scale * (from_end / APPEAR_M).clamp(0.01, 1.0)),
        thing.rotation() * Quat::from_rotation_z(roll),
        thing.position + thing.rotation() * Vec3::new(0.0, rise, (share - 0.5) * placed.travel_m),
    )
}

impl Moving {
    pub fn add(&self, kit: &Kit, scenery: &[Placed], time: f64, instances: &mut Vec<Instance>) {
        let Self(thing, index) = self;
        let placed = index.map(|index| &scenery[index]);
        let colour = placed.and_then(Placed::paint);
        let mut transform = thing.transform();
        if let Some(placed) = placed.filter(|placed| travels_or_floats(placed)) {
            transform = transform_at(thing, placed, time);
            instances.extend(kit.instance(thing, transform, colour));
            instances.extend(kit.lettering(thing.kind, &placed.text, None, transform));
        }
        if let Some(rotor) = kit.rotor(thing.kind) {
            let angle = (time * f64::from(rotor.spin.length()) + f64::from(thing.position.x)) % TAU;
            let turn = Affine3A::from_rotation_translation(
                Quat::from_axis_angle(rotor.spin.normalize(), angle as f32),
                rotor.hub,
            );
            instances.push(Instance::new(&rotor.mesh, transform * turn).with(|part| {
                part.tint = colour.map_or(Vec3::ONE, Colour::linear);
                part.range = range_for(thing);
            }));
        }
    }
}
