//! What outlasts a screen.

use plyground::games::shuffleboard::{Size, Table};

/// What a person has chosen, which outlasts a game.
#[derive(Debug, Clone)]
pub struct Preferences {
    pub table: Table,
    /// The last computer player that was met.
    pub opponent: String,
    pub shakiness: f64,
    pub colours: [usize; 2],
    pub shows_weighed: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        let mut table = Table::default();
        table.size = Size::Home;
        Self { table, opponent: "knock".to_owned(), shakiness: 1.0, colours: [0, 1], shows_weighed: false }
    }
}
