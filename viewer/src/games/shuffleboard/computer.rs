//! A computer player that thinks on another thread.

use plyground::episode::AgentParams;
use plyground::games::shuffleboard::{Params, Setup, Shot, Shuffleboard, ShuffleboardGame, Team};
use plyground::{Error, Game, Inputs, Observer, Result, Seed};

use crate::worker::Job;

/// The built-in players from the weakest up: each one's kind, its level, and a line about it.
const LEVELS: [[&str; 3]; 7] = [
    ["random", "Beginner", "shoots without aiming"],
    ["draw", "Novice", "goes for the far end, and ignores your weights"],
    ["knock", "Casual", "knocks your best weight off whenever it leads"],
    ["lookahead", "Club player", "tries the usual shots, and your answers to them"],
    ["kr-uct", "Strong", "plays out the round, and allows for its own errors"],
    ["expert", "Expert", "tries thousands of shots, and has learnt what wins"],
    ["master", "Master", "refines its shots further, and plays to the score"],
];

/// Whose shot a hint shows.
pub const ADVISER: &str = "expert";

/// The scales of the error in its shots. Matches between computers are played at 1.
pub const SHAKINESS: [(&str, f64); 4] =
    [("Perfect", 0.0), ("Steady", 1.0), ("Shaky", 4.0), ("Very shaky", 12.0)];

/// The level of a kind of player, and a line about it.
pub fn level_of(kind: &str) -> [&str; 2] {
    let known = LEVELS.iter().find(|[own, ..]| *own == kind);
    known.map_or([kind, "a player that was added to this program"], |&[_, level, about]| [level, about])
}

/// The kind of player that `name` stands for, which may be its level in any case.
pub fn kind_of<'n>(name: &'n str, players: &ShuffleboardGame) -> Result<&'n str> {
    if players.agents().any(|kind| kind == name) {
        return Ok(name);
    }
    let known = LEVELS.iter().find(|[_, level, _]| level.eq_ignore_ascii_case(name));
    known.map(|[kind, ..]| *kind).ok_or_else(|| {
        let names = Vec::from_iter(players.agents().map(|kind| format!("`{kind}` ({})", level_of(kind)[0])));
        Error::input(format!("there is no opponent `{name}`; choose one of {}", names.join(", ")))
    })
}

#[derive(Clone)]
pub struct Computer {
    pub player: AgentParams,
    setup: Setup,
}

pub struct ComputerShot {
    pub intended: Shot,
    /// As it comes out, with its error.
    pub executed: Shot,
    /// With the value that it expects of each.
    pub weighed: Vec<(Shot, f64)>,
}

struct WeighedShots(Vec<(Shot, f64)>);

impl Observer<Shuffleboard> for WeighedShots {
    fn weighed(&mut self, shot: Shot, value: f64) {
        self.0.push((shot, value));
    }
}

impl Computer {
    pub fn new(players: &ShuffleboardGame, player: AgentParams, shakiness: f64) -> Result<Self> {
        let mut params = Params::default();
        (params.b, params.noise) = (player.clone(), shakiness);
        Ok(Self { player, setup: players.prepare(params, &mut Inputs::default())? })
    }

    pub fn think(&self, game: &Shuffleboard, seed: Seed) -> Job<ComputerShot> {
        let (setup, game) = (self.setup.clone(), game.clone());
        Job::start(move || {
            let mut weighed = WeighedShots(Vec::new());
            let intended = setup.agent(Team::B, seed.named("player")).act_observed(&game, &mut weighed);
            let executed = setup.noise().apply(intended, &mut seed.named("noise").rng());
            ComputerShot { intended, executed, weighed: weighed.0 }
        })
    }
}
