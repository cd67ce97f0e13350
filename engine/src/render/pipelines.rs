//! The bind group layouts and the pipelines.

use wgpu::{BindingType, BlendState, CompareFunction, TextureFormat};

use super::batches::InstanceData;
use super::quality::Preset;
use super::scene::SpriteVertex;
use super::shapes::Vertex;
use super::{Gpu, Shaders};

pub const HDR: TextureFormat = TextureFormat::Rgba16Float;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;
const BLOOM_STRENGTH: f64 = 0.16;
const GHOST_OPACITY: f64 = 0.5;

pub struct Layouts {
    /// A view's uniforms alone, and with the shadow maps.
    pub view: wgpu::BindGroupLayout,
    pub lit_view: wgpu::BindGroupLayout,
    pub patterns: wgpu::BindGroupLayout,
    pub picture: wgpu::BindGroupLayout,
}

impl Layouts {
    pub fn new(gpu: &Gpu) -> Self {
        let layout = |types: &[BindingType]| {
            let entry = |(ty, binding): (&BindingType, u32)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty: *ty,
                count: None,
            };
            gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &types.iter().zip(0..).map(entry).collect::<Vec<_>>(),
            })
        };
        let uniforms = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: None,
        };
        let texture =
            |sample_type, view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
        let colour = wgpu::TextureSampleType::Float { filterable: true };
        let filtering = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let shadows = texture(wgpu::TextureSampleType::Depth, wgpu::TextureViewDimension::D2Array);
        Self {
            view: layout(&[uniforms]),
            lit_view: layout(&[uniforms, shadows, BindingType::Sampler(wgpu::SamplerBindingType::Comparison)]),
            patterns: layout(&[texture(colour, wgpu::TextureViewDimension::D2Array), filtering]),
            picture: layout(&[texture(colour, wgpu::TextureViewDimension::D2), filtering]),
        }
    }
}

pub fn bind(gpu: &Gpu, layout: &wgpu::BindGroupLayout, resources: &[wgpu::BindingResource]) -> wgpu::BindGroup {
    let entries: Vec<_> = resources
        .iter()
        .zip(0..)
        .map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource: resource.clone() })
        .collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

const MESH_BUFFERS: [wgpu::VertexBufferLayout; 2] = [
    wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4, 4 => Unorm8x4, 10 => Unorm8x4],
    },
    wgpu::VertexBufferLayout {
        array_stride: size_of::<InstanceData>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4, 9 => Float32x4],
    },
];

const SPRITE_BUFFERS: [wgpu::VertexBufferLayout; 1] = [wgpu::VertexBufferLayout {
    array_stride: size_of::<SpriteVertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Float32x4, 3 => Float32],
}];

#[derive(Clone, Copy)]
struct Recipe<'a> {
    module: &'a wgpu::ShaderModule,
    vertex: &'a str,
    groups: &'a [Option<&'a wgpu::BindGroupLayout>],
    buffers: &'a [wgpu::VertexBufferLayout<'a>],
    constants: &'a [(&'a str, f64)],
    /// The fragment entry point and what it draws on.
    output: Option<(&'a str, TextureFormat)>,
    blend: Option<BlendState>,
    /// The test, and whether depth is written.
    depth: Option<(CompareFunction, bool)>,
    culls: bool,
    samples: u32,
}

impl Recipe<'_> {
    fn build(self, gpu: &Gpu) -> wgpu::RenderPipeline {
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: self.groups,
            immediate_size: 0,
        });
        let options = || wgpu::PipelineCompilationOptions { constants: self.constants, ..Default::default() };
        let colour = self.output.map(|(_, format)| format).filter(|format| *format != DEPTH);
        // The HDR picture's alpha holds the nearness of what is solid, for the ambient occlusion.
        let has_nearness = colour == Some(HDR) && self.blend.is_none();
        let write_mask = if has_nearness { wgpu::ColorWrites::ALL } else { wgpu::ColorWrites::COLOR };
        let target = |format| Some(wgpu::ColorTargetState { format, blend: self.blend, write_mask });
        let targets: Vec<_> = colour.map(target).into_iter().collect();
        let bias = if colour.is_none() {
            wgpu::DepthBiasState { constant: 2, slope_scale: 1.5, clamp: 0.0 }
        } else {
            Default::default()
        };
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: self.module,
                entry_point: Some(self.vertex),
                compilation_options: options(),
                buffers: self.buffers,
            },
            primitive: wgpu::PrimitiveState { cull_mode: self.culls.then_some(wgpu::Face::Back), ..Default::default() },
            depth_stencil: self.depth.map(|(test, writes)| wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(writes),
                depth_compare: Some(test),
                stencil: Default::default(),
                bias,
            }),
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            fragment: self.output.map(|(entry, _)| wgpu::FragmentState {
                module: self.module,
                entry_point: Some(entry),
                compilation_options: options(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

pub struct Pipelines {
    pub shadow: wgpu::RenderPipeline,
    pub solid: wgpu::RenderPipeline,
    /// The same without the shadow map, for a preset that skips faint shadows.
    pub unshadowed: Option<wgpu::RenderPipeline>,
    pub cut_out_shadow: wgpu::RenderPipeline,
    pub cut_out: wgpu::RenderPipeline,
    pub glass: wgpu::RenderPipeline,
    pub ghost: wgpu::RenderPipeline,
    pub sky: wgpu::RenderPipeline,
    pub sprite: wgpu::RenderPipeline,
    pub bright: wgpu::RenderPipeline,
    pub blur_down: wgpu::RenderPipeline,
    pub blur_up: wgpu::RenderPipeline,
    pub present: wgpu::RenderPipeline,
}

impl Pipelines {
    /// `is_direct` draws the scene straight on the frame, with no HDR picture between.
    pub fn new(gpu: &Gpu, layouts: &Layouts, shaders: &Shaders, preset: &Preset, is_direct: bool) -> Self {
        let module = |text: String| {
            gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl(text.into()),
            })
        };
        let [scene, shadow, sky, sprite, post] = shaders.modules().map(module);
        let direct = ("DIRECT", f64::from(is_direct));
        let lit = |opacity, has_holes: bool, is_blended: bool| {
            [
                direct,
                ("CASCADES", preset.cascades.len() as f64),
                ("SOFT_SHADOWS", preset.has_soft_shadows.into()),
                ("OPACITY", opacity),
                ("HAS_HOLES", has_holes.into()),
                ("IS_BLENDED", is_blended.into()),
            ]
        };
        let solid = Recipe {
            module: &scene,
            vertex: "vertex",
            groups: &[Some(&layouts.lit_view), Some(&layouts.patterns)],
            buffers: &MESH_BUFFERS,
            constants: &lit(1.0, false, false),
            output: Some(("fragment", if is_direct { gpu.format } else { HDR })),
            blend: None,
            depth: Some((CompareFunction::GreaterEqual, true)),
            culls: true,
            samples: preset.samples,
        };
        let over = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let unlit = Recipe {
            groups: &solid.groups[..1],
            constants: &[direct],
            depth: Some((CompareFunction::GreaterEqual, false)),
            culls: false,
            ..solid
        };
        let filter = Recipe {
            module: &post,
            groups: &[None, Some(&layouts.picture), Some(&layouts.picture)],
            buffers: &[],
            constants: &[
                ("BLOOM", if preset.has_bloom { BLOOM_STRENGTH } else { 0.0 }),
                ("PER_PIXEL", (!preset.shades_corners).into()),
            ],
            output: Some(("blur", HDR)),
            depth: None,
            samples: 1,
            ..unlit
        };
        let add = wgpu::BlendComponent {
            src_factor: wgpu::BlendFactor::One,
            dst_factor: wgpu::BlendFactor::One,
            operation: wgpu::BlendOperation::Add,
        };
        let quick = Recipe {
            vertex: "quick_vertex",
            output: solid.output.map(|(_, format)| ("quick_fragment", format)),
            ..solid
        };
        let mesh = if preset.shades_corners { quick } else { solid };
        let from_sun = Some((CompareFunction::Less, true));
        let caster = Recipe {
            module: &shadow,
            groups: &[Some(&layouts.view)],
            constants: &[],
            output: None,
            depth: from_sun,
            samples: 1,
            ..solid
        };
        let cut_out = Recipe { constants: &lit(1.0, true, false), ..mesh };
        Self {
            shadow: caster.build(gpu),
            cut_out_shadow: Recipe {
                vertex: "cut_out_vertex",
                groups: &[Some(&layouts.view), Some(&layouts.patterns)],
                output: Some(("cut_out_fragment", DEPTH)),
                ..caster
            }
            .build(gpu),
            solid: mesh.build(gpu),
            unshadowed: preset
                .skips_faint_shadows
                .then(|| Recipe { constants: &[direct, ("CASCADES", 0.0)], ..mesh }.build(gpu)),
            cut_out: cut_out.build(gpu),
            glass: Recipe { constants: &lit(1.0, true, true), blend: over, depth: unlit.depth, ..cut_out }.build(gpu),
            ghost: Recipe { constants: &lit(GHOST_OPACITY, true, true), blend: over, ..mesh }.build(gpu),
            sky: Recipe { module: &sky, buffers: &[], ..unlit }.build(gpu),
            sprite: Recipe { module: &sprite, buffers: &SPRITE_BUFFERS, blend: over, ..unlit }.build(gpu),
            bright: Recipe { output: Some(("bright", HDR)), ..filter }.build(gpu),
            blur_down: filter.build(gpu),
            blur_up: Recipe { blend: Some(BlendState { color: add, alpha: add }), ..filter }.build(gpu),
            present: Recipe {
                groups: &[Some(&layouts.view), Some(&layouts.picture), Some(&layouts.picture)],
                output: Some(("present", gpu.format)),
                ..filter
            }
            .build(gpu),
        }
    }
}
