//! The layer for episodes, on games from outside the library and without their types.

use std::sync::{Arc, Mutex};

use plyground::episode::{ActionSpace, AnyEpisode, AnySetup, Ending, TurnBased, conformance};
use plyground::games::platformer::{Action, Platformer, PlatformerGame};
use plyground::scene::{Canvas, Cut, export, palette};
use plyground::{
    Agent, Description, Error, Game, Inputs, Metrics, Model, Registry, Replay, Result, Rng, Searchable,
    Trial, Variety,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[expect(dead_code, reason = "its `main` is not called here")]
#[path = "../../examples/four_in_a_row.rs"]
mod four_in_a_row;

/// A game for one, with a fault of its parameters' choice.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Walk {
    fault: String,
    steps: Vec<i32>,
}

impl Model for Walk {
    type Action = i32;

    fn step(&mut self, stride: i32) {
        if !self.is_over() || self.fault == "goes on" {
            self.steps.push(stride);
        }
    }

    fn is_over(&self) -> bool {
        self.steps.len() >= 5
    }
}

impl Searchable for Walk {
    fn actions(&self) -> impl Iterator<Item = i32> {
        [0, 1, 2].into_iter()
    }

    fn default_action(&self) -> i32 {
        0
    }

    /// The last stride is worth the first, many times over.
    fn value(&self) -> f64 {
        let bonus = self.steps.get(4).map_or(0, |last| 9 * last * self.steps[0]);
        f64::from(bonus - self.steps.iter().sum::<i32>())
    }

    fn merge_key(&self) -> Option<u128> {
        (self.fault == "key").then_some(0)
    }
}

impl TurnBased for Walk {
    type Params = Self;

    fn describe() -> Description {
        Description::new("walk", "")
    }

    fn start(params: &Self, _rng: &mut Rng) -> Result<Self> {
        Ok(params.clone())
    }

    fn draw(&self, _players: &[String], canvas: &mut Canvas) {
        if self.fault != "blank" {
            canvas.rect(canvas.area().shrink(self.steps.len() as f32), 0.0, palette::BLUE);
        }
    }

    fn features(&self, out: &mut Vec<f32>) {
        out.resize(out.len() + if self.fault == "shape" { self.steps.len() } else { 1 }, 0.0);
    }

    fn metrics(&self) -> Metrics {
        let clock = std::time::UNIX_EPOCH.elapsed().unwrap().subsec_nanos();
        Metrics::new().with("time", if self.fault == "clock" { clock } else { 0 })
    }
}

#[test]
fn the_example_for_two_conforms() {
    conformance::check(&four_in_a_row::Board::game(), &["a.d=3", "b=mcts", "b.budget=100"]).unwrap();
}

#[test]
fn the_conformance_suite_names_each_kind_of_fault() {
    conformance::check(&Walk::game(), &["d=5"]).unwrap();
    for (fault, words) in [
        ("key", "`merge_key`"),
        ("goes on", "a step after the end"),
        ("shape", "number of features"),
        ("clock", "played again"),
        ("blank", "nothing is drawn"),
    ] {
        let error = conformance::check(&Walk::game(), &[&format!("fault={fault}")]).unwrap_err().to_string();
        assert!(error.contains(words), "{fault}: {error}");
    }
}

fn setup(registry: &Registry, game: &str, params: Value) -> Box<dyn AnySetup> {
    registry.environment(game).unwrap().setup(params.as_object().unwrap(), &mut Inputs::default()).unwrap()
}

fn start(game: &str, params: Value) -> Box<dyn AnyEpisode> {
    setup(&plyground::games::registry(), game, params).start(&mut Trial::new(1, 0).recorded()).unwrap()
}

#[test]
fn a_start_and_agents_without_chance_make_one_trial() {
    let registry = Registry::default().with(Walk::game()).with(four_in_a_row::Board::game());
    let variety = |game, params| setup(&registry, game, params).trial_variety();
    assert_eq!(variety("walk", json!({})), Variety::Fixed(1));
    assert_eq!(variety("walk", json!({"agent": "random"})), Variety::Endless);
    assert_eq!(variety("four", json!({"b": "lookahead"})), Variety::Endless);
}

#[test]
fn a_stall_and_a_time_out_are_no_ends() {
    let folder = tempfile::tempdir().unwrap();
    let wall = folder.path().join("wall.txt");
    std::fs::write(&wall, "M--X--F\nXXXXXXX").unwrap();
    for (params, ending) in [
        (json!({"level": wall}), Ending::Stalled),
        (json!({"level": wall, "max_frames": 9}), Ending::TimedOut),
        (json!({"level": "showcase"}), Ending::Over),
    ] {
        let mut episode = start("platformer", params);
        while episode.step(&[json!("run")]).is_ok() {}
        assert_eq!((episode.ending(), episode.to_move()), (Some(ending), 0..0));
    }
}

#[test]
fn an_imagined_shot_is_exact_and_a_duplicate_meets_the_same_noise() {
    let shot = [json!({"x": 0.0, "speed": 2.6, "aim": 0.0, "spin": 0.0})];
    let (noisy, exact) =
        (start("shuffleboard", json!({"noise": 5})), start("shuffleboard", json!({"noise": 0})));
    let [imagined, copy, real, exact] =
        [noisy.imagine(), noisy.duplicate(), noisy, exact].map(|mut episode| {
            episode.step(&shot).unwrap();
            episode.observe(0)["weights"].take()
        });
    assert_eq!((&imagined, &copy), (&exact, &real));
    assert_ne!(imagined, real);
}

#[test]
fn both_hands_of_a_pairing_move_at_once_and_a_refused_step_changes_nothing() {
    let mut episode = start("rps", json!({"throws": 2}));
    assert_eq!(
        episode.action_space(),
        ActionSpace::Discrete(["rock", "paper", "scissors"].map(Value::from).into())
    );
    for (actions, words) in
        [(vec![json!("rock")], "2 actions"), (vec![json!("rock"), json!("papper")], "`paper`")]
    {
        assert!(episode.step(&actions).unwrap_err().to_string().contains(words));
    }
    assert!(episode.step_numbers(&[0.0, 3.0]).unwrap_err().to_string().contains("no action 3"));
    episode.step_numbers(&[0.0, 1.0]).unwrap();
    let seen = json!({"last": {"own": "paper", "other": "rock"}, "wins": 1, "losses": 0, "ties": 0, "throws_left": 1});
    assert_eq!((episode.observe(1), episode.total_reward(0)), (seen, -1.0));
    assert_eq!(episode.recording(&[]).unwrap().actions::<String>().unwrap(), "rp");
}

#[test]
fn the_runner_sees_the_tiles_and_goombas_around_it() {
    let folder = tempfile::tempdir().unwrap();
    let level = folder.path().join("level.txt");
    std::fs::write(&level, "--%-------------------F\n-M--X--g-------g-------\nXXX-XXXXXXXXXXXXXXXXXXX")
        .unwrap();
    let episode = start("platformer", json!({"level": level}));
    let (seen, mut features) = (episode.observe(0), Vec::new());
    assert_eq!((&seen["tiles"]["left"], &seen["tiles"]["top"]), (&json!(-5), &json!(11)));
    let rows = [9, 10, 11].map(|row| &seen["tiles"]["rows"][row].as_str().unwrap()[5..11]);
    assert_eq!(rows, ["--%---", "----X-", "XXX-XX"]);
    assert_eq!((&seen["goombas"][0]["x"], &seen["asleep"]), (&json!(7.125), &json!([[15, 1]])));
    episode.features(0, &mut features);
    assert_eq!((features.len(), &features[125..129]), (149, &[1.0, 0.6125, 0.0, -1.0][..]));
}

struct Witness(Arc<Mutex<Vec<Metrics>>>);

impl Agent<Platformer<'_>> for Witness {
    fn act(&mut self, _state: &Platformer) -> Action {
        Action::Run
    }

    fn episode_ended(&mut self, _state: &Platformer, metrics: &Metrics) -> Result<()> {
        let mut told = self.0.lock().unwrap();
        told.push(metrics.clone());
        if told.len() > 1 { Err(Error::input("the notebook is full")) } else { Ok(()) }
    }
}

#[test]
fn an_agent_is_told_how_its_episode_ended_and_can_still_fail_it() {
    let told = Arc::new(Mutex::new(Vec::new()));
    let notebook = Arc::clone(&told);
    let game = PlatformerGame::default().with_agent("steady", move |_| Witness(Arc::clone(&notebook)));
    let setup = game.prepare(Default::default(), &mut Inputs::default()).unwrap();
    let metrics = game.play(&setup, &mut Trial::new(1, 0)).unwrap();
    assert_eq!(*told.lock().unwrap(), [metrics]);
    let error = game.play(&setup, &mut Trial::new(1, 0)).unwrap_err();
    assert_eq!(error.to_string(), "`steady` failed: the notebook is full");
}

#[test]
fn stored_scenes_show_what_the_game_draws() {
    let (registry, folder) = (plyground::games::registry(), tempfile::tempdir().unwrap());
    for game in ["platformer", "rps", "shuffleboard"] {
        let stored = format!("{}/tests/fixtures/v1/{game}.json", env!("CARGO_MANIFEST_DIR"));
        let path = folder.path().join("run.json");
        Replay::open(stored, &registry).unwrap().with_scenes(&registry).unwrap().save(&path).unwrap();
        let [(own, own_pace), (carried, carried_pace)] = [&registry, &Registry::default()].map(|registry| {
            let mut film = Replay::open_to_watch(&path, registry).unwrap().film(registry).unwrap();
            let mut canvas = Canvas::new([1024.0, 640.0].into());
            film.draw(5.0, None, &mut canvas);
            (plyground::scene::pixels(&canvas, 0.5).unwrap(), (film.steps(), film.pace(4).seconds))
        });
        assert_eq!(own_pace.0, carried_pace.0, "{game}");
        assert!((own_pace.1 - carried_pace.1).abs() < 0.002, "{game}");
        let differs = |(one, other): &(&[u8; 4], [u8; 4])| {
            (0..3).any(|channel| one[channel].abs_diff(other[channel]) > 24)
        };
        assert!(own.iter().zip(carried).filter(differs).count() < own.len() / 200, "{game}");
    }
}

#[test]
fn a_page_of_a_very_long_run_stays_small() {
    let (registry, folder) = (plyground::games::registry(), tempfile::tempdir().unwrap());
    let mut trial = Trial::new(1, 0).recorded();
    let mut episode = setup(&registry, "rps", json!({"throws": 20_000})).start(&mut trial).unwrap();
    while episode.step_numbers(&[0.0, 1.0]).is_ok() {}
    let replay =
        Replay::of_episode(&registry.environment("rps").unwrap().described(), episode.as_ref(), &[], &[])
            .unwrap()
            .with_scenes(&registry)
            .unwrap();
    let (mut film, page) = (replay.film(&Registry::default()).unwrap(), folder.path().join("run.html"));
    export(film.as_mut(), &page, Cut::default()).unwrap();
    assert_eq!(film.steps(), 20_000);
    assert!(page.metadata().unwrap().len() < 1 << 20);
}
