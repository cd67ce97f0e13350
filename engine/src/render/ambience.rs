//! What changes a frame without being a thing in it: the time, lamps and the blur of speed.

use glam::Vec3;

/// A cone of light. Only the presets that light each pixel draw it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spotlight {
    /// The lamp.
    pub position: Vec3,
    /// The middle of the beam, one unit long.
    pub direction: Vec3,
    /// Its light on a white face close by.
    pub strength: f32,
}

/// What a camera that looks down from far off is looking at. Shadows and detail go there, and not round the eye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Focus {
    /// Its middle.
    pub centre: Vec3,
    /// How far it reaches.
    pub radius: f32,
}

/// It holds from one frame to the next: see [`Renderer::ambience`](super::Renderer::ambience).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ambience {
    /// Moves whatever has a [`Finish`](super::Finish) that sways, hops or flows.
    pub time_s: f32,
    /// From 0 to 1. Hides the sun's disc.
    pub overcast: f32,
    /// Each view has the few that are nearest to it.
    pub spotlights: Vec<Spotlight>,
    /// For each view, from 0 to 1: how much its edges streak outward. The low preset has none.
    pub speed_blur: Vec<f32>,
    /// It holds for every view.
    pub focus: Option<Focus>,
}
