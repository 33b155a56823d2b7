//! The window's loop, which draws only when something has changed.

use std::io::Write;
use std::time::{Duration, Instant};

use piston_window::{Event, FileDrag, Input, Loop, PistonWindow, RenderArgs, ResizeArgs, Window};
use plyground::Result;

use super::gpu::Textures;
use super::input::Translator;
use super::opening;
use crate::app::App;

const FRAME: Duration = Duration::from_micros(16_000);

/// How often a still window looks for input. piston's own waiting spins.
const POLL: Duration = Duration::from_millis(20);

/// piston does not say when a covered window shows again, so a still one is redrawn this often.
const REFRESH: Duration = Duration::from_secs(10);

pub fn run(mut app: App, is_reporting: bool) -> Result<()> {
    let mut window = opening::window()?;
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
