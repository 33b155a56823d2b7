//! Work on another thread, so that the window stays live. Dropping a job abandons its result.

use std::sync::mpsc::{self, Receiver};

pub struct Job<T>(Receiver<T>);

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || sender.send(work()).ok());
        Self(receiver)
    }

    /// The result, once, when it is ready.
    pub fn poll(&self) -> Option<T> {
        self.0.try_recv().ok()
    }
}
