//! Meshes and textures. They can be made on any thread, and go to the device when first drawn.

use std::sync::{Arc, Mutex, PoisonError};

use glam::Vec3;
use wgpu::BindingResource;
use wgpu::util::DeviceExt;

use super::pipelines::bind;

use super::{Gpu, Shape};

/// A copy on the device that drew it last. A mesh outlives a device that is lost, and goes to the new one.
struct Uploaded<T>(Mutex<Option<(u64, T)>>);

impl<T: Clone> Uploaded<T> {
    fn new() -> Self {
        Self(Mutex::new(None))
    }

    fn on(&self, gpu: &Gpu, upload: impl FnOnce() -> T) -> T {
        let mut copy = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        copy.take_if(|(id, _)| *id != gpu.id);
        copy.get_or_insert_with(|| (gpu.id, upload())).1.clone()
    }
}

/// What a texture shows beyond its edges.
pub(crate) type Wrap = wgpu::AddressMode;

/// Layers of one size, which a [`Material`](super::Material) picks from. Clones share one copy.
#[derive(Clone)]
pub struct Texture {
    data: Arc<TextureData>,
    /// Across, and down.
    wrap: [Wrap; 2],
    /// Bound with the plain sampler, and with the anisotropic one.
    bound: Arc<Uploaded<[wgpu::BindGroup; 2]>>,
}

struct TextureData {
    size: [u32; 2],
    layers: Vec<Vec<[u8; 4]>>,
    uploaded: Uploaded<wgpu::TextureView>,
}

impl Texture {
    /// Each layer has sRGB pixels, row by row. Alpha marks what glows, and on a mesh that is not solid, what is there.
    ///
    /// # Panics
    /// If there is no layer, or one is not of `size`.
    pub fn new(size: [u32; 2], layers: Vec<Vec<[u8; 4]>>) -> Self {
        assert!(
            !layers.is_empty()
                && layers.iter().all(|layer| !layer.is_empty() && layer.len() == (size[0] * size[1]) as usize)
        );
        let data = Arc::new(TextureData { size, layers, uploaded: Uploaded::new() });
        Self { data, wrap: [Wrap::Repeat; 2], bound: Arc::new(Uploaded::new()) }
    }

    /// The same pixels, with other edges.
    pub(crate) fn wrapped(&self, wrap: [Wrap; 2]) -> Self {
        Self { data: Arc::clone(&self.data), wrap, bound: Arc::new(Uploaded::new()) }
    }

    /// With the plain sampler, and with the anisotropic one.
    pub(super) fn bind_groups(&self, gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> [wgpu::BindGroup; 2] {
        self.bound.on(gpu, || {
            let view = self.data.uploaded.on(gpu, || self.data.upload(gpu));
            // Mesa's software anisotropic filter can take minutes over one face seen edge-on.
            let finest = (if gpu.is_software() { 1 } else { 8 }, wgpu::MipmapFilterMode::Linear);
            [(1, wgpu::MipmapFilterMode::Nearest), finest].map(|(anisotropy_clamp, mipmap_filter)| {
                let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                    address_mode_u: self.wrap[0],
                    address_mode_v: self.wrap[1],
                    mag_filter: wgpu::FilterMode::Linear,
                    min_filter: wgpu::FilterMode::Linear,
                    mipmap_filter,
                    anisotropy_clamp,
                    ..Default::default()
                });
                bind(gpu, layout, &[BindingResource::TextureView(&view), BindingResource::Sampler(&sampler)])
            })
        })
    }
}

impl TextureData {
    fn upload(&self, gpu: &Gpu) -> wgpu::TextureView {
        let Self { size: [width, height], layers, .. } = self;
        let mips = width.max(height).ilog2() + 1;
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        // OpenGL takes a texture of one layer for a plain one, and of six for a cube.
        let depth = layers.len() as u32 + u32::from(layers.len() == 1 || layers.len().is_multiple_of(6));
        let texture = gpu.texture([*width, *height, depth], wgpu::TextureFormat::Rgba8Unorm, usage, mips, 1);
        for (layer, pixels) in (0..depth).zip(layers.iter().cycle()) {
            let mut level = (pixels.clone(), [*width, *height]);
            for mip_level in 0..mips {
                let (pixels, [width, height]) = &level;
                let origin = wgpu::Origin3d { x: 0, y: 0, z: layer };
                let layout =
                    wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(width * 4), rows_per_image: None };
                let extent = wgpu::Extent3d { width: *width, height: *height, depth_or_array_layers: 1 };
                let target = wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() };
                gpu.queue.write_texture(target, pixels.as_flattened(), layout, extent);
                level = halved(pixels, [*width, *height]);
            }
        }
        let dimension = Some(wgpu::TextureViewDimension::D2Array);
        texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
    }
}

fn halved(pixels: &[[u8; 4]], [width, height]: [u32; 2]) -> (Vec<[u8; 4]>, [u32; 2]) {
    let size = [(width / 2).max(1), (height / 2).max(1)];
    let mean = |index: u32| {
        let (x, y) = (index % size[0] * 2, index / size[0] * 2);
        let four = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(dx, dy)| pixels[((y + dy).min(height - 1) * width + (x + dx).min(width - 1)) as usize]);
        std::array::from_fn(|channel| ((four.iter().map(|pixel| u32::from(pixel[channel])).sum::<u32>() + 2) / 4) as u8)
    };
    ((0..size[0] * size[1]).map(mean).collect(), size)
}

/// How much of what is behind it a mesh hides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Coverage {
    /// All of it.
    Solid,
    /// All or nothing, by its texture's alpha.
    CutOut {
        /// There is a hole wherever the alpha is less.
        below: f32,
    },
    /// Some of it, as glass does. It casts no shadow.
    Blended {
        /// Multiplies its texture's alpha.
        opacity: f32,
    },
}

/// A shape that can be drawn, on one device. Clones share one copy, and are drawn together as instances.
#[derive(Clone)]
pub struct Mesh(pub(super) Arc<MeshData>);

pub(super) struct MeshData {
    pub shape: Shape,
    pub texture: Option<Texture>,
    pub coverage: Coverage,
    pub centre: Vec3,
    pub radius: f32,
    uploaded: Uploaded<[wgpu::Buffer; 2]>,
}

impl Mesh {
    /// Without a texture, every pattern is plain white.
    pub fn new(shape: Shape, texture: Option<&Texture>) -> Self {
        Self::covering(shape, texture, Coverage::Solid)
    }

    /// One that need not be solid.
    pub fn covering(shape: Shape, texture: Option<&Texture>, coverage: Coverage) -> Self {
        let (low, high) = shape.bounds();
        let centre = low / 2.0 + high / 2.0;
        let radius = shape.positions().map(|corner| corner.distance_squared(centre)).fold(0.0, f32::max).sqrt();
        Self(Arc::new(MeshData {
            shape,
            texture: texture.cloned(),
            coverage,
            centre,
            radius,
            uploaded: Uploaded::new(),
        }))
    }

    /// Another shape, with this one's texture and coverage.
    pub fn reshaped(&self, shape: Shape) -> Self {
        Self::covering(shape, self.0.texture.as_ref(), self.0.coverage)
    }

    /// What it was made from.
    pub fn shape(&self) -> &Shape {
        &self.0.shape
    }

    /// The vertex buffer and the index buffer.
    pub(super) fn buffers(&self, gpu: &Gpu) -> [wgpu::Buffer; 2] {
        let upload = |contents, usage| {
            gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
        };
        self.0.uploaded.on(gpu, || {
            [
                upload(bytemuck::cast_slice(&self.0.shape.vertices), wgpu::BufferUsages::VERTEX),
                upload(bytemuck::cast_slice(&self.0.shape.indices), wgpu::BufferUsages::INDEX),
            ]
        })
    }
}
