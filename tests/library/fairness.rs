//! Games as their authors would first write them play fair or are refused, and seats, passes and chance work on every path.

use std::sync::{Arc, Mutex};

use plyground::episode::{TurnBased, conformance};
use plyground::games::pig::{Choice, Pig};
use plyground::scene::{Canvas, palette};
use plyground::search::{Horizon, Kind, Lookahead, Reference, Settings};
use plyground::{
    Agent, Description, Dynamics, DynamicsOptions, Error, Inputs, Metrics, Model, Observer, Plots, Registry,
    Result, Rng, Searchable, Seed, Sweep, Trial, Turn,
};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::small_games::means;

/// Guess whether each card is odd. `way` says where the cards come from, and what the author has done about that.
#[derive(Clone, Serialize)]
struct Guess {
    way: String,
    shown: Vec<u8>,
    score: u8,
    #[serde(skip)]
    deck: Vec<u8>,
    #[serde(skip)]
    stream: Option<Rng>,
    /// Worked out once from the first card to come, for the evaluation.
    #[serde(skip)]
    outlook: f64,
    seed: u64,
    pending: Option<u8>,
}

#[derive(Default, Serialize, Deserialize)]
struct Way {
    way: String,
}

impl Guess {
    fn show(&mut self, guess: u8, card: u8) {
        self.score += u8::from(guess == card % 2);
        self.shown.push(card);
    }
}

impl Model for Guess {
    type Action = u8;

    fn step(&mut self, guess: u8) {
        let card = match (self.way.as_str(), &mut self.stream) {
            _ if self.shown.len() >= 14 => return,
            ("chance", _) => return self.pending = Some(guess),
            (_, Some(stream)) => stream.random_range(0..52),
            ("seed", _) => {
                self.seed = Seed::new(self.seed).rng().random();
                (self.seed % 52) as u8
            }
            _ => self.deck.pop().unwrap(),
        };
        self.show(guess, card);
    }

    fn is_over(&self) -> bool {
        self.shown.len() >= 14
    }
}

impl Searchable for Guess {
    fn turn(&self) -> Turn {
        self.pending.map_or(Turn::Seat(0), |_| Turn::Chance)
    }

    fn actions(&self) -> impl Iterator<Item = u8> {
        0..2
    }

    fn value(&self) -> f64 {
        f64::from(self.score) + if self.shown.len() == 6 { self.outlook } else { 0.0 }
    }

    fn resolve(&mut self, outcome: u64) {
        let guess = self.pending.take().unwrap();
        self.show(guess, Seed::new(outcome).rng().random_range(0..52));
    }

    fn resample(&self, _seat: usize, rng: &mut Rng) -> Option<Self> {
        let mut other = self.clone();
        match self.way.as_str() {
            "resampled" | "stale evaluation" => other.deck.shuffle(rng),
            "copied" => {}
            "all but the top" => other.deck.split_last_mut().unwrap().1.shuffle(rng),
            "half the time" if rng.random() => {}
            "half the time" | "stream and cards" => other.deck.shuffle(rng),
            "forgetful" => other.shown.clear(),
            _ => return None,
        }
        Some(other)
    }
}

impl TurnBased for Guess {
    type Params = Way;

    fn describe() -> Description {
        Description::new("guess", "")
    }

    /// Six cards are face up, so no two starts look alike by luck.
    fn start(Way { way }: &Way, rng: &mut Rng) -> Result<Self> {
        let mut deck = Vec::from_iter(0..52);
        deck.shuffle(rng);
        let (shown, stream) = (deck.split_off(46), way.starts_with("stream").then(|| Rng::from_rng(rng)));
        let seed = if way == "seed" { rng.random() } else { 0 };
        let outlook = if way == "stale evaluation" { f64::from(deck[45] % 2) } else { 0.0 };
        Ok(Self { way: way.clone(), shown, score: 0, deck, stream, outlook, seed, pending: None })
    }

    fn draw(&self, _players: &[String], canvas: &mut Canvas) {
        canvas.rect(canvas.area(), 0.0, palette::BLUE);
    }
}

#[test]
fn a_game_that_would_let_a_search_foresee_is_refused_with_the_remedy() {
    let registry = Registry::default().with(Guess::game());
    for (way, remedy) in [
        ("stream", "Make each draw a chance step"),
        ("seed", "Implement `resample`"),
        ("deck", "Implement `resample`"),
        ("copied", "it must draw all of that anew"),
        ("all but the top", "it must draw all of that anew"),
        ("half the time", "it must draw all of that anew"),
        ("stream and cards", "it must draw all of that anew"),
        ("stale evaluation", "it must draw all of that anew"),
        ("forgetful", "must leave the seat's observation"),
    ] {
        let sweep = Sweep::parse("test", &format!("game = 'guess'\nparams.way = '{way}'")).unwrap();
        for error in [sweep.check(&registry), conformance::check(&Guess::game(), &[&format!("way='{way}'")])]
        {
            assert!(
                error.as_ref().is_err_and(|error| error.to_string().contains(remedy)),
                "{way}: {error:?}"
            );
        }
    }
}

#[test]
fn with_either_remedy_a_search_guesses_half_the_cards_and_a_clairvoyant_all() {
    let registry = Registry::default().with(Guess::game());
    let experiment = |clairvoyant: bool| {
        let sweep = "sweep = { way = ['resampled', 'chance'], agent = ['reference', 'lookahead', 'steady', 'parallel', 'mcts'] }";
        format!(
            "game = 'guess'\ntrials = 40\nparams.budget = 600\nparams.options = {{ clairvoyant = {clairvoyant}, samples = 3 }}\n{sweep}"
        )
    };
    assert!(
        means(&registry, &experiment(false), "value").iter().all(|found| (3.0..5.2).contains(&found.mean))
    );
    assert!(means(&registry, &experiment(true), "value").iter().all(|found| found.mean > 7.9));
    let astar = Sweep::parse("test", "game = 'guess'\nparams = { way = 'chance', agent = 'astar' }").unwrap();
    assert!(astar.check(&registry).unwrap_err().to_string().contains("`astar` cannot plan"));
}

#[test]
fn a_state_with_text_in_it_needs_features_of_its_own() {
    let error = conformance::check(&Guess::game(), &["way=chance"]).unwrap_err().to_string();
    assert!(error.contains("text or enums needs `features`"), "{error}");
}

/// After `a` plays 1, `b` has no move, and `a` then takes the prize. Otherwise `a` loses at once, which is better than how the
/// game stands before the pass.
#[derive(Clone, Default)]
struct Blocked(Vec<u8>);

impl Model for Blocked {
    type Action = u8;

    fn step(&mut self, action: u8) {
        self.0.push(action);
    }

    fn is_over(&self) -> bool {
        self.0 == [0] || self.0.len() == 3
    }
}

impl Searchable for Blocked {
    const SIDES: u32 = 2;

    fn minimises(&self) -> bool {
        self.0.len() == 1
    }

    fn actions(&self) -> impl Iterator<Item = u8> {
        0..if self.minimises() { 0 } else { 2 }
    }

    fn default_action(&self) -> u8 {
        if self.minimises() { 9 } else { 0 }
    }

    fn value(&self) -> f64 {
        f64::from(5 * i8::from(self.0 == [1, 9, 1]) - i8::from(self.0 == [0]) - 2 * i8::from(self.0 == [1]))
    }
}

#[test]
fn every_search_passes_for_a_side_that_has_no_move() {
    let (start, horizon) = (Blocked::default(), Horizon::new(3, 1).unwrap());
    for decision in [Reference::new(horizon).decide(&start), Lookahead::new(horizon, 100).decide(&start)] {
        assert_eq!((decision.action, decision.value), (1, 5.0));
    }
    for kind in [Kind::Reference, Kind::Lookahead, Kind::Steady, Kind::Parallel, Kind::Mcts] {
        let mut agent = kind.build(Settings::new(3, 1, 2000).unwrap(), Seed::new(1));
        assert_eq!([agent.act(&start), agent.act(&Blocked(vec![1]))], [1, 9], "{kind}");
    }
}

/// It writes down all that it is told, and fails at its first decision if it `quits`.
struct Diarist {
    diary: Arc<Mutex<Vec<String>>>,
    quits: bool,
}

impl Agent<Pig> for Diarist {
    fn act(&mut self, state: &Pig) -> Choice {
        state.default_action()
    }

    fn try_act(&mut self, state: &Pig, _: Option<&mut dyn Observer<Pig>>) -> Result<Choice> {
        if self.quits { Err(Error::input("it quits")) } else { Ok(self.act(state)) }
    }

    fn action_played(&mut self, action: Choice) {
        self.diary.lock().unwrap().push(format!("{action:?}"));
    }

    fn chance_drawn(&mut self, outcome: u64) {
        self.diary.lock().unwrap().push(outcome.to_string());
    }

    fn episode_ended(&mut self, _: &Pig, metrics: &Metrics) -> Result<()> {
        self.diary.lock().unwrap().push(format!("{:?}", metrics.get("payoff")));
        Ok(())
    }
}

fn with_diarists() -> (Registry, Arc<Mutex<Vec<String>>>) {
    let diary = Arc::new(Mutex::new(Vec::new()));
    let game =
        [("diarist", false), ("quitter", true)].into_iter().fold(Pig::game(), |game, (name, quits)| {
            let diary = Arc::clone(&diary);
            game.with_agent(name, move |_| Diarist { diary: Arc::clone(&diary), quits })
        });
    (Registry::default().with(game), diary)
}

#[test]
fn an_agent_is_told_the_same_in_a_trial_and_step_by_step() {
    let (registry, diary) = with_diarists();
    let take = || std::mem::take(&mut *diary.lock().unwrap());
    means(&registry, "game = 'pig'\ntrials = 1\nparams = { a = 'diarist', target = 20 }", "win");
    let in_trial = take();
    assert!(in_trial.len() > 10 && in_trial.last().unwrap().starts_with("Some"), "{in_trial:?}");

    let params = json!({"a": "diarist", "target": 20});
    let setup =
        registry.environment("pig").unwrap().setup(params.as_object().unwrap(), &mut Inputs::default());
    let (setup, mut trial) = (setup.unwrap(), Trial::new(1, 0).recorded());
    let (mut episode, mut agents) = (setup.start(&mut trial).unwrap(), setup.agents(&trial));
    while let Some(seat) = episode.to_move().next() {
        let action = agents[seat].act(episode.as_ref(), None).unwrap();
        episode.step(&[action]).unwrap();
        agents[0].follow(episode.as_ref()).unwrap();
    }
    assert_eq!(take(), in_trial);
}

#[test]
fn each_of_three_seats_has_its_own_result_and_a_forfeit_comes_last() {
    let (registry, _) = with_diarists();
    let experiment = "game = 'pig'\ntrials = 30\non_bot_error = 'forfeit'\nparams = { players = 3, a = 'random' }\nsweep.c = ['lookahead', 'quitter']";
    let of = |metric| Vec::from_iter(means(&registry, experiment, metric).iter().map(|found| found.mean));
    let [first, second, third] = ["return.a", "return.b", "return.c"].map(of);
    assert!(third[0] > 0.8 && first[0].max(second[0]) < -0.3, "{first:?} {second:?} {third:?}");
    // Random moves stand in for it, so each of the other two still wins about a third of the games.
    assert!(
        third[1] == -1.0 && (0.1..0.6).contains(&of("win")[1]) && second[1] > -0.4,
        "{first:?} {second:?}"
    );
}

/// The prisoner's dilemma, in turns. An action says whether to defect.
#[derive(Clone, Serialize)]
struct Dilemma(Vec<bool>);

impl Model for Dilemma {
    type Action = bool;

    fn step(&mut self, defects: bool) {
        self.0.push(defects);
    }

    fn is_over(&self) -> bool {
        self.0.len() == 2
    }
}

impl Searchable for Dilemma {
    const SIDES: u32 = 2;

    fn turn(&self) -> Turn {
        Turn::Seat(self.0.len() % 2)
    }

    fn actions(&self) -> impl Iterator<Item = bool> {
        [false, true].into_iter()
    }

    fn value_for(&self, seat: usize) -> Option<f64> {
        let defects = |seat| usize::from(self.0.get(seat) == Some(&true));
        Some([[3.0, 0.0], [5.0, 1.0]][defects(seat)][defects(1 - seat)])
    }
}

impl TurnBased for Dilemma {
    type Params = ();

    fn describe() -> Description {
        Description::new("dilemma", "")
    }

    fn start((): &(), _rng: &mut Rng) -> Result<Self> {
        Ok(Self(Vec::new()))
    }

    fn draw(&self, _players: &[String], _canvas: &mut Canvas) {}
}

struct Kindly;

impl Agent<Dilemma> for Kindly {
    fn act(&mut self, _state: &Dilemma) -> bool {
        false
    }
}

#[test]
fn returns_that_do_not_sum_to_zero_reach_the_dynamics_as_they_are() {
    let (registry, folder) = (
        Registry::default().with(Dilemma::game().with_agent("kindly", |_| Kindly)),
        tempfile::tempdir().unwrap(),
    );
    let experiment = "game = 'dilemma'\nsweep = { a = ['kindly', 'lookahead'], b = ['kindly', 'lookahead'] }";
    drop(Sweep::parse("test", experiment).unwrap().out(folder.path()).run(&registry).unwrap());
    let mut options = DynamicsOptions::default();
    options.generations = 10;
    let found = Dynamics::open(folder.path(), &registry, &options, Plots::LeftOut).unwrap().to_json();
    assert_eq!(found["payoff"], json!([[3.0, 0.0], [5.0, 1.0]]), "{found}");
}
