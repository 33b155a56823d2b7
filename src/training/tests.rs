//! Learning in games whose answers are known.

use clap::{Args, FromArgMatches};
use serde_json::{Value, json};

use super::{Choices, Training};
use crate::episode::{EpisodeGame, TurnBased, Turns};
use crate::scene::Canvas;
use crate::{Board, Description, Model, Registry, Result, Rng, Searchable, Summary, Sweep, Symmetry, Turn};

/// Noughts and crosses, which is a draw.
#[derive(Clone, Default, serde::Serialize)]
struct Noughts([u8; 9]);

impl Model for Noughts {
    type Action = usize;

    fn step(&mut self, square: usize) {
        if !self.is_over() {
            self.0[square] = 1 + u8::from(self.minimises());
        }
    }

    fn is_over(&self) -> bool {
        self.value() != 0.0 || !self.0.contains(&0)
    }
}

impl Searchable for Noughts {
    const SIDES: u32 = 2;

    fn minimises(&self) -> bool {
        self.actions().count().is_multiple_of(2)
    }

    fn actions(&self) -> impl Iterator<Item = usize> {
        (0..9).filter(|&square| self.0[square] == 0)
    }

    fn value(&self) -> f64 {
        let lines = [(0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)];
        let has_line =
            |mark| lines.iter().any(|(first, way)| (0..3).all(|step| self.0[first + step * way] == mark));
        f64::from(has_line(1)) - f64::from(has_line(2))
    }

    fn board(&self) -> Option<Board> {
        Some(Board::new(3, 3, 3, &[Symmetry::LeftRight, Symmetry::Diagonal]))
    }

    fn squares(&self, out: &mut [u8]) {
        out.copy_from_slice(&self.0);
    }
}

/// Each of three seats in turn takes 1 for sure, or tosses a coin for 3 or nothing. It is paid at the end.
#[derive(Clone, Default, serde::Serialize)]
struct Wagers {
    /// 1 for the sure thing, and for a toss 2 while it is in the air, 3 if it is lost and 4 if it is won.
    marks: [u8; 3],
}

impl Model for Wagers {
    type Action = u8;

    fn step(&mut self, mark: u8) {
        self.marks.iter_mut().filter(|own| **own == 0).take(1).for_each(|own| *own = mark);
    }

    fn is_over(&self) -> bool {
        ![0, 2].contains(&self.marks[2])
    }
}

impl Searchable for Wagers {
    const SIDES: u32 = 3;

    fn turn(&self) -> Turn {
        let seat = self.marks.iter().position(|&own| own == 0).unwrap_or(0);
        if self.marks.contains(&2) { Turn::Chance } else { Turn::Seat(seat) }
    }

    fn actions(&self) -> impl Iterator<Item = u8> {
        1..=2
    }

    fn outcomes(&self) -> impl Iterator<Item = (u64, f64)> {
        [(3, 0.5), (4, 0.5)].into_iter()
    }

    fn resolve(&mut self, outcome: u64) {
        self.marks = self.marks.map(|own| if own == 2 { outcome as u8 } else { own });
    }

    fn value_for(&self, seat: usize) -> Option<f64> {
        Some(if self.is_over() { [0.0, 1.0, 0.0, 0.0, 3.0][usize::from(self.marks[seat])] } else { 0.0 })
    }

    fn board(&self) -> Option<Board> {
        Some(Board::new(1, 3, 5, &[]))
    }

    fn squares(&self, out: &mut [u8]) {
        out.copy_from_slice(&self.marks);
    }
}

macro_rules! as_game {
    ($($game:ty),*) => {$(
        impl TurnBased for $game {
            type Params = ();

            fn describe() -> Description {
                Description::new("tiny", "")
            }

            fn start(_params: &(), _rng: &mut Rng) -> Result<Self> {
                Ok(Self::default())
            }

            fn draw(&self, _players: &[String], _canvas: &mut Canvas) {}
        }
    )*};
}

as_game!(Noughts, Wagers);

fn usual_choices() -> Choices {
    Choices::from_arg_matches(&Choices::augment_args(clap::Command::new("")).get_matches_from([""])).unwrap()
}

/// Trains, and then gives a `metric` of each cell of the experiment that `grids` makes of the learnt player at d=1.
fn after(games: u64, registry: &Registry, metric: &str, grids: impl Fn(Value) -> Value) -> Vec<f64> {
    let folder = tempfile::tempdir().unwrap();
    let training =
        Training::plan(registry, "tiny", Default::default(), &usual_choices(), 1, folder.path().into());
    training.unwrap().run(Some(games), &()).unwrap();
    let learnt = json!({"kind": "lookahead", "d": 1, "options": {"evaluation": folder.path()}});
    let experiment = json!({"game": "tiny", "trials": 300, "sweep": grids(learnt)});
    let results = Sweep::parse("tiny", &experiment.to_string()).unwrap().run(registry).unwrap();
    Summary::of(&results).unwrap().cells().iter().map(|cell| cell.metric(metric).unwrap().mean).collect()
}

#[test]
fn with_no_search_it_learns_to_draw_with_perfect_play_and_never_to_lose() {
    let (registry, perfect) =
        (Registry::default().with(Noughts::game()), json!({"kind": "lookahead", "d": 9}));
    let grids = |learnt| json!([{"a": [perfect, "random"], "b": [learnt]}]);
    assert!(after(1, &registry, "win", grids).iter().all(|&losses| losses > 0.05));
    assert_eq!(after(5000, &registry, "win", grids), [0.0; 2]);
}

#[test]
fn each_of_three_seats_learns_what_a_toss_is_worth() {
    let registry = Registry::default().with(Wagers::game());
    for seat in ["a", "b", "c"] {
        let grids = |learnt| json!([{seat: [learnt, {"kind": "lookahead", "d": 1}]}]);
        let returns = after(2000, &registry, &format!("return.{seat}"), grids);
        assert!(returns[0] > 1.3 && returns[1] == 1.0, "{seat}: {returns:?}");
    }
}

#[test]
fn a_parameter_of_the_game_may_have_the_name_of_an_agents_setting() {
    let table = |value: Value| value.as_object().cloned().unwrap();
    let game = Turns::<Noughts>::new(Noughts::describe(), 2, table(json!({"k": 3})), |_| Ok(()));
    let registry = Registry::default().with(EpisodeGame::new(game));
    let plan =
        |given| Training::plan(&registry, "tiny", table(given), &usual_choices(), 1, "".into()).map(drop);
    plan(json!({"k": 4})).unwrap();
    assert!(plan(json!({"d": 4})).unwrap_err().to_string().contains("sets an agent"));
}
