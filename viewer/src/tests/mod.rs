//! Tests of whole screens, with no window.

mod monkey;
mod own_game;
mod screens;
