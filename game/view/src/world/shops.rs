//! A terrace of shops along the road.

use glam::{IVec2, Vec2, vec2};
use hairpin_engine::render::Material;
use hairpin_engine::tuning::Colour;

use super::edges::Edging;
use super::models::both_sides;
use super::palette::{AQUA, CONCRETE, CREAM, FESTIVE, INK};
use super::patterns::{Pattern, ROWS};
use hairpin_race::sim::noise;
use hairpin_race::sim::track::Edge;
use hairpin_race::sim::track::theme::Frontage;

/// Each building is this many stations wide.
const STATIONS: usize = 6;
const PAVEMENT_M: f32 = 2.4;
const STOREY_M: f32 = 3.0;
/// The top of the shop's window, and of its sign.
const WINDOW_M: f32 = 3.2;
const SIGN_M: f32 = 4.7;
/// Walls reach this far into the ground, for slopes.
const FOOTING_M: f32 = 12.0;

struct Style {
    /// The fewest and the most above the shop.
    storeys: [f32; 2],
    ridge_m: f32,
    /// How far the roof reaches over the pavement.
    overhang_m: f32,
    /// That of the upper walls, if they have no windows.
    cladding: Option<Pattern>,
    shop_front: Pattern,
    roof: Pattern,
}

impl Style {
    fn of(frontage: Frontage) -> Self {
        let terrace = Self {
            storeys: [1.0, 3.0],
            ridge_m: 2.2,
            overhang_m: 0.5,
            cladding: None,
            shop_front: Pattern::ShopWindow,
            roof: Pattern::Plain,
        };
        match frontage {
            Frontage::Terrace => terrace,
            Frontage::Blocks => Self { storeys: [2.0, 5.0], ridge_m: 0.1, ..terrace },
            Frontage::Lodges => {
                Self { storeys: [0.0, 1.0], ridge_m: 5.0, overhang_m: 1.9, cladding: Some(Pattern::Planks), ..terrace }
            }
            Frontage::Sheds => Self {
                storeys: [1.0, 1.0],
                ridge_m: 1.2,
                cladding: Some(Pattern::Stripes),
                shop_front: Pattern::Tyres,
                ..terrace
            },
            Frontage::Stalls => {
                Self { storeys: [0.0, 0.0], ridge_m: 3.6, overhang_m: 1.4, roof: Pattern::Stripes, ..terrace }
            }
        }
    }
}

pub fn add(edging: &mut Edging, has_wall: bool) {
    let (palette, point, [start, end]) = (edging.palette, edging.section.point(), edging.stretch.indices);
    let building =
        IVec2::new(point.x_m as i32 + (start / STATIONS) as i32, point.z_m as i32 + edging.stretch.side as i32);
    let dice = |salt| noise::white(building, salt);
    let paint = palette.walls.facade.mix(palette.walls.second_facade, dice(1)).mix(CREAM, 0.7 * dice(2).powi(3));
    let style = Style::of(palette.walls.frontage);
    let storeys = (style.storeys[0] + (style.storeys[1] + 1.0 - style.storeys[0]) * dice(3)).floor();
    let (front, back, eaves) = (PAVEMENT_M, Edge::Shops.depth_m(), SIGN_M + storeys * STOREY_M);
    let glow = |strength: f32| if palette.is_night { strength } else { 0.0 };
    let plain = Material::matte;

    if has_wall {
        edging.stone(0.55);
    }
    edging.band([vec2(0.5, 0.15), vec2(front, 0.15)], Vec2::splat(3.0), Pattern::Slabs.in_colour(CONCRETE));
    let window = Material { glow: glow(0.35), roughness: 0.6, ..style.shop_front.in_colour(paint.mix(CREAM, 0.5)) };
    edging.band([vec2(front, 0.0), vec2(front, WINDOW_M)], vec2(6.0, WINDOW_M), window);

    let sign = [vec2(front, WINDOW_M), vec2(front, SIGN_M)];
    if start % STATIONS < 3 {
        let row = (dice(4) * ROWS as f32).floor();
        let uv =
            [vec2(start as f32 / 3.0, (row + 0.97) / ROWS as f32), vec2(end as f32 / 3.0, (row + 0.03) / ROWS as f32)];
        let pattern = Pattern::ShopSigns as u8 + palette.walls.shop_signs as u8;
        edging.mapped_band(sign, uv, Material { pattern, ..Material::glowing(CREAM, 0.02 + glow(0.4)) });
    } else {
        let awning = Pattern::Stripes.in_colour(FESTIVE[(dice(5) * FESTIVE.len() as f32) as usize]);
        let cloth = [vec2(0.5, WINDOW_M - 0.3), vec2(front, WINDOW_M + 0.7)];
        edging.band(sign, Vec2::ONE, plain(paint));
        edging.band(cloth, Vec2::ONE, awning);
        edging.band([cloth[1], cloth[0]], Vec2::ONE, awning);
    }

    let pattern = if palette.is_night { Pattern::LitFacade } else { Pattern::Facade };
    let facade = Material { glow: glow(0.3), ..pattern.in_colour(paint) };
    let windows = vec2(12.0, 4.0 * STOREY_M);
    let upper = style.cladding.map_or((windows, facade), |pattern| (vec2(1.5, STOREY_M), pattern.in_colour(paint)));
    edging.band([vec2(front, SIGN_M), vec2(front, eaves)], upper.0, upper.1);
    edging.band([vec2(back, eaves), vec2(back, eaves - 8.0 * STOREY_M)], windows, facade);
    let ridge = vec2(front.midpoint(back), eaves + style.ridge_m);
    let verge = vec2(front - style.overhang_m, eaves);
    edging.band([verge, ridge], vec2(2.0, 1.0), style.roof.in_colour(palette.walls.roof));
    edging.band([ridge, vec2(back, eaves)], Vec2::ONE, plain(palette.walls.roof));
    let neon = [palette.walls.trim, AQUA, Colour::hex(0xffb02e)][(dice(6) * 3.0) as usize];
    let cornice = if palette.is_night { Material::glowing(neon, 0.35) } else { plain(paint.mix(INK, 0.2)) };
    edging.band([vec2(front, eaves - 0.3), verge], Vec2::ONE, cornice);

    let last = edging.section.stations().count() - 1;
    for (end, index) in [start, end].into_iter().enumerate() {
        if index.is_multiple_of(STATIONS) || index == last || edging.stretch.at_junction[end] {
            let gable = [vec2(front, -FOOTING_M), vec2(front, eaves), ridge, vec2(back, eaves), vec2(back, -FOOTING_M)];
            let corners = gable.map(|place| edging.at(end, place));
            both_sides(edging.shape, &corners, plain(paint.mix(INK, 0.08)));
            if [0, last].contains(&index) {
                // The end of a terrace is seen from far down the road, so it has windows too.
                let outward = edging.stretch.ends[end].forward() * if index == 0 { -0.05 } else { 0.05 };
                let wall = [vec2(front, 1.0), vec2(back, 1.0), vec2(back, eaves), vec2(front, eaves)]
                    .map(|place| edging.at(end, place) + outward);
                let repeats = vec2(0.75, storeys / 4.0 + 0.25);
                edging.shape.panel(wall, repeats, facade);
                edging.shape.panel([wall[1], wall[0], wall[3], wall[2]], repeats, facade);
            }
        }
    }
    if palette.is_night && storeys > 0.0 && start.is_multiple_of(STATIONS) {
        // A sign that stands out from the wall, and so is seen from far down the street.
        let blade =
            [vec2(0.7, SIGN_M), vec2(front - 0.3, SIGN_M), vec2(front - 0.3, eaves - 0.8), vec2(0.7, eaves - 0.8)];
        let corners = blade.map(|place| edging.at(0, place));
        let sign = Material { glow: 0.25, ..Pattern::Tyres.in_colour(neon) };
        edging.shape.panel(corners, vec2(1.0, storeys / 2.0), sign);
        edging.shape.panel([corners[1], corners[0], corners[3], corners[2]], vec2(1.0, storeys / 2.0), sign);
    }
}
