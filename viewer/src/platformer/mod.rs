//! The platformer. `engine`, `keys` and `snapshot` hold the state and take the input, and draw nothing.

mod camera;
mod engine;
mod futures;
mod keys;
mod live;
mod overlay;
mod recorded;
mod scenery;
mod searcher;
mod snapshot;
mod sprites;
mod stage;

pub use live::Live;
pub use recorded::Recorded;
pub use stage::poster;
