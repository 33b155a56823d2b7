//! Rock-paper-scissors.

mod players;
mod roster;
mod tournament;
