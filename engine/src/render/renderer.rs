//! Draws a scene.

use std::ops::Range;

use glam::{Vec2, Vec4Swizzles};
use wgpu::{BindingResource, BufferUsages};

use super::batches::{self, Batch, InstanceData};
use super::pipelines::{DEPTH, Layouts, Pipelines, bind};
use super::quality::Preset;
use super::scene::SpriteVertex;
use super::targets::{Targets, begin_pass};
use super::uniforms::ViewUniforms;
use super::{Ambience, Coverage, Frame, Gpu, Instance, Quality, Scene, ShaderError, Shaders, Texture, View};

const MAX_VIEWS: usize = 8;
/// With more views than this, each is too small to show what is far off.
const ROOMY_VIEWS: usize = 4;
const CRAMPED_RANGE_SHARE: f32 = 0.55;
/// Each view has its own uniforms, and a copy for each of three cascades.
const UNIFORM_SLOTS: usize = MAX_VIEWS * 4;

/// How much of a faded instance shows, against a ghost.
const FADED_OPACITY: f32 = 0.4;

/// Draws scenes on one device.
pub struct Renderer {
    quality: Quality,
    render_scale: f32,
    shaders: Shaders,
    layouts: Layouts,
    pipelines: Pipelines,
    targets: Option<Targets>,
    /// One for each view, so that all the views can be drawn in one pass.
    shadows: Vec<Shadows>,
    uniforms: wgpu::Buffer,
    view_group: wgpu::BindGroup,

    white: Texture,
    ambience: Ambience,
    instances: Stream<InstanceData>,
    sprites: Stream<SpriteVertex>,
}

/// Vertex data that is written afresh each frame.
struct Stream<T> {
    data: Vec<T>,
    buffer: wgpu::Buffer,
}

fn buffer(gpu: &Gpu, size: usize, usage: BufferUsages) -> wgpu::Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: size as u64,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

impl<T: bytemuck::Pod> Stream<T> {
    fn new(gpu: &Gpu) -> Self {
        Self { data: Vec::new(), buffer: buffer(gpu, 1 << 16, BufferUsages::VERTEX) }
    }

    fn flush(&mut self, gpu: &Gpu) {
        let bytes: &[u8] = bytemuck::cast_slice(&self.data);
        if bytes.len() as u64 > self.buffer.size() {
            self.buffer = buffer(gpu, bytes.len().next_power_of_two(), BufferUsages::VERTEX);
        }
        gpu.queue.write_buffer(&self.buffer, 0, bytes);
        self.data.clear();
    }
}

struct Shadows {
    layers: Vec<wgpu::TextureView>,
    lit_view_group: wgpu::BindGroup,
}

fn one_slot(buffer: &wgpu::Buffer) -> BindingResource<'_> {
    BindingResource::Buffer(wgpu::BufferBinding {
        buffer,
        offset: 0,
        size: wgpu::BufferSize::new(size_of::<ViewUniforms>() as u64),
    })
}

impl Shadows {
    fn new(gpu: &Gpu, layouts: &Layouts, uniforms: &wgpu::Buffer, preset: &Preset) -> Self {
        let size = preset.shadow_size;
        let cascades = preset.cascades.len() as u32;
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let maps = gpu.texture([size, size, cascades.max(2)], DEPTH, usage, 1, 1);
        let view = |dimension, base_array_layer, array_layer_count| {
            maps.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(dimension),
                base_array_layer,
                array_layer_count,
                ..Default::default()
            })
        };
        let linear = wgpu::FilterMode::Linear;
        let compare = Some(wgpu::CompareFunction::LessEqual);
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            compare,
            ..Default::default()
        });
        let all = view(wgpu::TextureViewDimension::D2Array, 0, None);
        Self {
            layers: (0..cascades).map(|layer| view(wgpu::TextureViewDimension::D2, layer, Some(1))).collect(),
            lit_view_group: bind(
                gpu,
                &layouts.lit_view,
                &[one_slot(uniforms), BindingResource::TextureView(&all), BindingResource::Sampler(&sampler)],
            ),
        }
    }
}

/// What one view draws.
struct Work<'a> {
    /// The offset of its uniforms. Its cascades' follow.
    slot: u32,
    casters: Vec<Vec<Batch<'a>>>,
    has_shadows: bool,
    solid: Vec<Batch<'a>>,
    /// Furthest first.
    glass: Vec<Batch<'a>>,
    ghosts: Vec<Batch<'a>>,
    sprites: Range<u32>,
    viewport: [Vec2; 2],
}

fn is_direct(quality: Quality, render_scale: f32) -> bool {
    quality == Quality::Low && render_scale == 1.0
}

impl Renderer {
    /// A renderer with the embedded shaders.
    pub fn new(gpu: &Gpu, quality: Quality) -> Self {
        let (layouts, shaders) = (Layouts::new(gpu), Shaders::default());
        let uniforms = buffer(gpu, UNIFORM_SLOTS * size_of::<ViewUniforms>(), BufferUsages::UNIFORM);
        Self {
            quality,
            render_scale: 1.0,
            pipelines: Pipelines::new(gpu, &layouts, &shaders, &quality.preset(), is_direct(quality, 1.0)),
            targets: None,
            shadows: Vec::new(),
            view_group: bind(gpu, &layouts.view, &[one_slot(&uniforms)]),

            white: Texture::new([1, 1], vec![vec![[255; 4]]]),
            ambience: Ambience::default(),
            instances: Stream::new(gpu),
            sprites: Stream::new(gpu),
            shaders,
            layouts,
            uniforms,
        }
    }

    /// Changes the preset, and the size that the scene is drawn at as a share of the frame's.
    pub fn configure(&mut self, gpu: &Gpu, quality: Quality, render_scale: f32) {
        if (quality, is_direct(quality, render_scale)) != (self.quality, is_direct(self.quality, self.render_scale)) {
            self.pipelines =
                Pipelines::new(gpu, &self.layouts, &self.shaders, &quality.preset(), is_direct(quality, render_scale));
            self.shadows.clear();
            self.targets = None;
        }
        self.quality = quality;
        self.render_scale = render_scale;
    }

    /// Switches to other shaders. If they are broken, it says why and keeps the old ones.
    pub fn set_shaders(&mut self, gpu: &Gpu, shaders: Shaders) -> Result<(), ShaderError> {
        if shaders == self.shaders {
            return Ok(());
        }
        shaders.validate()?;
        let scopes =
            [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation].map(|kind| gpu.device.push_error_scope(kind));
        let pipelines = Pipelines::new(
            gpu,
            &self.layouts,
            &shaders,
            &self.quality.preset(),
            is_direct(self.quality, self.render_scale),
        );
        let errors: Vec<_> = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        if let Some(error) = errors.first() {
            return Err(ShaderError(error.to_string()));
        }
        self.pipelines = pipelines;
        self.shaders = shaders;
        Ok(())
    }

    /// The time, the lamps and the blur of the frames to come.
    pub fn ambience(&mut self) -> &mut Ambience {
        &mut self.ambience
    }

    /// Draws up to eight views of a scene. They must not overlap.
    pub fn draw(&mut self, gpu: &Gpu, frame: &Frame, scene: &Scene, views: &[View]) {
        let encoder = self.record(gpu, frame, scene, views);
        gpu.queue.submit([encoder.finish()]);
    }

    /// Does the part of [`draw`](Self::draw) that comes before the driver, and throws it away. For benchmarks.
    pub fn rehearse(&mut self, gpu: &Gpu, frame: &Frame, scene: &Scene, views: &[View]) {
        self.record(gpu, frame, scene, views);
    }

    fn record(&mut self, gpu: &Gpu, frame: &Frame, scene: &Scene, views: &[View]) -> wgpu::CommandEncoder {
        let size = gpu.fit(frame.size.map(|side| (side as f32 * self.render_scale).round() as u32));
        let targets = self.targets.take().filter(|targets| targets.size == size);
        let targets = targets.unwrap_or_else(|| {
            Targets::new(gpu, &self.layouts, size, &self.quality.preset(), is_direct(self.quality, self.render_scale))
        });
        let views = &views[..views.len().min(MAX_VIEWS)];
        if self.shadows.len() != views.len() {
            let preset = self.quality.preset().shared_by(views.len());
            self.shadows = views.iter().map(|_| Shadows::new(gpu, &self.layouts, &self.uniforms, &preset)).collect();
        }
        let mut uniforms = Vec::new();
        let work: Vec<_> = views
            .iter()
            .enumerate()
            .filter_map(|view| self.prepare(scene, view, size, views.len(), &mut uniforms))
            .collect();
        gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::cast_slice(&uniforms));
        self.instances.flush(gpu);
        self.sprites.flush(gpu);

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let (colour, resolve) = targets.colour(frame);
        for (work, shadows) in work.iter().zip(&self.shadows) {
            for ((casters, layer), slot) in work.casters.iter().zip(&shadows.layers).zip(1..) {
                let mut pass = begin_pass(&mut encoder, None, Some((layer, 1.0)));

                pass.set_bind_group(0, &self.view_group, &[work.slot + slot * size_of::<ViewUniforms>() as u32]);
                self.draw_opaque(gpu, &mut pass, casters, [&self.pipelines.shadow, &self.pipelines.cut_out_shadow]);
            }
        }
        let mut pass = begin_pass(&mut encoder, Some((colour, resolve, false)), Some((&targets.depth, 0.0)));
        for (work, shadows) in work.iter().zip(&self.shadows) {
            self.draw_view(gpu, &mut pass, work, shadows);
        }
        drop(pass);
        let panes: Vec<_> = work.iter().map(|work| (work.slot, work.viewport)).collect();
        targets.present(&mut encoder, &self.pipelines, frame, &self.view_group, &panes);
        self.targets = Some(targets);
        encoder
    }

    fn prepare<'a>(
        &mut self,
        scene: &Scene<'a>,
        (index, view): (usize, &View),
        size: [u32; 2],
        views: usize,
        uniforms: &mut Vec<ViewUniforms>,
    ) -> Option<Work<'a>> {
        let (preset, is_cramped) = (self.quality.preset().shared_by(views), views > ROOMY_VIEWS);
        let whole = Vec2::new(size[0] as f32, size[1] as f32);
        let [from, to] =
            [view.origin, view.origin + view.size].map(|corner| (corner.clamp(Vec2::ZERO, Vec2::ONE) * whole).round());
        let extent = Some(to - from).filter(|extent| extent.min_element() >= 1.0)?;
        let mut own =
            ViewUniforms::new(&view.camera, extent.x / extent.y, scene.lighting, &preset, self.ambience.focus);
        own.pane = (from / whole, extent / whole).into();
        own.set_ambience(&self.ambience, index);
        let cascades = &own.shadow_from_world[..preset.cascades.len()];
        let slot = size_of_val(uniforms.as_slice()) as u32;
        uniforms.push(own);
        uniforms.extend(cascades.iter().map(|from_sun| own.seen_through(*from_sun)));

        let first_sprite = self.sprites.data.len() as u32;
        let axes = [own.right, own.up].map(|axis| axis.xyz().normalize_or_zero());
        self.sprites.data.extend(scene.sprites.iter().flat_map(|sprite| sprite.vertices(&view.camera, axes)));
        let eye = self.ambience.focus.map_or(view.camera.position, |focus| focus.centre);
        let near = batches::in_range(scene, eye, preset.range * if is_cramped { CRAMPED_RANGE_SHARE } else { 1.0 });
        let data = &mut self.instances.data;
        let is_glass = |instance: &Instance| matches!(instance.mesh.0.coverage, Coverage::Blended { .. });
        let is_faded = |instance: &Instance| instance.faded_views >> index & 1 == 1;
        let is_opaque = |instance: &Instance| !instance.is_ghost && !is_glass(instance);
        let mut seen = |wanted: &dyn Fn(&Instance) -> bool| batches::gather(&near, own.clip_from_world, wanted, data);
        let solid = seen(&|instance| is_opaque(instance) && !is_faded(instance));
        let mut glass = seen(&|instance| is_glass(instance) && !instance.is_ghost && !is_faded(instance));
        glass.reverse();
        let mut ghosts = seen(&|instance| instance.is_ghost);
        let first_faded = data.len();
        ghosts.extend(batches::gather(&near, own.clip_from_world, |i| is_faded(i) && is_opaque(i), data));
        for [.., coverage] in &mut data[first_faded..] {
            coverage.x *= FADED_OPACITY;
        }
        let is_sun_faint = scene.lighting.sun.element_sum() < scene.lighting.ambient_above.element_sum();
        let has_shadows = !(is_sun_faint && preset.skips_faint_shadows);
        let is_caster = |instance: &Instance| has_shadows && instance.casts_shadow && is_opaque(instance);
        Some(Work {
            slot,
            casters: cascades.iter().map(|from_sun| batches::gather(&near, *from_sun, is_caster, data)).collect(),
            has_shadows,
            solid,
            glass,
            ghosts,
            sprites: first_sprite..self.sprites.data.len() as u32,
            viewport: [from, extent],
        })
    }

    fn draw_view(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, work: &Work, shadows: &Shadows) {
        let [origin, size] = work.viewport;
        pass.set_viewport(origin.x, origin.y, size.x, size.y, 0.0, 1.0);
        pass.set_scissor_rect(origin.x as u32, origin.y as u32, size.x as u32, size.y as u32);
        pass.set_bind_group(0, &shadows.lit_view_group, &[work.slot]);
        let solid = match &self.pipelines.unshadowed {
            Some(unshadowed) if !work.has_shadows => unshadowed,
            _ => &self.pipelines.solid,
        };
        self.draw_opaque(gpu, pass, &work.solid, [solid, &self.pipelines.cut_out]);
        pass.set_pipeline(&self.pipelines.sky);
        pass.draw(0..3, 0..1);
        pass.set_pipeline(&self.pipelines.glass);
        self.draw_batches(gpu, pass, &work.glass);
        pass.set_pipeline(&self.pipelines.sprite);
        pass.set_vertex_buffer(0, self.sprites.buffer.slice(..));
        pass.draw(work.sprites.clone(), 0..1);
        pass.set_pipeline(&self.pipelines.ghost);
        self.draw_batches(gpu, pass, &work.ghosts);
    }

    /// Draws solid meshes with the first pipeline. Cut-outs have the second, since a shader that discards is slower.
    fn draw_opaque(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        batches: &[Batch],
        pipelines: [&wgpu::RenderPipeline; 2],
    ) {
        for (pipeline, is_solid) in pipelines.into_iter().zip([true, false]) {
            pass.set_pipeline(pipeline);
            self.draw_batches(
                gpu,
                pass,
                batches.iter().filter(|batch| (batch.mesh.0.coverage == Coverage::Solid) == is_solid),
            );
        }
    }

    fn draw_batches<'a>(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        batches: impl IntoIterator<Item = &'a Batch<'a>>,
    ) {
        pass.set_vertex_buffer(1, self.instances.buffer.slice(..));
        for Batch { mesh, instances, .. } in batches {
            let groups = mesh.0.texture.as_ref().unwrap_or(&self.white).bind_groups(gpu, &self.layouts.patterns);
            pass.set_bind_group(1, &groups[usize::from(self.quality != Quality::Low)], &[]);
            let [vertices, indices] = mesh.buffers(gpu);
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..mesh.0.shape.indices.len() as u32, 0, instances.clone());
        }
    }
}
