//! Opening a window with a graphics driver behind it, or saying why that failed.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use futures::executor::block_on;
use piston_window::wgpu::{self, TextureFormat};
use piston_window::wgpu_graphics::Wgpu2d;
use piston_window::{EventSettings, Events, PistonWindow, Window, WindowSettings};
use plyground::{Error, Result};
use winit::dpi::LogicalSize;
use winit_window::WinitWindow;

const LEAST_SIZE: [u32; 2] = [1024, 600];
const USUAL_SIZE: [u32; 2] = [1120, 740];

/// What a desktop's own bars and the window's title take of a screen's height, in points.
const DESKTOP_BARS: u32 = 90;

const WITHOUT_A_WINDOW: &str =
    "A replay can be saved as a picture without one: plyground-viewer FILE --export OUT.png";

pub fn window() -> Result<(PistonWindow, wgpu::Instance)> {
    let window = without_panic(|| {
        Some(WinitWindow::new(&WindowSettings::new("Plyground", USUAL_SIZE)))
            .filter(|window| window.window.is_some())
    });
    let window = window.ok_or_else(|| {
        Error::failure(format!(
            "cannot open a window. Run this on a desktop, or set DISPLAY or WAYLAND_DISPLAY; on Debian it needs libxkbcommon-x11-0, libxcursor1 and libxi6.\n{WITHOUT_A_WINDOW}"
        ))
    })?;
    let own = window.get_window_ref();
    own.set_min_inner_size(Some(LogicalSize::<u32>::from(LEAST_SIZE)));
    if let Some(screen) =
        own.current_monitor().map(|monitor| monitor.size().to_logical::<u32>(own.scale_factor()))
    {
        let room = [screen.width, screen.height.saturating_sub(DESKTOP_BARS)];
        let size = [0, 1].map(|side| room[side].clamp(LEAST_SIZE[side], USUAL_SIZE[side]));
        if size != USUAL_SIZE {
            let _ = own.request_inner_size(LogicalSize::<u32>::from(size));
        }
    }
    without_panic(|| with_graphics(window)).ok_or_else(|| {
        Error::failure(format!("cannot find a graphics driver. Install your card's, or a software one: on Debian, mesa-vulkan-drivers and libvulkan1.\n{WITHOUT_A_WINDOW}"))
    })
}

/// piston and wgpu panic where they could return an error.
fn without_panic<T>(attempt: impl FnOnce() -> Option<T>) -> Option<T> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(AssertUnwindSafe(attempt));
    panic::set_hook(hook);
    result.ok().flatten()
}

/// As `PistonWindow::new`, but it also runs on OpenGL, and takes a surface that does not convert colours.
fn with_graphics(window: WinitWindow) -> Option<(PistonWindow, wgpu::Instance)> {
    let display = Box::new(window.event_loop.as_ref()?.owned_display_handle());
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
    let surface = instance.create_surface(window.get_window()).ok()?;
    let adapter = block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
        compatible_surface: Some(&surface),
        ..Default::default()
    }))
    .ok()?;
    let wanted = wgpu::DeviceDescriptor {
        required_features: wgpu::Features::DEPTH_CLIP_CONTROL,
        required_limits: adapter.limits(),
        ..Default::default()
    };
    let (device, queue) = block_on(adapter.request_device(&wanted)).ok()?;
    let size = window.draw_size();
    let mut surface_config =
        surface.get_default_config(&adapter, (size.width as u32).max(1), (size.height as u32).max(1))?;
    let formats = surface.get_capabilities(&adapter).formats;
    surface_config.format = formats
        .into_iter()
        .find(|format| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm))?;
    surface_config.present_mode = wgpu::PresentMode::AutoVsync;
    surface.configure(&device, &surface_config);
    let (device, queue) = (Arc::new(device), Arc::new(queue));
    let g2d = Wgpu2d::new(Arc::clone(&device), &surface_config);
    let window = PistonWindow {
        window,
        device,
        queue,
        surface,
        surface_config,
        g2d,
        events: Events::new(EventSettings::new()),
    };
    Some((window, instance))
}
