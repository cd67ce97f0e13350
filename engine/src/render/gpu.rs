//! The graphics device, and pictures taken without a window.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::tuning::write_atomically;

/// Why there is nothing to draw with.
#[derive(Debug, thiserror::Error)]
#[error(
    "no graphics adapter can be used ({0}). Install a Vulkan, Metal or Direct3D 12 driver; on Debian without a GPU, mesa-vulkan-drivers will do"
)]
pub struct NoAdapter(pub(super) String);

/// An open graphics device.
pub struct Gpu {
    pub(super) instance: wgpu::Instance,
    pub(super) adapter: wgpu::Adapter,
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
    cause: Unusable,
}

#[derive(Debug, thiserror::Error)]
enum Unusable {
    #[error(transparent)]
    Device(#[from] wgpu::RequestDeviceError),
    #[error("it offers no format for this screen that can be drawn in; set the desktop to 24-bit colour")]
    NoFormat,
    #[error("it cannot show its pictures on this screen ({0})")]
    Surface(wgpu::Error),
}

/// The formats that a frame can have, best first. None may apply the sRGB curve, which the shaders do.
const FORMATS: [wgpu::TextureFormat; 3] =
    [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Rgb10a2Unorm];

/// Sets a surface up. If that fails, asking it for a frame would panic.
pub(super) fn configure(
    surface: &wgpu::Surface,
    device: &wgpu::Device,
    configuration: &wgpu::SurfaceConfiguration,
) -> Result<(), wgpu::Error> {
    let filters = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::OutOfMemory];
    let scopes = filters.map(|filter| device.push_error_scope(filter));
    surface.configure(device, configuration);
    let errors: Vec<_> = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
    errors.into_iter().next().map_or(Ok(()), Err)
}

/// The first format that a surface takes. An adapter may offer one and then refuse it, as on a laptop with two.
fn working_format(
    surface: &wgpu::Surface,
    size: [u32; 2],
    adapter: &wgpu::Adapter,
    device: &wgpu::Device,
) -> Result<wgpu::TextureFormat, Unusable> {
    let [width, height] = size.map(|side| side.clamp(1, device.limits().max_texture_dimension_2d));
    let usual = surface.get_default_config(adapter, width, height).ok_or(Unusable::NoFormat)?;
    let offered = surface.get_capabilities(adapter).formats;
    let mut failure = Unusable::NoFormat;
    for format in FORMATS.into_iter().filter(|format| offered.contains(format)) {
        match configure(surface, device, &wgpu::SurfaceConfiguration { format, ..usual.clone() }) {
            Ok(()) => return Ok(format),
            Err(error) => failure = Unusable::Surface(error),
        }
    }
    Err(failure)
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

    /// `window` is the surface to draw on, and its size.
    pub(super) fn open(
        instance: wgpu::Instance,
        window: Option<(&wgpu::Surface, [u32; 2])>,
    ) -> Result<Self, NoAdapter> {
        let surface = window.map(|(surface, _)| surface);
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let wishes =
            wgpu::RequestAdapterOptions { power_preference, compatible_surface: surface, ..Default::default() };
        let preferred = pollster::block_on(instance.request_adapter(&wishes)).ok();
        let others = std::iter::once_with(|| {
            let mut all = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
            all.sort_by_key(|adapter| adapter.get_info().device_type == wgpu::DeviceType::Cpu);
            all
        });
        let try_adapter = |adapter: &wgpu::Adapter| {
            if surface.is_some_and(|surface| !adapter.is_surface_supported(surface)) {
                return Err(Unusable::NoFormat);
            }
            let descriptor = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
            let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
            let format = match window {
                Some((surface, size)) => working_format(surface, size, adapter, &device)?,
                None => wgpu::TextureFormat::Rgba8Unorm,
            };
            Ok((device, queue, format))
        };
        let adapters = preferred.into_iter().chain(others.flatten());
        let (adapter, (device, queue, format)) = first_that_opens(adapters, |adapter| match try_adapter(&adapter) {
            Ok(opened) => Ok((adapter, opened)),
            Err(cause) => {
                let info = adapter.get_info();
                Err(Refusal { adapter: format!("{} on {}", info.name, info.backend), cause })
            }
        })?;
        // The default is to panic, which would take unsaved work with it.
        device.on_uncaptured_error(Arc::new(|error| tracing::error!("graphics: {error}")));
        let is_lost = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_lost);
        device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Release));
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
        let colour = |pixel: &[u8; 4]| match self.format {
            wgpu::TextureFormat::Bgra8Unorm => [pixel[2], pixel[1], pixel[0]],
            wgpu::TextureFormat::Rgb10a2Unorm => [2, 12, 22].map(|shift| (u32::from_le_bytes(*pixel) >> shift) as u8),
            _ => [pixel[0], pixel[1], pixel[2]],
        };
        let pixels = bytes.chunks(stride as usize).flat_map(|row| &row.as_chunks().0[..width as usize]).map(colour);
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
