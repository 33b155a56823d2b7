//! What the two platformers share.

pub mod art;
pub mod level_file;
pub mod levels;
