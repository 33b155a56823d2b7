//! An evaluation that is learnt from the squares of a board: an n-tuple network (Lucas, 2008), and its files.

mod checkpoint;
mod network;
mod shape;

pub use checkpoint::{Header, decode, encode};
pub use network::{Cursor, Network, Sight};
pub use shape::{Rules, Shape};
