//! The graphics device, a window's surface, and pictures taken without a window.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use winit::window::Window;

use crate::tuning::write_atomically;

/// Why there is nothing to draw with.
#[derive(Debug, thiserror::Error)]
#[error(
    "no graphics adapter can be used ({0}). Install a Vulkan, Metal or Direct3D 12 driver; on Debian without a GPU, mesa-vulkan-drivers will do"
)]
pub struct NoAdapter(String);

/// An open graphics device.
pub struct Gpu {
    instance: wgpu::Instance,
    adapter: wgpu::Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    /// What the frames that it draws are made of. Shaders apply the sRGB curve themselves.
    pub(crate) format: wgpu::TextureFormat,
    is_lost: Arc<AtomicBool>,
    /// Tells it from any that was opened before it.
    pub(super) id: u64,
}

/// Something to draw one frame on.
pub struct Frame {
    pub(crate) view: wgpu::TextureView,
    /// In pixels.
    pub size: [u32; 2],
}

/// An adapter that would not open.
#[derive(Debug, thiserror::Error)]
#[error("{adapter}: {cause}")]
struct Refusal {
    adapter: String,
    cause: wgpu::RequestDeviceError,
}

/// Tries each in turn, since an adapter that is listed may have a broken driver.
fn first_that_opens<A, T, E: ToString>(
    adapters: impl Iterator<Item = A>,
    open: impl Fn(A) -> Result<T, E>,
) -> Result<T, NoAdapter> {
    let mut failures = Vec::new();
    for adapter in adapters {
        match open(adapter).map_err(|failure| failure.to_string()) {
            Ok(opened) => return Ok(opened),
            Err(failure) if failures.contains(&failure) => {}
            Err(failure) => {
                tracing::warn!("cannot open {failure}");
                failures.push(failure);
            }
        }
    }
    Err(NoAdapter(if failures.is_empty() { "none was found".into() } else { failures.join("; ") }))
}

#[test]
fn an_adapter_that_fails_is_passed_over_and_named_if_all_do() {
    let open = |name: &str| if name == "good" { Ok(name.to_owned()) } else { Err(name.to_owned()) };
    assert_eq!(first_that_opens(["bad", "good", "worse"].into_iter(), open).unwrap(), "good");
    assert_eq!(first_that_opens(["bad", "bad", "worse"].into_iter(), open).unwrap_err().0, "bad; worse");
}

impl Gpu {
    /// A device for drawing without a window.
    pub fn headless() -> Result<Self, NoAdapter> {
        Self::open(wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()), None)
    }

    fn open(instance: wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self, NoAdapter> {
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let wishes =
            wgpu::RequestAdapterOptions { power_preference, compatible_surface: surface, ..Default::default() };
        let preferred = pollster::block_on(instance.request_adapter(&wishes)).ok();
        let others = std::iter::once_with(|| {
            let mut all = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
            all.retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
            all.sort_by_key(|adapter| adapter.get_info().device_type == wgpu::DeviceType::Cpu);
            all
        });
        let (adapter, device, queue) = first_that_opens(preferred.into_iter().chain(others.flatten()), |adapter| {
            let descriptor = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
            let info = adapter.get_info();
            let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
                .map_err(|error| Refusal { adapter: format!("{} on {}", info.name, info.backend), cause: error })?;
            Ok::<_, Refusal>((adapter, device, queue))
        })?;
        // The default is to panic, which would take unsaved work with it.
        device.on_uncaptured_error(Arc::new(|error| tracing::error!("graphics: {error}")));
        let is_lost = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_lost);
        device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Release));
        let offered = surface.map(|surface| surface.get_capabilities(&adapter).formats).unwrap_or_default();
        let format = if offered.contains(&wgpu::TextureFormat::Bgra8Unorm) {
            wgpu::TextureFormat::Bgra8Unorm
        } else {
            wgpu::TextureFormat::Rgba8Unorm
        };
        static OPENED: AtomicU64 = AtomicU64::new(0);
        let id = OPENED.fetch_add(1, Ordering::Relaxed);
        Ok(Self { instance, adapter, device, queue, format, is_lost, id })
    }

    /// Whether the device has gone, as after a driver's reset. Everything that was made with it must be made again.
    pub fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Acquire)
    }

    /// Gives the device up, as a driver's reset would.
    pub fn lose(&self) {
        self.device.destroy();
        self.finish();
    }

    /// Whether the processor is doing the drawing.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// The adapter's name.
    pub fn name(&self) -> String {
        self.adapter.get_info().name
    }

    pub(crate) fn texture(
        &self,
        size: [u32; 3],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
        mips: u32,
        samples: u32,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: size[2] },
            mip_level_count: mips,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }

    pub(crate) fn fit(&self, size: [u32; 2]) -> [u32; 2] {
        size.map(|side| side.clamp(1, self.device.limits().max_texture_dimension_2d))
    }

    /// A frame that is not on any screen.
    pub fn offscreen(&self, size: [u32; 2]) -> Frame {
        let size = self.fit(size);
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        Frame {
            view: self.texture([size[0], size[1], 1], self.format, usage, 1, 1).create_view(&Default::default()),
            size,
        }
    }

    /// Waits until all drawing so far is done.
    pub fn finish(&self) {
        let _ = self.device.poll(wgpu::PollType::wait_indefinitely());
    }

    /// The pixels of an [`offscreen`](Self::offscreen) frame.
    pub fn read(&self, frame: &Frame) -> Picture {
        let [width, height] = frame.size;
        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (stride * height).into(),
            usage,
            mapped_at_creation: false,
        });
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
        let texture = frame.view.texture();
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        self.finish();
        let bytes = buffer.get_mapped_range(..);
        let order = if self.format == wgpu::TextureFormat::Bgra8Unorm { [2, 1, 0] } else { [0, 1, 2] };
        let pixels = bytes
            .chunks(stride as usize)
            .flat_map(|row| row.chunks(4).take(width as usize))
            .map(|pixel| order.map(|i| pixel[i]));
        Picture { size: frame.size, pixels: pixels.collect() }
    }
}

/// A finished picture.
pub struct Picture {
    /// In pixels.
    pub size: [u32; 2],
    /// sRGB, row by row from the top left.
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// Writes a PNG file.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(self.pixels.as_flattened())?;
        write_atomically(path, &bytes)
    }
}

/// A window's surface.
pub struct Screen {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    /// The size and vertical sync that the surface is set up for.
    configured: Option<([u32; 2], bool)>,
    pending: Option<wgpu::SurfaceTexture>,
}

impl Screen {
    /// The surface, and a device that can draw on it.
    pub fn new(window: Arc<Window>) -> Result<(Self, Gpu), NoAdapter> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(
            Arc::clone(&window),
        )));
        let surface =
            instance.create_surface(Arc::clone(&window)).map_err(|_| NoAdapter("none can draw in a window".into()))?;
        let gpu = Gpu::open(instance, Some(&surface))?;
        Ok((Self { window, surface, configured: None, pending: None }, gpu))
    }

    /// The next frame, or `None` while the window is minimised or its surface is being replaced.
    pub fn next_frame(&mut self, gpu: &Gpu, vsync: bool) -> Option<Frame> {
        let size: [u32; 2] = self.window.inner_size().into();
        if size.contains(&0) {
            return None;
        }
        let size = gpu.fit(size);
        if self.configured.replace((size, vsync)) != Some((size, vsync)) {
            let present_mode = if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
            let usual = self.surface.get_default_config(&gpu.adapter, size[0], size[1]);
            self.configured = if usual.is_some() { self.configured } else { None };
            self.surface
                .configure(&gpu.device, &wgpu::SurfaceConfiguration { format: gpu.format, present_mode, ..usual? });
        }
        let current = self.surface.get_current_texture();
        if matches!(current, wgpu::CurrentSurfaceTexture::Suboptimal(_)) {
            // This frame can still be shown, and the next gets a surface that suits the screen.
            self.configured = None;
        }
        match current {
            wgpu::CurrentSurfaceTexture::Success(texture) | wgpu::CurrentSurfaceTexture::Suboptimal(texture) => {
                let view = self.pending.insert(texture).texture.create_view(&Default::default());
                return Some(Frame { view, size });
            }
            wgpu::CurrentSurfaceTexture::Timeout | wgpu::CurrentSurfaceTexture::Occluded => return None,
            wgpu::CurrentSurfaceTexture::Lost => {
                self.surface = gpu.instance.create_surface(Arc::clone(&self.window)).ok()?
            }
            wgpu::CurrentSurfaceTexture::Outdated | wgpu::CurrentSurfaceTexture::Validation => {}
        }
        self.configured = None;
        None
    }

    /// Shows the frame.
    pub fn present(&mut self) {
        if let Some(texture) = self.pending.take() {
            self.window.pre_present_notify();
            texture.present();
        }
    }
}
