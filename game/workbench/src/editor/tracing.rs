//! A picture laid on the ground, to trace a road over.

use std::path::Path;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use hairpin_content::trackgen::{Picture, Underlay};
use hairpin_engine::render::{Coverage, Instance, Material, Mesh, Shape, Texture};
use hairpin_engine::tuning::Colour;
use hairpin_engine::ui::Listed;
use imgui::{Drag, TreeNodeFlags};

use crate::PanelContext;
use hairpin_race::sim::track::Track;

const LONGEST_SIDE: u32 = 4096;
/// The picture is draped over the land as a net with this many cells each way.
const CELLS: u32 = 96;
const ABOVE_GROUND_M: f32 = 1.5;

#[derive(Clone, Copy, PartialEq)]
struct Placing {
    centre: [f32; 2],
    width_m: f32,
    turn_deg: f32,
    opacity: f32,
}

struct Sheet {
    texture: Texture,
    /// Its height over its width.
    aspect: f32,
    placing: Placing,
    draped: Option<(Arc<Track>, Placing, Mesh)>,
}

#[derive(Default)]
pub struct Tracing(Option<Sheet>);

impl Tracing {
    pub fn open(&mut self, context: &mut PanelContext, path: &Path) {
        let pixels = match Picture::load(path, LONGEST_SIDE) {
            Ok(picture) => picture.pixels,
            Err(error) => return context.toasts.warn(error),
        };
        let aspect = pixels.height() as f32 / pixels.width() as f32;
        let (low, high) = context.setup().track.extent();
        let width_m = ((high - low) / Vec2::new(1.0, aspect)).max_element() * 1.2;
        self.lay(Underlay { pixels, centre: low.midpoint(high), width_m });
    }

    pub fn lay(&mut self, Underlay { pixels, centre, width_m }: Underlay) {
        let aspect = pixels.height() as f32 / pixels.width() as f32;
        let texture = Texture::new(pixels.dimensions().into(), vec![pixels.pixels().map(|pixel| pixel.0).collect()]);
        let placing = Placing { centre: centre.into(), width_m, turn_deg: 0.0, opacity: 0.6 };
        self.0 = Some(Sheet { texture, aspect, placing, draped: None });
    }

    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    pub fn show(&mut self, context: &PanelContext) {
        let ui = context.ui;
        let Some(Sheet { placing, .. }) = &mut self.0 else { return };
        if !ui.listed_header("The picture to trace", TreeNodeFlags::DEFAULT_OPEN) {
            return;
        }
        Drag::new("Middle").display_format("%.0f m").build_array(ui, &mut placing.centre);
        Drag::new("Across").range(20.0, 40_000.0).speed(2.0).display_format("%.0f m").build(ui, &mut placing.width_m);
        ui.slider_config("Turn", -180.0, 180.0).display_format("%.1f°").build(&mut placing.turn_deg);
        ui.slider_config("Opacity", 0.1, 1.0).display_format("%.2f").build(&mut placing.opacity);
        if ui.listed_button("Take it away") {
            self.0 = None;
        }
    }

    pub fn instance(&mut self, track: &Arc<Track>) -> Option<Instance> {
        let sheet = self.0.as_mut()?;
        let kept =
            sheet.draped.take().filter(|(under, placing, _)| Arc::ptr_eq(under, track) && *placing == sheet.placing);
        let draped = kept.unwrap_or_else(|| (Arc::clone(track), sheet.placing, sheet.drape(track)));
        Some(Instance::new(&sheet.draped.insert(draped).2, Affine3A::IDENTITY))
    }
}

impl Sheet {
    fn drape(&self, track: &Track) -> Mesh {
        let Placing { centre, width_m, turn_deg, opacity } = self.placing;
        let (terrain, mut shape) = (track.terrain(), Shape::default());
        let reach = width_m / CELLS as f32;
        for uv in (0..=CELLS)
            .flat_map(|row| (0..=CELLS).map(move |column| Vec2::new(column as f32, row as f32) / CELLS as f32))
        {
            let offset = (uv - 0.5) * Vec2::new(1.0, self.aspect) * width_m;
            let map = Vec2::from(centre) + Vec2::from_angle(turn_deg.to_radians()).rotate(offset);
            // Above whatever is near, or hills and bridges would poke through between its corners.
            let land =
                [Vec2::ZERO, Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|way| terrain.height(map + way * reach / 2.0));
            let near =
                track.stations_near(map, reach).filter(|station| station.centre.xz().distance(map) < 2.0 * reach);
            let height = near.map(|station| station.centre.y).chain(land).fold(terrain.base, f32::max);
            shape.vertex(
                Vec3::new(map.x, height + ABOVE_GROUND_M, map.y),
                Vec3::Y,
                uv,
                Material::matte(Colour([255; 3])),
            );
        }
        for corner in (0..CELLS).flat_map(|row| (0..CELLS).map(move |column| row * (CELLS + 1) + column)) {
            let below = corner + CELLS + 1;
            shape.triangle([corner, below, corner + 1]);
            shape.triangle([corner + 1, below, below + 1]);
        }
        Mesh::covering(shape, Some(&self.texture), Coverage::Blended { opacity })
    }
}
