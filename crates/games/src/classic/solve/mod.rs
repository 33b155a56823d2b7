//! Finding a way through a level, or showing that there is none.

mod agent;
mod distances;
mod proof;
mod search;

pub(super) use agent::RouteFinder;
pub(super) use distances::Distances;
pub(super) use proof::why_impossible;
pub(super) use search::find_route;
