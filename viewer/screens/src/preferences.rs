//! What outlasts a screen.

use plyground::games::shuffleboard::{Size, Table};

/// What a person has chosen, which outlasts a game.
#[derive(Debug, Clone)]
pub struct Preferences {
    pub table: Table,
    /// The last computer player that was met.
    pub opponent: String,
    /// That player's, once it has been met.
    pub shakiness: Option<f64>,
    pub colours: [usize; 2],
    pub shows_weighed: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        let mut table = Table::default();
        table.size = Size::Home;
        Self { table, opponent: "knock".to_owned(), shakiness: None, colours: [0, 1], shows_weighed: false }
    }
}
