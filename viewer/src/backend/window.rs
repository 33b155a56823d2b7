//! The piston window, and the loop that draws only when something has changed.

use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::executor::block_on;
use piston_window::wgpu::{self, TextureFormat};
use piston_window::wgpu_graphics::Wgpu2d;
use piston_window::{
    Event, EventSettings, Events, FileDrag, Input, Loop, PistonWindow, RenderArgs, ResizeArgs, Window,
    WindowSettings,
};
use plyground::{Error, Result};
use winit_window::WinitWindow;

use super::gpu::Textures;
use super::input::Translator;
use crate::App;

const LEAST_SIZE: [u32; 2] = [1024, 700];
const FRAME: Duration = Duration::from_micros(16_000);

/// How often a still window looks for input. piston's own waiting spins.
const POLL: Duration = Duration::from_millis(20);

/// piston does not say when a covered window shows again, so a still one is redrawn this often.
const REFRESH: Duration = Duration::from_secs(10);

const WITHOUT_A_WINDOW: &str =
    "A replay can be saved as a picture without one: plyground-viewer FILE --export OUT.png";

pub fn run(mut app: App, is_reporting: bool) -> Result<()> {
    let mut window = open()?;
    let (mut textures, mut translator) = (Textures::new(&window), Translator::default());
    let (started, mut due, mut reported) = (Instant::now(), Instant::now(), String::new());
    while !window.should_close() && !app.has_exited() {
        let mut has_input = translator.has_events();
        while let Some(Event::Input(input, _)) = window.poll_event() {
            has_input = true;
            match input {
                Input::FileDrag(FileDrag::Drop(path)) => app.open(&path),
                other => translator.take(other),
            }
        }
        let (now, size) = (Instant::now(), window.draw_size());
        let size = [size.width as u32, size.height as u32];
        if size.contains(&0) || (!has_input && now < due) {
            std::thread::sleep(POLL.min(due.saturating_duration_since(now)).max(Duration::from_millis(1)));
            continue;
        }
        let scale = window.window.get_window_ref().scale_factor() as f32;
        let frame = app.frame(
            translator.events(),
            (now - started).as_secs_f64(),
            egui::vec2(size[0] as f32, size[1] as f32) / scale,
            scale,
        );
        textures.update(&frame);
        let is_drawn = draw(&mut window, size, |graphics| textures.paint(&frame, size, graphics));
        due = now + if is_drawn { frame.lasts.clamp(FRAME, REFRESH) } else { 6 * FRAME };
        if is_reporting {
            let state = app.state().to_string();
            if state != reported {
                writeln!(std::io::stdout(), "{state}").ok();
                reported = state;
            }
        }
        std::thread::sleep((now + FRAME).saturating_duration_since(Instant::now()));
    }
    Ok(())
}

/// Returns whether the surface took the picture. If not, it is set up afresh for the next.
fn draw(
    window: &mut PistonWindow,
    size: [u32; 2],
    paint: impl FnOnce(&mut piston_window::wgpu_graphics::WgpuGraphics),
) -> bool {
    let window_size = size.map(f64::from);
    let resize = Event::Input(Input::Resize(ResizeArgs { window_size, draw_size: size }), None);
    if [window.surface_config.width, window.surface_config.height] != size {
        window.event(&resize);
    }
    let render = Event::Loop(Loop::Render(RenderArgs { ext_dt: 0.0, window_size, draw_size: size }));
    let is_drawn = window.draw_2d(&render, |_, graphics, _| paint(graphics)).is_some();
    window.swap_buffers();
    if !is_drawn {
        window.event(&resize);
    }
    is_drawn
}

/// piston and wgpu panic where they could return an error.
fn without_panic<T>(attempt: impl FnOnce() -> Option<T>) -> Option<T> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(AssertUnwindSafe(attempt));
    panic::set_hook(hook);
    result.ok().flatten()
}

fn open() -> Result<PistonWindow> {
    let window = without_panic(|| {
        Some(WinitWindow::new(&WindowSettings::new("Plyground", [1120, 740])))
            .filter(|window| window.window.is_some())
    });
    let window = window.ok_or_else(|| {
        Error::failure(format!(
            "cannot open a window. Run this on a desktop, or set DISPLAY or WAYLAND_DISPLAY; on Debian it needs libxkbcommon-x11-0, libxcursor1 and libxi6.\n{WITHOUT_A_WINDOW}"
        ))
    })?;
    window.get_window_ref().set_min_inner_size(Some(winit::dpi::LogicalSize::<u32>::from(LEAST_SIZE)));
    without_panic(|| with_graphics(window)).ok_or_else(|| {
        Error::failure(format!("cannot find a graphics driver. Install your card's, or a software one: on Debian, mesa-vulkan-drivers and libvulkan1.\n{WITHOUT_A_WINDOW}"))
    })
}

/// As `PistonWindow::new`, but it also runs on OpenGL, and takes a surface that does not convert colours.
fn with_graphics(window: WinitWindow) -> Option<PistonWindow> {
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
    Some(PistonWindow {
        window,
        device,
        queue,
        surface,
        surface_config,
        g2d,
        events: Events::new(EventSettings::new()),
    })
}
