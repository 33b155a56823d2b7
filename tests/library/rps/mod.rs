//! Rock-paper-scissors.

mod players;

mod tournament;
