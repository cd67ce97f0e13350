//! What a track takes from glTF models: a road that is a mesh, and scenery that is solid in its own shape.

mod faces;
mod flaws;
mod grid;
mod lap;
mod road;
mod shape;
mod survey;

pub(super) use faces::{Face, Faces};
pub use lap::{Lap, NoLap};
pub use road::{MaterialUse, ModelRoad, RoadModel, Role};
pub use shape::{MOST_TRIANGLES, ModelShape, ModelZone, ShapePart, Shapes};
