//! The window's loop, which draws only when something has changed.

use std::io::Write;
use std::time::{Duration, Instant};

use piston_window::wgpu::{CurrentSurfaceTexture, Instance, TextureViewDescriptor};
use piston_window::{Event, PistonWindow, RenderArgs, ResizeArgs, Window};
use plyground::Result;
use plyground_screens::App;
use winit::platform::pump_events::EventLoopExtPumpEvents;

use super::gpu::Textures;
use super::input::Input;
use super::opening;

const FRAME: Duration = Duration::from_micros(16_000);

/// A still window is redrawn this often, in case the system has not said that it needs to be.
const REFRESH: Duration = Duration::from_secs(10);

pub fn run(mut app: App, is_reporting: bool) -> Result<()> {
    let (mut window, instance) = opening::window()?;
    let (mut textures, mut input) = (Textures::new(&window), Input::new(window.window.get_window()));
    let (started, mut due, mut reported) = (Instant::now(), Instant::now(), String::new());
    while !input.is_closed && !app.has_exited() {
        let patience =
            if input.has_news() { Duration::ZERO } else { due.saturating_duration_since(Instant::now()) };
        if let Some(event_loop) = &mut window.window.event_loop {
            event_loop.pump_app_events(Some(patience), &mut input);
        }
        let (now, size) = (Instant::now(), window.draw_size());
        let size = [size.width as u32, size.height as u32];
        if size.contains(&0) || (!input.has_news() && now < due) {
            std::thread::sleep(FRAME);
            continue;
        }
        for path in input.dropped.drain(..) {
            app.open(&path);
        }
        input.needs_redraw = false;
        let scale = window.window.get_window_ref().scale_factor() as f32;
        let frame = app.frame(
            input.events(),
            (now - started).as_secs_f64(),
            egui::vec2(size[0] as f32, size[1] as f32) / scale,
            scale,
        );
        textures.update(&frame);
        let is_drawn = draw(&mut window, &instance, size, |graphics| textures.paint(&frame, size, graphics));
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

/// Returns whether the surface took the picture. piston's own `draw_2d` would not say why it did not.
fn draw(
    window: &mut PistonWindow,
    instance: &Instance,
    size: [u32; 2],
    paint: impl FnOnce(&mut piston_window::wgpu_graphics::WgpuGraphics),
) -> bool {
    let window_size = size.map(f64::from);
    let resize =
        Event::Input(piston_window::Input::Resize(ResizeArgs { window_size, draw_size: size }), None);
    if [window.surface_config.width, window.surface_config.height] != size {
        window.event(&resize);
    }
    let target = match window.surface.get_current_texture() {
        CurrentSurfaceTexture::Success(target) | CurrentSurfaceTexture::Suboptimal(target) => target,
        CurrentSurfaceTexture::Occluded | CurrentSurfaceTexture::Timeout => return false,
        trouble => {
            if matches!(trouble, CurrentSurfaceTexture::Lost)
                && let Ok(surface) = instance.create_surface(window.window.get_window())
            {
                window.surface = surface;
            }
            window.event(&resize);
            return false;
        }
    };
    let (view, viewport) = (
        target.texture.create_view(&TextureViewDescriptor::default()),
        RenderArgs { ext_dt: 0.0, window_size, draw_size: size }.viewport(),
    );
    let ((), commands) =
        window.g2d.draw(&window.surface_config, &view, viewport, |_, graphics| paint(graphics));
    window.queue.submit([commands]);
    target.present();
    window.swap_buffers();
    true
}
