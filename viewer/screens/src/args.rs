//! The command line: which screen to open, or what to export.

use std::path::PathBuf;

use clap::{Parser, Subcommand};
use plyground::games::shuffleboard::Size;
use plyground::scene::{self, Cut};
use plyground::{Error, Registry, Replay, Result, Results};

use crate::app::App;
use crate::browser::Browser;
use crate::games::live::{Live, LiveParams};
use crate::games::shuffleboard::Play;
use crate::games::turns::{Terms, Turns, typed};
use crate::games::{classic, platformer, rps, turn_based};
use crate::player::{Player, Selection};
use crate::shell::{Screen, Shell};
use crate::start;

/// Play any game, and watch any run
#[derive(Debug, Parser)]
#[command(name = "plyground-viewer", version, max_term_width = 100)]
#[command(mut_arg("at", |arg| arg.requires("path")), mut_arg("futures", |arg| arg.requires("path")))]
#[command(mut_arg("until", |arg| arg.requires("export")), mut_arg("scale", |arg| arg.requires("export")))]
#[command(
    after_help = "Examples:\n  plyground-viewer\n  plyground-viewer connect-four --opponent mcts\n  plyground-viewer results/depth\n  plyground-viewer run.json --export run.gif"
)]
pub struct Args {
    #[command(subcommand)]
    game: Option<Game>,

    /// A replay file, a results folder, or the name of a turn-based game to play
    #[arg(value_name = "FILE|DIR|GAME")]
    path: Option<PathBuf>,

    /// Of such a game: an agent with any settings, as in lookahead,d=4; a checkpoint or a training folder; or `person`
    #[arg(long, value_name = "PLAYER", requires = "path")]
    opponent: Option<String>,

    /// Of such a game: where you sit, from 1
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=8))]
    seat: u8,

    /// Of such a game: set a parameter
    #[arg(long, value_name = "KEY=VALUE", requires = "path")]
    set: Vec<String>,

    /// Of a results folder: the cell's number
    #[arg(long, value_name = "C", requires = "path")]
    cell: Option<u32>,

    /// Of that cell: the trial's number
    #[arg(long, value_name = "T", requires = "cell")]
    trial: Option<u32>,

    /// Save the replay as a .png picture, a .gif animation or an .html page; this needs no display
    #[arg(long, value_name = "OUT", requires = "path")]
    export: Option<PathBuf>,

    #[command(flatten)]
    cut: Cut,

    /// The root of all chance
    #[arg(long, value_name = "S", default_value_t = 1, global = true)]
    seed: u64,

    /// Print the window's state as a line of JSON whenever it changes
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Debug, Subcommand)]
enum Game {
    /// Play shuffleboard against a second person or the computer
    #[command(after_help = "Example:\n  plyground-viewer shuffleboard --opponent knock")]
    Shuffleboard {
        /// A level from beginner to master, or a player that `plyground list shuffleboard` names
        #[arg(long, value_name = "PLAYER")]
        opponent: Option<String>,

        /// The table's length
        #[arg(long, value_name = "T", default_value = "home", value_parser = ["home", "tournament"])]
        table: String,
    },
    /// Play the platformer with the keys, or watch an agent
    #[command(
        after_help = "Examples:\n  plyground-viewer platformer\n  plyground-viewer platformer generated --agent lookahead -d 12 -k 4"
    )]
    Platformer(LiveParams),
    /// Play the classic platformer with its five buttons, or watch an agent
    #[command(
        after_help = "Examples:\n  plyground-viewer classic\n  plyground-viewer classic generated --agent astar --set mode=2"
    )]
    Classic(LiveParams),
    /// Play rock-paper-scissors against any kind of player, and see what it predicted
    #[command(after_help = "Example:\n  plyground-viewer rps --opponent outguess")]
    Rps {
        /// A kind of player; `plyground list rps` names them all
        #[arg(long, value_name = "KIND", default_value = rps::USUAL_OPPONENT)]
        opponent: String,
    },
}

impl App {
    /// As the program would open with these arguments.
    pub fn with_arguments(arguments: &[&str]) -> Result<Self> {
        Self::with_registry(plyground::games::registry(), arguments)
    }

    /// As a program with this `registry` would.
    pub fn with_registry(registry: Registry, arguments: &[&str]) -> Result<Self> {
        Args::try_parse_from([&["plyground-viewer"], arguments].concat()).map_err(Error::input)?.app(registry)
    }
}

impl Args {
    /// Exports a replay, or else has `window` show the screens. That is told whether to report their state.
    pub fn run(self, registry: Registry, window: impl FnOnce(App, bool) -> Result<()>) -> Result<()> {
        match &self.export {
            Some(out) => scene::export(self.replay(&registry)?.film(&registry)?.as_mut(), out, self.cut),
            None => window(self.app(registry)?, self.json),
        }
    }

    /// The start screen, with what was asked for on top of it.
    fn app(&self, registry: Registry) -> Result<App> {
        let mut shell = Shell::new(registry, self.seed, crate::games::continuation);
        let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(start::Start::new(&shell))];
        match (&self.game, &self.path) {
            (Some(_), Some(path)) => {
                return Err(Error::input(format!(
                    "give either {} to watch or a game to play, not both",
                    path.display()
                )));
            }
            (Some(Game::Rps { opponent }), _) => screens.push(Box::new(rps::Duel::new(opponent, &shell)?)),
            (Some(Game::Shuffleboard { opponent, table }), _) => {
                let size = if table == "home" { Size::Home } else { Size::Tournament };
                shell.preferences.table.size = size;
                screens.push(Play::open(opponent.as_deref(), &shell)?);
            }
            (Some(Game::Platformer(params)), _) => {
                screens.push(Live::<platformer::Keys>::open(
                    params.clone(),
                    params.names_an_agent(),
                    &shell,
                )?);
            }
            (Some(Game::Classic(params)), _) => {
                screens.push(Live::<classic::Keys>::open(params.clone(), params.names_an_agent(), &shell)?);
            }
            (None, Some(path)) if self.names_a_game(&shell.registry) => {
                let setting = |text: &String| {
                    let (key, value) =
                        text.split_once('=').ok_or_else(|| Error::input("expected KEY=VALUE").at("--set"))?;
                    Ok((key.to_owned(), typed(value)))
                };
                let (seat, params) = (
                    usize::from(self.seat) - 1,
                    self.set.iter().map(setting).collect::<Result<serde_json::Map<_, _>>>()?,
                );
                let terms = |usual| Terms { seat, params: params.clone(), ..usual };
                screens.push(Turns::open(&path.to_string_lossy(), self.opponent.as_deref(), terms, &shell)?);
            }
            (None, Some(path)) => {
                let (registry, mut selection) = (&shell.registry, None);
                if path.is_dir() {
                    let browser = Browser::open(path, self.cell, registry)?;
                    selection = self.trial.and_then(|trial| browser.selection(trial));
                    screens.push(Box::new(browser));
                }
                let player = match selection.map(Selection::replays) {
                    Some(replayed) => Some(Player::of_trial(replayed?, registry)?),
                    None if path.is_dir() => None,
                    None => Some(Player::new(self.replay(registry)?, registry)?),
                };
                if let Some(player) = player {
                    screens.push(Box::new(player.cut(self.cut)?));
                }
            }
            (None, None) => {}
        }
        Ok(App::new(screens, shell))
    }

    /// A file or a folder of that name comes first, unless there is an opponent.
    fn names_a_game(&self, registry: &Registry) -> bool {
        let name = self.path.as_ref().filter(|path| self.opponent.is_some() || !path.exists());
        name.is_some_and(|name| {
            // Of a name such as `openspiel:hex`, the registry's own error says more.
            let is_of_family = name.components().count() == 1 && name.to_string_lossy().contains(':');
            registry.environment(&name.to_string_lossy()).map_or(is_of_family, |game| game.is_turn_based())
        })
    }

    fn replay(&self, registry: &Registry) -> Result<Replay> {
        let path = self.path.clone().unwrap_or_default();
        match (path.is_dir(), self.cell.zip(self.trial)) {
            (true, Some((cell, trial))) => Results::browse(&path, registry)?.replay(cell, trial),
            (true, None) => Err(Error::input(format!(
                "{} is a folder, so choose a run with --cell and --trial",
                path.display()
            ))),
            (false, _) if !path.exists() && path.extension().is_none() => Err(Error::input(format!(
                "there is no file or folder {}, and the games to play are `shuffleboard`, `platformer`, `classic`, `rps`{}",
                path.display(),
                String::from_iter(turn_based(registry).iter().map(|game| format!(", `{}`", game.name())))
            ))),
            (false, _) => Replay::open_to_watch(&path, registry),
        }
    }
}
