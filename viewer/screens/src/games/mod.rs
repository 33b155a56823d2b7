//! The screens on which a person plays the built-in games. Watching a replay needs none of them.

pub mod classic;
pub mod live;
pub mod platformer;
pub mod rps;
pub mod shuffleboard;
pub mod turns;

use plyground::games::shuffleboard::{Run, ShuffleboardGame};
use plyground::scene::Canvas;
use plyground::{Description, Game, Registry, Replay, Result, Seed};

use crate::player::Player;
use crate::shell::{Continuation, Screen, Shell};
use live::{Controls, Live, LiveParams};
use shuffleboard::{Play, Session};

type Opener = fn(&Shell) -> Result<Box<dyn Screen>>;

/// A game on the start screen.
pub struct Card {
    pub title: &'static str,
    pub blurb: &'static str,
    pub picture: fn(&mut Canvas),
    pub buttons: &'static [(&'static str, Opener)],
}

pub const CARDS: [Card; 4] = [
    Card {
        title: "Shuffleboard",
        blurb: "Slide, knock and curl to 15.",
        picture: shuffleboard::poster,
        buttons: &[
            ("Play", |shell| Play::open(Some(&shell.preferences.opponent), shell)),
            ("Two players", |shell| Play::open(None, shell)),
        ],
    },
    Card {
        title: "Platformer",
        blurb: "Jump, shoot, and watch a search.",
        picture: platformer::poster,
        buttons: &[
            ("Play", |shell| Live::<platformer::Keys>::open(LiveParams::gentle(), false, shell)),
            ("Watch an agent", |shell| Live::<platformer::Keys>::open(LiveParams::showcase(), true, shell)),
        ],
    },
    Card {
        title: "Classic",
        blurb: "Five buttons, and every enemy.",
        picture: classic::poster,
        buttons: &[
            ("Play", |shell| Live::<classic::Keys>::open(LiveParams::showcase(), false, shell)),
            ("Watch an agent", |shell| Live::<classic::Keys>::open(LiveParams::showcase(), true, shell)),
        ],
    },
    Card {
        title: "Rock-paper-scissors",
        blurb: "Can you outguess a learner?",
        picture: rps::poster,
        buttons: &[
            ("Play", |shell| Ok(Box::new(rps::Duel::new(rps::USUAL_OPPONENT, shell)?))),
            ("Tournament", |shell| Ok(Box::new(Player::new(rps::exhibition(shell.seed)?, &shell.registry)?))),
        ],
    },
];

/// Those that the screen of [`turns`] plays.
pub fn turn_based(registry: &Registry) -> Vec<Description> {
    registry.environments().filter(|game| game.is_turn_based()).map(|game| game.described()).collect()
}

/// How a person plays on from the middle of `replay`, if its game has a screen for that.
pub fn continuation(replay: &Replay, registry: &Registry) -> Option<Continuation> {
    fn live<Keys: Controls>(replay: &Replay) -> Option<Continuation> {
        let replay = (replay.game() == Keys::GAME).then(|| replay.clone())?;
        Some(Box::new(move |frames, shell| Live::<Keys>::continuing(&replay, frames, shell)))
    }
    if registry.environment(replay.game()).is_ok_and(|game| game.is_turn_based()) {
        let replay = replay.clone();
        return Some(Box::new(move |steps, shell| turns::Turns::continuing(&replay, steps, shell)));
    }
    if replay.game() != ShuffleboardGame::default().describe().name() {
        return live::<platformer::Keys>(replay).or_else(|| live::<classic::Keys>(replay));
    }
    let run = Run::read(replay.recording()).ok()?;
    Some(Box::new(move |shots, shell| {
        let session = Session::continuing(
            shell.registry.typed(),
            &run,
            shots,
            &shell.preferences,
            Seed::new(shell.seed),
        )?;
        Ok(Box::new(Play::new(session, shell)))
    }))
}
