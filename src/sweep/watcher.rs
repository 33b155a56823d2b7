//! Following a sweep from outside.

/// Follows a [`Sweep`](crate::Sweep), and can cancel it. Any of its threads may call it. `()` does nothing.
pub trait Watcher: Sync {
    /// `finished` of the `total` trials of this run have ended. It is called at the start, at the end,
    /// and ten times a second between.
    fn progress(&self, _finished: u64, _total: u64) {}

    /// Something that the user should know, such as that trials only repeat each other.
    fn notice(&self, _message: &str) {}

    /// A duel's evidence so far: how far it is from `not better` at 0 to `better` at 1, and in words. It is `None`
    /// once play has stopped.
    fn evidence(&self, _so_far: Option<(f64, &str)>) {}

    /// Whether to start no more trials. It is asked before each one, so it must be quick.
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl Watcher for () {}
