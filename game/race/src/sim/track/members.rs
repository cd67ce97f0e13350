//! The surfaces, walls and props that a track names, and the settings that it has values of its own for.

use hairpin_tuning::{Kind, Name, tunable};

use super::{Layout, Point};
use crate::sim::props::PROPS;
use crate::sim::surfaces::SURFACES;
use crate::sim::walls::{NO_WALL, WALLS};

tunable! {
    /// One number of the settings, as it is on one track.
    pub struct OwnSetting {
        /// The field of the settings, such as `surfaces.dirt.grip`.
        field: String = "physics.gravity_scale".into() => Kind::Text,
        /// Its value on this track.
        value: f32 = 1.0 => Kind::number(-100_000.0, 100_000.0),
    }
}

/// A member of one of the settings' sets, and the first field of a file that names it.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedMember {
    pub set: &'static str,
    pub name: Name,
    /// As a JSON pointer.
    pub pointer: String,
}

#[derive(Default)]
struct Found(Vec<NamedMember>);

impl Found {
    fn add(&mut self, set: &'static str, name: Name, pointer: impl FnOnce() -> String) {
        // No table could hold more, so some of those that are listed are sure to be refused.
        let has_room = self.0.len() < 4 * Kind::MOST_MEMBERS;
        if has_room && !self.0.iter().any(|known| known.name == name && known.set == set) {
            self.0.push(NamedMember { set, name, pointer: pointer() });
        }
    }

    fn add_road(&mut self, road: &str, points: &[Point]) {
        for (index, point) in points.iter().enumerate() {
            for (key, surface) in [("surface", point.surface), ("run_off", point.run_off)] {
                self.add(SURFACES, surface, || format!("{road}/points/{index}/{key}"));
            }
            for (key, wall) in [("left_wall", point.left_wall), ("right_wall", point.right_wall)] {
                if wall != NO_WALL {
                    self.add(WALLS, wall, || format!("{road}/points/{index}/{key}"));
                }
            }
        }
    }
}

impl Layout {
    /// Each member that it names, once.
    pub fn members(&self) -> Vec<NamedMember> {
        let mut found = Found::default();
        found.add_road("", &self.points);
        for (index, route) in self.routes.iter().enumerate() {
            found.add_road(&format!("/routes/{index}"), &route.points);
        }
        for (index, hazard) in self.hazards.iter().enumerate() {
            found.add(SURFACES, hazard.kind, || format!("/hazards/{index}/kind"));
        }
        for (index, stroke) in self.land.strokes.iter().enumerate() {
            found.add(SURFACES, stroke.paint, || format!("/land/strokes/{index}/paint"));
        }
        for (index, prop) in self.props.iter().enumerate() {
            found.add(PROPS, prop.kind, || format!("/props/{index}/kind"));
        }
        found.0
    }
}
