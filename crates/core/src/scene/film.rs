//! A run that can be drawn at any moment.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::{Canvas, Pos2};

/// A recorded run that can be drawn at any moment. A position is a number of steps, whole or not:
/// 2.5 is halfway through the third step.
pub trait Film: Send {
    /// The game and who played it.
    fn title(&self) -> String;

    /// What a step is called.
    fn unit(&self) -> String;

    /// How many steps there are.
    fn steps(&self) -> usize;

    /// How long the step after this many takes at normal speed.
    fn pace(&self, step: usize) -> Pace;

    /// Draws the run at `position`, from 0 to [`steps`](Self::steps), with any `futures` from its
    /// [searcher](Self::searcher).
    fn draw(&mut self, position: f64, futures: Option<&Futures>, canvas: &mut Canvas);

    /// What finds the futures that were weighed in this run, if they can be found and drawn.
    fn searcher(&self) -> Option<Searcher> {
        None
    }

    /// The stages that one can jump to: the steps before each, and its name.
    fn chapters(&self) -> Vec<(usize, String)> {
        Vec::new()
    }

    /// The position after `seconds` more.
    fn after(&self, mut position: f64, mut seconds: f64) -> f64 {
        while position < self.steps() as f64 {
            let (next, length) = (position.floor() + 1.0, self.pace(position as usize).seconds);
            if seconds < (next - position) * length {
                return position + seconds / length;
            }
            (position, seconds) = (next, seconds - (next - position) * length);
        }
        self.steps() as f64
    }
}

/// Searches again for the decision after so many steps. That can be slow, so it can go to another thread.
pub type Searcher = Box<dyn FnMut(usize) -> Futures + Send>;

/// How long a step is shown.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pace {
    /// The whole time.
    pub seconds: f64,
    /// The first seconds, in which the picture moves. A page needs only one picture for the rest.
    pub moving: f64,
}

impl Pace {
    /// One picture for this long.
    pub fn still(seconds: f64) -> Self {
        Self::moving(0.0, seconds)
    }

    /// The picture moves for `seconds`, and then stays for `rest` more.
    pub fn moving(seconds: f64, rest: f64) -> Self {
        Self { seconds: seconds + rest, moving: seconds }
    }
}

/// The lines that a search weighed for one decision, as paths in the game's own coordinates.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Futures {
    /// The first few hundred branches.
    pub weighed: Vec<Vec<Pos2>>,
    /// Where those ended in a loss.
    pub losses: Vec<Pos2>,
    /// The plan.
    pub chosen: Vec<Pos2>,
    /// Where the plan departs from the default action: the place, the steps before that, and the action's name.
    pub moves: Vec<(Pos2, usize, String)>,
    /// All the steps imagined, drawn or not.
    pub updates: u64,
    /// Whether the search ran out of budget, and so took the best line that it had.
    pub is_cut_short: bool,
    /// Another thread may set this while the search runs, to ask it to stop.
    pub cancelled: Arc<AtomicBool>,
}
