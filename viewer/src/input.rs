//! The window's events as egui's. They are taken from winit itself, since piston loses the unit of
//! a scroll, the physical key, and several keys altogether.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, Event, PointerButton, ViewportId};
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Window, WindowId};
use winit_window::UserEvent;

pub struct Input {
    window: Arc<Window>,
    translator: egui_winit::State,
    events: Vec<Event>,
    pub dropped: Vec<PathBuf>,
    /// The window has been uncovered or resized.
    pub needs_redraw: bool,
    pub is_closed: bool,
}

impl Input {
    pub fn new(window: Arc<Window>) -> Self {
        let translator =
            egui_winit::State::new(Context::default(), ViewportId::ROOT, &window, None, None, None);
        Self {
            window,
            translator,
            events: Vec::new(),
            dropped: Vec::new(),
            needs_redraw: true,
            is_closed: false,
        }
    }

    /// Those that are waiting, up to the next press. Widgets see one press a frame, and a slow frame
    /// must lose none.
    pub fn events(&mut self) -> Vec<Event> {
        let is_press = |event: &Event| {
            matches!(event, Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. })
        };
        let count = self.events.iter().position(is_press).map_or(self.events.len(), |press| press + 1);
        self.events.drain(..count).collect()
    }

    pub fn has_news(&self) -> bool {
        self.needs_redraw || !self.events.is_empty() || !self.dropped.is_empty()
    }
}

impl ApplicationHandler<UserEvent> for Input {
    fn new_events(&mut self, event_loop: &ActiveEventLoop, _cause: StartCause) {
        event_loop.set_control_flow(ControlFlow::Wait);
    }

    fn resumed(&mut self, _event_loop: &ActiveEventLoop) {}

    fn window_event(&mut self, _event_loop: &ActiveEventLoop, _id: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.is_closed = true,
            WindowEvent::DroppedFile(path) => self.dropped.push(path),
            WindowEvent::RedrawRequested | WindowEvent::Resized(_) => self.needs_redraw = true,
            // A game reads a held key as one press.
            WindowEvent::KeyboardInput { event, .. } if event.repeat => {}
            event => {
                let _ = self.translator.on_window_event(&self.window, &event);
                let is_other_button = |event: &Event| matches!(event, Event::PointerButton { button, .. } if *button != PointerButton::Primary);
                let translated = self.translator.egui_input_mut().events.drain(..);
                self.events.extend(translated.filter(|event| !is_other_button(event)));
            }
        }
    }
}
