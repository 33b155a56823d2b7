//! Games that are values: one Rust type stands for whatever is defined while the program runs.

use std::sync::Arc;

use plyground::episode::{
    ActionSpace, AgentParams, Ending, Environment, EpisodeGame, Moment, Pilot, TurnBased, Turns, conformance,
};
use plyground::scene::{Canvas, palette};
use plyground::search::Settings;
use plyground::{
    Description, Effort, Error, Inputs, Metric, Metrics, Model, Recording, Registry, Result, Rng, Searchable,
    Summary, Sweep, Trial, Turn, Variety,
};
use serde::Serialize;
use serde_json::{Map, Value, json};

/// Seats take from a heap in turn, and whoever takes the last wins.
#[derive(Clone, Serialize)]
struct Heap {
    left: u64,
    turn: usize,
    #[serde(skip)]
    takes: Arc<[u64]>,
    #[serde(skip)]
    seats: usize,
}

impl Model for Heap {
    type Action = u64;

    fn step(&mut self, taken: u64) {
        if !self.is_over() {
            self.left = self.left.saturating_sub(taken);
            self.turn = (self.turn + usize::from(self.left > 0)) % self.seats;
        }
    }

    fn is_over(&self) -> bool {
        self.left == 0
    }
}

impl Searchable for Heap {
    const SIDES: u32 = 8;

    fn seats(&self) -> usize {
        self.seats
    }

    fn turn(&self) -> Turn {
        Turn::Seat(self.turn)
    }

    fn actions(&self) -> impl Iterator<Item = u64> {
        self.takes.iter().copied()
    }

    fn value_for(&self, seat: usize) -> Option<f64> {
        Some(f64::from(self.is_over() && seat == self.turn))
    }
}

impl TurnBased for Heap {
    type Params = Self;

    fn describe() -> Description {
        Description::new("heap", "")
    }

    fn start(first: &Self, _rng: &mut Rng) -> Result<Self> {
        Ok(first.clone())
    }

    fn draw(&self, _players: &[String], canvas: &mut Canvas) {
        canvas.rect(canvas.area().shrink(self.left as f32), 0.0, palette::BLUE);
    }
}

/// The heap's size is the parameter `key`.
fn defined(name: &str, seats: usize, takes: &[u64], key: &'static str) -> EpisodeGame<Turns<Heap>> {
    let takes = Arc::<[u64]>::from(takes);
    let read = move |values: &Map<String, Value>| {
        let left = values[key].as_u64().ok_or_else(|| Error::param(key, "expected a count"))?;
        Ok(Heap { left, turn: 0, takes: Arc::clone(&takes), seats })
    };
    let defaults = Map::from_iter([(key.to_owned(), json!(7))]);
    EpisodeGame::new(Turns::new(Description::new(name, ""), seats, defaults, read))
}

#[test]
fn two_games_of_one_type_each_have_their_own_rules_keys_and_seats() {
    let games = [defined("nim", 2, &[1, 2, 3], "heap"), defined("ones", 3, &[1], "pile")];
    games.iter().try_for_each(|game| conformance::check(game, &[])).unwrap();
    let registry = games.into_iter().fold(Registry::default(), Registry::with);
    let run = |text: &str| Sweep::parse("mine", text)?.run(&registry);
    let wins = |text: &str| {
        let results = run(text).unwrap();
        assert_eq!(results.replay(0, 0).unwrap().metrics().get("win"), Some(1.0));
        Vec::from_iter(
            Summary::of(&results).unwrap().cells().iter().map(|cell| cell.metric("win").unwrap().mean),
        )
    };
    // With best play, a multiple of four is lost.
    let nim = "game = 'nim'\nparams = { a.d = 9, b = { kind = 'lookahead', d = 9 } }\nsweep.heap = [7, 8, 9]";
    assert_eq!(wins(nim), [1.0, 0.0, 1.0]);
    assert_eq!(wins("game = 'ones'\ntrials = 2\nsweep.pile = [1, 2, 3, 4]"), [1.0, 0.0, 0.0, 1.0]);
    for (params, words) in [("pile = 3", "`pile`"), ("c = 'mcts'", "`c`"), ("heap = -1", "expected a count")]
    {
        let error = run(&format!("game = 'nim'\nparams.{params}")).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert_eq!(registry.environment("ones").unwrap().seat_keys(), ["a", "b", "c"]);
}

/// The long way with only what is required: one seat empties a heap of this size.
struct Solitaire(u64);

impl Environment for Solitaire {
    type Params = Map<String, Value>;
    type Setup = u64;
    type Settings = Settings;
    type World = u64;
    type State<'w> = Heap;
    type Detached = Heap;
    type Action = u64;

    fn describe(&self, _agents: &str) -> Description {
        Description::new("solitaire", "").metric(Metric::mean("left", "left", "").objective())
    }

    fn prepare(&self, _params: Self::Params, _inputs: &mut Inputs) -> Result<(u64, Vec<AgentParams>)> {
        Ok((self.0, vec![AgentParams::named("random")]))
    }

    fn settings(_size: &u64, search: Settings) -> Settings {
        search
    }

    fn world(size: &u64, _variety: Variety, _trial: &mut Trial) -> Result<u64> {
        Ok(*size)
    }

    fn start(size: &u64) -> Heap {
        Heap { left: *size, turn: 0, takes: [1, 2].into(), seats: 1 }
    }

    fn detach(heap: &Heap) -> Heap {
        heap.clone()
    }

    fn attach(_size: &u64, heap: &Heap) -> Heap {
        heap.clone()
    }

    fn metrics(heap: &Heap, _ending: Option<Ending>, _efforts: &[Effort]) -> Metrics {
        Metrics::new().with("left", heap.left as f64)
    }

    fn action_space(_size: &u64) -> ActionSpace<u64> {
        ActionSpace::Discrete(vec![1, 2])
    }

    fn observe(heap: &Heap, _seat: usize) -> Value {
        json!({"left": heap.left})
    }

    fn total_reward(heap: &Heap, _seat: usize) -> f64 {
        -(heap.left as f64)
    }

    fn store(size: &u64, pilots: &[Pilot], actions: &[u64]) -> Result<Recording> {
        Recording::new(size, &pilots, &actions)
    }

    fn load(&self, recording: &Recording) -> Result<(u64, Vec<u64>)> {
        Ok((recording.start()?, recording.actions()?))
    }

    fn draw(moment: &Moment<'_, Self>, canvas: &mut Canvas) {
        moment.state().draw(&[], canvas);
    }
}

#[test]
fn an_environment_conforms_with_all_its_defaults() {
    let game = EpisodeGame::new(Solitaire(9)).with_searches();
    conformance::check(&game, &[]).unwrap();
    let setup = Registry::default()
        .with(game)
        .environment("solitaire")
        .unwrap()
        .setup(&Map::new(), &mut Inputs::default());
    let mut features = Vec::new();
    setup.unwrap().start(&mut Trial::new(1, 0)).unwrap().features(0, &mut features);
    assert_eq!(features, [9.0]);
}
