//! A window's surface.

use std::sync::Arc;

use winit::window::Window;

use super::gpu::{Frame, Gpu, NoAdapter, configure};

/// A surface may fail a few times while its window is being resized.
const MOST_FAILURES: u32 = 20;

/// A window's surface.
pub struct Screen {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    /// The size and vertical sync that the surface is set up for.
    configured: Option<([u32; 2], bool)>,
    pending: Option<wgpu::SurfaceTexture>,
    /// How many times in a row it could not be set up.
    failures: u32,
}

impl Screen {
    /// The surface, and a device that can draw on it.
    pub fn new(window: Arc<Window>) -> Result<(Self, Gpu), NoAdapter> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(
            Arc::clone(&window),
        )));
        let surface =
            instance.create_surface(Arc::clone(&window)).map_err(|_| NoAdapter("none can draw in a window".into()))?;
        let gpu = Gpu::open(instance, Some((&surface, window.inner_size().into())))?;
        Ok((Self { window, surface, configured: None, pending: None, failures: 0 }, gpu))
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
            let Some(usual) = self.surface.get_default_config(&gpu.adapter, size[0], size[1]) else {
                return self.fail(gpu, "the adapter can no longer draw in the window");
            };
            let wanted = wgpu::SurfaceConfiguration { format: gpu.format, present_mode, ..usual };
            if let Err(error) = configure(&self.surface, &gpu.device, &wanted) {
                return self.fail(gpu, &error.to_string());
            }
        }
        let current = self.surface.get_current_texture();
        if matches!(current, wgpu::CurrentSurfaceTexture::Suboptimal(_)) {
            // This frame can still be shown, and the next gets a surface that suits the screen.
            self.configured = None;
        }
        match current {
            wgpu::CurrentSurfaceTexture::Success(texture) | wgpu::CurrentSurfaceTexture::Suboptimal(texture) => {
                self.failures = 0;
                let view = self.pending.insert(texture).texture.create_view(&Default::default());
                return Some(Frame { view, size });
            }
            wgpu::CurrentSurfaceTexture::Timeout | wgpu::CurrentSurfaceTexture::Occluded => return None,
            wgpu::CurrentSurfaceTexture::Lost => {
                self.surface = gpu.instance.create_surface(Arc::clone(&self.window)).ok()?
            }
            wgpu::CurrentSurfaceTexture::Outdated => {}
            wgpu::CurrentSurfaceTexture::Validation => return self.fail(gpu, "the window gives no frame to draw on"),
        }
        self.configured = None;
        None
    }

    /// A surface that keeps failing gives its device up, so that the game opens another adapter or says why it cannot.
    fn fail(&mut self, gpu: &Gpu, cause: &str) -> Option<Frame> {
        self.configured = None;
        self.failures += 1;
        if self.failures == MOST_FAILURES {
            tracing::error!("graphics: {cause}");
            gpu.lose();
        }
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
