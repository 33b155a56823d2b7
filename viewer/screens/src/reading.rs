//! A replay file or a results folder that is read on another thread.

use std::path::PathBuf;

use plyground::{Registry, Replay, Result};

use crate::browser::Browser;
use crate::player::Player;
use crate::shell::Screen;
use crate::worker::Job;

enum Opened {
    Results(Box<Browser>),
    Replay(Box<Replay>),
}

pub struct Reading(Job<Result<Opened>>);

impl Reading {
    pub fn start(path: PathBuf, registry: Registry) -> Self {
        Self(Job::start(move || {
            Ok(if path.is_dir() {
                Opened::Results(Box::new(Browser::open(&path, None, &registry)?))
            } else {
                Opened::Replay(Box::new(Replay::open_to_watch(&path, &registry)?))
            })
        }))
    }

    /// Its screen, once it is read.
    pub fn poll(&self, registry: &Registry) -> Option<Result<Box<dyn Screen>>> {
        Some(self.0.poll()?.and_then(|opened| match opened {
            Opened::Results(browser) => Ok(browser as Box<dyn Screen>),
            Opened::Replay(replay) => Ok(Box::new(Player::new(*replay, registry)?)),
        }))
    }
}
