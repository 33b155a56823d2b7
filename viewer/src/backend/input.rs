//! piston's input as egui's.

use egui::{Event, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, TouchPhase, pos2, vec2};
use piston_window::{Button, ButtonArgs, ButtonState, Input, Key, Motion, MouseButton};

#[derive(Debug, Default)]
pub struct Translator {
    events: Vec<Event>,
    pointer: Pos2,
    modifiers: Modifiers,
}

impl Translator {
    /// Those that are waiting, up to the next press. Widgets see one press a frame, and a slow frame
    /// must lose none.
    pub fn events(&mut self) -> Vec<Event> {
        let is_press = |event: &Event| {
            matches!(event, Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. })
        };
        let count = self.events.iter().position(is_press).map_or(self.events.len(), |press| press + 1);
        self.events.drain(..count).collect()
    }

    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    pub fn take(&mut self, input: Input) {
        let event = self.translate(input);
        self.events.extend(event);
    }

    fn translate(&mut self, input: Input) -> Option<Event> {
        let modifiers = self.modifiers;
        Some(match input {
            Input::Move(Motion::MouseCursor([x, y])) => {
                self.pointer = pos2(x as f32, y as f32);
                Event::PointerMoved(self.pointer)
            }
            Input::Move(Motion::MouseScroll([x, y])) => {
                // piston reports wheels in lines and touch pads in pixels, without saying which.
                let unit = if x.abs().max(y.abs()) <= 3.0 && y.fract() == 0.0 {
                    MouseWheelUnit::Line
                } else {
                    MouseWheelUnit::Point
                };
                Event::MouseWheel {
                    unit,
                    delta: vec2(x as f32, y as f32),
                    phase: TouchPhase::Move,
                    source: MouseWheelSource::Unknown,
                    modifiers,
                }
            }
            Input::Button(ButtonArgs { state, button: Button::Mouse(MouseButton::Left), .. }) => {
                Event::PointerButton {
                    pos: self.pointer,
                    button: PointerButton::Primary,
                    pressed: state == ButtonState::Press,
                    modifiers,
                }
            }
            // `Menu` is piston's name for the Command key.
            Input::Button(ButtonArgs { state, button: Button::Keyboard(Key::LCtrl | Key::Menu), .. }) => {
                self.modifiers = if state == ButtonState::Press {
                    Modifiers::CTRL | Modifiers::COMMAND
                } else {
                    Modifiers::NONE
                };
                Event::ModifiersChanged(self.modifiers)
            }
            Input::Button(ButtonArgs { state, button: Button::Keyboard(key), .. }) => {
                let name = format!("{key:?}");
                let digit = name.strip_prefix('D').filter(|digit| digit.parse::<u8>().is_ok());
                Event::Key {
                    key: egui::Key::from_name(digit.unwrap_or(&name))?,
                    physical_key: None,
                    pressed: state == ButtonState::Press,
                    repeat: false,
                    modifiers,
                }
            }
            Input::Text(text) if !modifiers.command && !text.contains(char::is_control) => Event::Text(text),
            Input::Focus(is_focused) => {
                self.modifiers = Modifiers::NONE;
                Event::WindowFocused(is_focused)
            }
            _ => return None,
        })
    }
}
