//! What the two platformers share.

pub mod art;
pub mod episodes;
pub mod level_file;
pub mod levels;
