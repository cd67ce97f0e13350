//! Giving a track the shapes of its models.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::reverse::reverse_points;
use super::{Lap, Layout, ModelRoad, NoLap, Shapes, Track, Zone, tidy};

impl Layout {
    /// The models whose shapes a race needs.
    pub fn shaped_models(&self) -> BTreeSet<&str> {
        let road = self.road.is_set().then_some(self.road.model.as_str());
        self.scenery.iter().filter_map(|placed| placed.shaped_model()).chain(road).collect()
    }

    /// If its road is one of `shapes`, takes its points from that, and returns what was found. Such a road has no routes.
    pub fn take_lap_from(&mut self, shapes: &Shapes) -> Result<Option<Lap>, NoLap> {
        let Some(shape) = shapes.get(&self.road.model) else { return Ok(None) };
        let lap = shape.as_road(&self.road).lap(shape, &self.road)?.clone();
        self.points = lap.points(self.road.has_land);
        if self.road.reversed {
            self.points = reverse_points(&self.points, !lap.is_stage);
        }
        self.stage = lap.is_stage;
        self.routes.clear();
        Ok(Some(lap))
    }
}

impl Track {
    /// The same track with the shapes of its models. Call it before anything else is asked of the track.
    pub fn with_shapes(mut self, shapes: Shapes) -> Self {
        self.shapes = shapes;
        if let Some(road) = self.model_road() {
            self.jumps = road.jumps(&self);
        }
        self
    }

    pub fn shapes(&self) -> &Shapes {
        &self.shapes
    }

    pub fn model_road(&self) -> Option<&ModelRoad> {
        let road = &self.layout.road;
        self.model_road.get_or_init(|| Some(self.shapes.get(&road.model)?.as_road(road))).as_ref().map(Arc::as_ref)
    }

    /// Whether our land lies round it, and our skyline.
    pub fn has_land(&self) -> bool {
        !self.layout.road.is_set() || self.layout.road.has_land
    }

    pub fn has_sky(&self) -> bool {
        !self.layout.road.is_set() || self.layout.road.has_sky
    }

    /// The layout's, and those that are marked in the road's model.
    pub fn all_zones(&self) -> Vec<Zone> {
        let road = &self.layout.road;
        let marked = self.shapes.get(&road.model).into_iter().flat_map(|shape| &shape.zones).map(|zone| Zone {
            name: zone.name.clone(),
            length_m: tidy(zone.size * road.scale).clamp(Zone::default().length_m, 2000.0),
            ..Zone::at(road.transform().transform_point3(zone.position))
        });
        self.layout.zones.iter().cloned().chain(marked).collect()
    }
}
