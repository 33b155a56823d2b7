//! Sweeps as a library.

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use plyground::games::platformer::{Action, Platformer, PlatformerGame};
use plyground::games::rps::{Gesture, Player, RpsGame};
use plyground::{
    Agent, Description, ErrorKind, Game, Inputs, Metric, Metrics, Plots, Recording, Registry, Report, Result,
    Summary, Sweep, Trial, Watcher, games,
};
use rand::RngExt;
use serde::{Deserialize, Serialize};

const EXPERIMENT: &str = "game = 'coin'\ntrials = 50\nsweep.bias = [0.2, 0.8]";

#[derive(Default, Serialize, Deserialize)]
struct Params {
    bias: f64,
}

/// Counts its trials, and fails any that is not played on a thread called `own`.
#[derive(Clone, Default)]
struct Coin {
    played: Arc<AtomicU64>,
}

impl Game for Coin {
    type Params = Params;
    type Setup = f64;

    fn describe(&self) -> Description {
        Description::new("coin", "Toss heads").metric(Metric::rate("win", "win rate").objective())
    }

    fn prepare(&self, params: Params, _: &mut Inputs) -> Result<f64> {
        Ok(params.bias)
    }

    fn play(&self, &bias: &f64, trial: &mut Trial) -> Result<Metrics> {
        assert_eq!(std::thread::current().name(), Some("own"));
        self.played.fetch_add(1, SeqCst);
        Ok(Metrics::new().with("win", trial.seed().rng().random_bool(bias)))
    }

    fn replay(&self, _: &Recording) -> Result<Metrics> {
        Ok(Metrics::new())
    }
}

/// Cancels once the coin has been tossed `limit` times.
#[derive(Default)]
struct Follower {
    coin: Coin,
    limit: Option<u64>,
    progress: Mutex<Vec<(u64, u64)>>,
    notices: Mutex<Vec<String>>,
}

impl Watcher for Follower {
    fn progress(&self, finished: u64, total: u64) {
        self.progress.lock().unwrap().push((finished, total));
    }

    fn notice(&self, message: &str) {
        self.notices.lock().unwrap().push(message.to_owned());
    }

    fn is_cancelled(&self) -> bool {
        self.limit.is_some_and(|limit| self.coin.played.load(SeqCst) >= limit)
    }
}

impl Follower {
    fn first_and_last_progress(&self) -> [(u64, u64); 2] {
        let progress = self.progress.lock().unwrap();
        assert!(progress.is_sorted(), "{progress:?}");
        [progress[0], progress[progress.len() - 1]]
    }
}

#[test]
fn a_sweep_runs_on_its_own_pool_is_followed_cancelled_and_resumed() {
    let (coin, folder) = (Coin::default(), tempfile::tempdir().unwrap());
    let registry = Registry::default().with(coin.clone());
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(3).thread_name(|_| "own".to_owned()).build().unwrap();
    let [cancelling, patient] =
        [Some(30), None].map(|limit| Follower { coin: coin.clone(), limit, ..Follower::default() });
    let mut sweep = Sweep::parse("coins", EXPERIMENT).unwrap();
    sweep.pool(&pool).out(folder.path());

    assert_eq!(sweep.watcher(&cancelling).run(&registry).unwrap_err().kind(), ErrorKind::Interrupted);
    let saved = coin.played.load(SeqCst);
    // The other threads finish the trials that they have begun.
    assert!((30..33).contains(&saved), "{saved}");
    assert_eq!(cancelling.first_and_last_progress(), [(0, 100), (saved, 100)]);

    let results = sweep.watcher(&patient).run(&registry).unwrap();
    assert_eq!(coin.played.load(SeqCst), 100 + 4, "four are played again, to check the game");
    assert_eq!(patient.first_and_last_progress(), [(0, 100 - saved), (100 - saved, 100 - saved)]);
    assert!(patient.notices.lock().unwrap()[0].contains(&format!("holds {saved} trials")));

    let report = Report::write(&results, Plots::LeftOut).unwrap();
    assert_eq!(report.warnings(), [""; 0]);
    assert_eq!(report.conclusions().standing(report.summary(), 0).unwrap(), "worse");
    let clean =
        Summary::of(&Sweep::parse("coins", EXPERIMENT).unwrap().pool(&pool).run(&registry).unwrap()).unwrap();
    let stored = std::fs::read_to_string(folder.path().join("summary.json")).unwrap();
    assert_eq!(stored.trim_end(), serde_json::to_string_pretty(&clean).unwrap());
}

#[test]
fn without_a_folder_the_results_still_replay_and_leave_nothing_behind() {
    let mut sweep =
        Sweep::parse("mine", r#"{"game": "platformer", "params": {"level": "showcase"}}"#).unwrap();
    let results = sweep.set("d=6,35").unwrap().run(&games::registry()).unwrap();
    assert_eq!(results.replay(1, 0).unwrap().metrics().get("win"), Some(1.0));
    let path = results.path().to_owned();
    drop(results);
    assert!(!path.exists());
}

#[test]
fn a_bad_experiment_is_an_error_with_its_line() {
    let error =
        Sweep::parse("mine", "game = 'rps'\ntrails = 3").unwrap().run(&games::registry()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    assert!(error.to_string().starts_with("mine: line 2: unknown key `trails`"), "{error}");
}

/// Always plays one action.
struct Fixed<A>(A);

impl<'w> Agent<Platformer<'w>> for Fixed<Action> {
    fn act(&mut self, _: &Platformer<'w>) -> Action {
        self.0
    }
}

impl Player for Fixed<Gesture> {
    fn play(&mut self, _opponent: u64) -> Result<Gesture> {
        Ok(self.0)
    }

    fn saw(&mut self, _opponent: u64, _gesture: Gesture) {}
}

#[test]
fn a_folder_refuses_an_agent_or_a_player_whose_code_has_changed() {
    let with = |action, gesture| {
        games::registry()
            .with(PlatformerGame::default().with_agent("steady", move |_| Fixed(action)))
            .with(RpsGame::default().with_player("mine", move |_| Fixed(gesture)))
    };
    let (before, after) = (with(Action::Run, Gesture::Rock), with(Action::RunAndJump, Gesture::Paper));
    for experiment in [
        "game = 'platformer'\nparams = { agent = 'steady', length = 40 }",
        "game = 'rps'\nparams.mix = { mine = 1, scissors = 1 }",
        "game = 'rps-pairing'\nparams = { a = 'mine', b = 'scissors' }",
    ] {
        let (scratch, mut sweep) = (tempfile::tempdir().unwrap(), Sweep::parse("mine", experiment).unwrap());
        sweep.out(scratch.path()).run(&before).unwrap();
        let refusal = sweep.set("trials=40").unwrap().run(&after).err().unwrap();
        assert!(
            refusal.kind() == ErrorKind::Input && refusal.to_string().contains("has changed"),
            "{refusal}"
        );
        sweep.run(&before).unwrap();
    }
}
