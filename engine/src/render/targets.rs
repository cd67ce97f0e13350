//! The textures that a frame passes through, and the passes that bring it to the screen.

use glam::{UVec2, Vec2};
use wgpu::{BindingResource, LoadOp, StoreOp, TextureUsages, TextureView};

use super::pipelines::{DEPTH, HDR, Layouts, Pipelines, bind};
use super::quality::Preset;
use super::{Frame, Gpu};

const BLOOM_LEVELS: u32 = 5;

pub fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    colour: Option<(&TextureView, Option<&TextureView>, bool)>,
    depth: Option<(&TextureView, f32)>,
) -> wgpu::RenderPass<'a> {
    // Only a shadow map's depth is read again, and samples are not once they are resolved. A tiling GPU then never writes them out.
    let depth_store = if colour.is_some() { StoreOp::Discard } else { StoreOp::Store };
    let colour = colour.map(|(view, resolve_target, keeps)| {
        let store = if resolve_target.is_some() { StoreOp::Discard } else { StoreOp::Store };
        let load = if keeps { LoadOp::Load } else { LoadOp::Clear(wgpu::Color::BLACK) };
        Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target,
            ops: wgpu::Operations { load, store },
        })
    });
    let depth_stencil_attachment = depth.map(|(view, clear)| wgpu::RenderPassDepthStencilAttachment {
        view,
        depth_ops: Some(wgpu::Operations { load: LoadOp::Clear(clear), store: depth_store }),
        stencil_ops: None,
    });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: colour.as_slice(),
        depth_stencil_attachment,
        ..Default::default()
    })
}

pub struct Targets {
    pub size: [u32; 2],
    pub depth: TextureView,
    multisampled: Option<TextureView>,
    /// The HDR picture, then each level of bloom. Empty when drawing straight on the frame.
    chain: Vec<(TextureView, wgpu::BindGroup)>,
}

impl Targets {
    pub fn new(gpu: &Gpu, layouts: &Layouts, size: [u32; 2], preset: &Preset, is_direct: bool) -> Self {
        let make = |[width, height]: [u32; 2], format, usage, samples| {
            gpu.texture([width, height, 1], format, TextureUsages::RENDER_ATTACHMENT | usage, 1, samples)
                .create_view(&Default::default())
        };
        let linear = wgpu::FilterMode::Linear;
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        });
        let level = |level: u32| {
            let view = make(size.map(|side| (side >> level).max(1)), HDR, TextureUsages::TEXTURE_BINDING, 1);
            let group =
                bind(gpu, &layouts.picture, &[BindingResource::TextureView(&view), BindingResource::Sampler(&sampler)]);
            (view, group)
        };
        let levels = u32::from(!is_direct) + if preset.has_bloom { BLOOM_LEVELS } else { 0 };
        Self {
            size,
            depth: make(size, DEPTH, TextureUsages::empty(), preset.samples),
            multisampled: (preset.samples > 1).then(|| make(size, HDR, TextureUsages::empty(), preset.samples)),
            chain: (0..levels).map(level).collect(),
        }
    }

    /// Where the scene is drawn, and where that is resolved to.
    pub fn colour<'a>(&'a self, frame: &'a Frame) -> (&'a TextureView, Option<&'a TextureView>) {
        let picture = self.chain.first().map_or(&frame.view, |(view, _)| view);
        self.multisampled.as_ref().map_or((picture, None), |samples| (samples, Some(picture)))
    }

    /// Adds bloom, and tone-maps the picture onto the frame. Each pane is the offset of a view's uniforms, and its viewport.
    pub fn present(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        pipelines: &Pipelines,
        frame: &Frame,
        view_group: &wgpu::BindGroup,
        panes: &[(u32, [Vec2; 2])],
    ) {
        let mut filter = |pipeline, sources: [usize; 2], target: &TextureView, keeps| {
            let mut pass = begin_pass(encoder, Some((target, None, keeps)), None);
            pass.set_pipeline(pipeline);
            pass.set_bind_group(1, &self.chain[sources[0]].1, &[]);
            pass.set_bind_group(2, &self.chain[sources[1]].1, &[]);
            pass.draw(0..3, 0..1);
        };
        for level in 1..self.chain.len() {
            filter(
                if level == 1 { &pipelines.bright } else { &pipelines.blur_down },
                [level - 1; 2],
                &self.chain[level].0,
                false,
            );
        }
        for level in (2..self.chain.len()).rev() {
            filter(&pipelines.blur_up, [level; 2], &self.chain[level - 1].0, true);
        }
        let Some((_, picture)) = self.chain.first() else { return };
        let mut pass = begin_pass(encoder, Some((&frame.view, None, false)), None);
        pass.set_pipeline(&pipelines.present);
        pass.set_bind_group(1, picture, &[]);
        pass.set_bind_group(2, self.chain.get(1).map_or(picture, |(_, bloom)| bloom), &[]);
        let whole = UVec2::from(frame.size).as_vec2();
        for (slot, [origin, size]) in panes {
            let on_frame = |corner: Vec2| (corner * whole / UVec2::from(self.size).as_vec2()).round().min(whole);
            let (from, to) = (on_frame(*origin), on_frame(origin + size));
            if from.cmplt(to).all() {
                pass.set_viewport(from.x, from.y, to.x - from.x, to.y - from.y, 0.0, 1.0);
                pass.set_bind_group(0, view_group, &[*slot]);
                pass.draw(0..3, 0..1);
            }
        }
    }
}
