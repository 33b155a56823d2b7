//! Work on another thread, so that the window stays live. Dropping a job abandons its result.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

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

/// A thread that answers one question at a time, and may keep state between them.
pub struct Worker<Question, Answer> {
    questions: Sender<Question>,
    answers: Receiver<Answer>,
    is_busy: bool,
}

impl<Question: Send + 'static, Answer: Send + 'static> Worker<Question, Answer> {
    pub fn start(mut answer: impl FnMut(Question) -> Answer + Send + 'static) -> Self {
        let ((questions, incoming), (outgoing, answers)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            incoming.into_iter().try_for_each(|question| outgoing.send(answer(question)).ok())
        });
        Self { questions, answers, is_busy: false }
    }

    /// Asks `question`, unless an earlier one is still open, and waits up to `timeout` for the open one's answer.
    pub fn ask(&mut self, question: impl FnOnce() -> Question, timeout: Duration) -> Option<Answer> {
        if !self.is_busy {
            self.is_busy = self.questions.send(question()).is_ok();
        }
        let answer = self.answers.recv_timeout(timeout).ok()?;
        self.is_busy = false;
        Some(answer)
    }
}
