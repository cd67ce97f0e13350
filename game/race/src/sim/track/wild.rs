//! The scenery that a theme puts on any track. Each thing's place follows from where it is, so an edit disturbs only
//! what is near.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::SceneryKind::{House, Tower};
use super::{
    Cover, Edge, SHELL_M, SceneryKind, Standing, TERRAIN_CELL_M, TILE_CELLS, TOWERS, TUNNEL_HEIGHT_M, Tile, Track,
    WALL_THICKNESS_M, tidy,
};
use crate::sim::noise;
use crate::sim::track::theme::Species;

const TILE_M: f32 = TERRAIN_CELL_M * TILE_CELLS as f32;

impl SceneryKind {
    pub(crate) fn is_building(self) -> bool {
        matches!(self, House | Tower)
    }
}

impl Track {
    /// Whether a circle on the ground is clear of every road and its walls.
    pub fn is_off_road(&self, centre: Vec3, radius: f32) -> bool {
        self.all_stations_near(centre.xz(), radius + self.widest + 2.0 + Edge::Shops.depth_m()).all(|station| {
            let offset = centre.xz() - station.centre.xz();
            let side = usize::from(offset.dot(station.heading.perp()) > 0.0);
            let is_above =
                station.cover == Cover::Tunnel && centre.y > station.centre.y + TUNNEL_HEIGHT_M + SHELL_M + 1.0;
            let taken = station.reach[side] + WALL_THICKNESS_M + station.edge_depth[side];
            is_above || offset.length_squared() > (taken + radius + 0.6).powi(2)
        })
    }

    fn is_cleared(&self, map: Vec2) -> bool {
        self.layout.clearings.iter().any(|clearing| clearing.position().xz().distance(map) < clearing.radius_m)
    }

    /// The grandstands beside the start line.
    pub fn stands(&self) -> Vec<Standing> {
        let spots = [-42.0, -16.0, 18.0, 44.0].into_iter().flat_map(|ahead| [(ahead, 0), (ahead, 1)]);
        let stand = |(ahead, side): (f32, usize)| {
            let station = self.at(self.start + ahead);
            let position = station.edge(side) + station.outward(side) * 8.0;
            let has_room = [-8.0, 0.0, 8.0].into_iter().all(|along| {
                let at = position + station.forward().with_y(0.0) * along;
                self.is_off_road(at, 6.0) && (self.terrain().height(at.xz()) - position.y).abs() < 4.0
            });
            let facing = -station.outward(side);
            let turn_rad = facing.x.atan2(facing.z);
            (has_room && !self.is_cleared(position.xz())).then_some(Standing {
                kind: SceneryKind::Stand,
                variant: 0,
                position,
                turn_rad,
                tilt_rad: [0.0; 2],
                scale: 1.0,
                size: Vec3::ZERO,
            })
        };
        if self.is_endless() || self.layout.road.is_set() { Vec::new() } else { spots.filter_map(stand).collect() }
    }

    /// What grows or is built on a tile. It keeps clear of the [stands](Track::stands) and of what was placed.
    pub fn wild(&self, tile: &Tile, stands: &[Standing]) -> Vec<Standing> {
        let plots = self.plots_across() as i32;
        let placed = self.placed_on(tile).iter().map(|index| &self.standing()[*index]);
        let taken: Vec<_> = placed.chain(stands).map(|thing| (thing.position.xz(), thing.radius())).collect();
        let plots = (0..plots * plots).map(|index| tile.index * plots + IVec2::new(index % plots, index / plots));
        plots.filter_map(|plot| self.wild_on_plot(plot, &taken)).collect()
    }

    /// A tile is a whole number of plots wide.
    fn plots_across(&self) -> f32 {
        (TILE_M / self.theme.scenery.spacing_m).round()
    }

    fn wild_on_plot(&self, plot: IVec2, taken: &[(Vec2, f32)]) -> Option<Standing> {
        let (terrain, mix) = (self.terrain(), &self.theme.scenery.mix);
        let plot_m = tidy(TILE_M / self.plots_across());
        let dice = |salt| noise::white(plot, salt);
        let is_grid = mix.iter().all(|species| species.kind.is_building());
        let map =
            (plot.as_vec2() + 0.5 + (Vec2::new(dice(1), dice(2)) - 0.5) * if is_grid { 0.15 } else { 0.8 }) * plot_m;
        // Even the thickest wood leaves such a plot empty, and the noise is costly.
        let total: f32 = mix.iter().map(|species| species.share).sum();
        if !is_grid && dice(3) > 1.76 * total {
            return None;
        }
        // Woods and clearings, not an even sprinkle.
        let mut roll = dice(3) / if is_grid { 1.0 } else { 0.25 + 1.5 * noise::smooth(map / 90.0, 4) };
        let &Species { kind, share } = mix.iter().find(|species| {
            roll -= species.share;
            roll < 0.0
        })?;
        let variant = if kind == Tower { ((1.0 + roll / share) * TOWERS as f32) as u32 % TOWERS } else { 0 };
        let scale = if kind.is_building() { 1.0 } else { 0.75 + 0.7 * dice(5) };
        let radius = kind.radius(variant) * scale;

        let height = terrain.height(map);
        if height < terrain.base + if is_grid { -1.0 } else { 0.8 } {
            return None;
        }
        let around = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| terrain.height(map + way * 3.0));
        let drop = height - around.into_iter().fold(height, f32::min);
        let position = Vec3::new(map.x, height - drop * 0.3, map.y);
        let has_room = drop <= if kind.is_building() { 1.0 } else { 2.4 }
            && terrain.lake_level(map).is_none_or(|level| height > level + 0.5 && !is_grid)
            && taken.iter().all(|(centre, taken)| centre.distance_squared(map) > (taken + radius).powi(2))
            && !self.is_cleared(map)
            && self.model_road().is_none_or(|road| road.floor.top(map, f32::MIN..f32::MAX).is_none())
            && self.is_off_road(position, radius + 0.5);
        let turn = if is_grid { (dice(6) * 4.0).floor() / 4.0 } else { dice(6) };
        has_room.then_some(Standing {
            kind,
            variant,
            position,
            turn_rad: turn * TAU,
            tilt_rad: [0.0; 2],
            scale,
            size: Vec3::ZERO,
        })
    }
}
