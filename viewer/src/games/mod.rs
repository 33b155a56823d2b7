//! The screens on which a person plays the built-in games. Watching a replay needs none of them.

pub mod platformer;
mod rps;
pub mod shuffleboard;

use plyground::games::platformer::Params;
use plyground::games::shuffleboard::{Run, ShuffleboardGame, Size};
use plyground::scene::Canvas;
use plyground::{Game, Replay, Result, Seed};

use crate::player::{Continuation, Player};
use crate::shell::{Screen, Shell};
use shuffleboard::{Play, Session};

type Opener = fn(&Shell) -> Result<Box<dyn Screen>>;

/// A game on the start screen.
pub struct Card {
    pub title: &'static str,
    pub blurb: &'static str,
    pub picture: fn(&mut Canvas),
    pub buttons: &'static [(&'static str, Opener)],
}

fn table(opponent: Option<&str>, shell: &Shell) -> Result<Box<dyn Screen>> {
    Ok(Box::new(Play::new(Session::new(
        shell.registry.typed(),
        Size::Home,
        opponent,
        Seed::new(shell.seed),
    )?)))
}

fn showcase(is_watching: bool, shell: &Shell) -> Result<Box<dyn Screen>> {
    let mut params = Params::default();
    params.level = "showcase".to_owned();
    Ok(Box::new(platformer::Live::new(params, is_watching, shell)?))
}

pub const CARDS: [Card; 3] = [
    Card {
        title: "Shuffleboard",
        blurb: "Slide, knock and curl your way to 15 points.",
        picture: shuffleboard::poster,
        buttons: &[
            ("Play the computer", |shell| table(Some("knock"), shell)),
            ("Two players", |shell| table(None, shell)),
        ],
    },
    Card {
        title: "Platformer",
        blurb: "Jump and shoot, or see a search think ahead.",
        picture: platformer::poster,
        buttons: &[
            ("Play", |shell| showcase(false, shell)),
            ("Watch an agent", |shell| showcase(true, shell)),
        ],
    },
    Card {
        title: "Rock-paper-scissors",
        blurb: "Eight strategies, a round robin and a bracket.",
        picture: rps::poster,
        buttons: &[("Watch a tournament", |shell| Ok(Box::new(Player::new(rps::exhibition(shell.seed)?))))],
    },
];

/// How a person plays on from the middle of `replay`, if its game has a screen for that.
pub fn continuation(replay: &Replay) -> Option<Continuation> {
    if replay.game() != ShuffleboardGame::default().describe().name() {
        return None;
    }
    let run = Run::read(replay.recording()).ok()?;
    Some(Box::new(move |shots, shell| {
        Ok(Box::new(Play::new(Session::continuing(
            shell.registry.typed(),
            &run,
            shots,
            Seed::new(shell.seed),
        )?)))
    }))
}
