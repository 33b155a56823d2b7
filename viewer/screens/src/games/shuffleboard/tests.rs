//! The game's state and the hand on the weight, with no window.

use std::sync::{Arc, Mutex};

use egui::{Pos2, Rect, vec2};
use plyground::games::shuffleboard::{Run, Shot, Shuffleboard, ShuffleboardGame, Size, Team, Vector};
use plyground::{Agent, Error, Metrics, Model, Observer, Result, Seed};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Preferences;
use super::grip::{Grip, Hand};
use super::session::{Command, Session};
use plyground::games::shuffleboard::art::{Layout, SPEEDS};

fn session(opponent: Option<&str>) -> Session {
    Session::new(Default::default(), Preferences::default().table, opponent, Seed::new(1)).unwrap()
}

/// Lets time pass until nothing more happens by itself.
fn settle(session: &mut Session) {
    while session.is_busy() {
        session.advance(1.0).unwrap();
        std::thread::yield_now();
    }
}

/// Lays up in the 3 zone, each weight a little deeper than the last and in a lane of its own.
fn lay_up(session: &mut Session) {
    let nth = session.game().round().weights().len() as f64;
    let target = Vector::new(0.06 * nth - 0.21, 2.33 + 0.01 * nth);
    session.shoot(Shot::to_rest_at(session.game().round().table(), target.x, target, 0.0));
    settle(session);
}

fn smallest_layout(session: &Session) -> Layout {
    Layout::new(
        Rect::from_min_max(Pos2::new(0.0, 36.0), Pos2::new(1024.0, 600.0)),
        session.game().round().table(),
        true,
    )
}

#[test]
fn a_finished_round_stays_until_reset_banks_it_and_reset_can_be_undone() {
    let mut session = session(None);
    let hammer = session.game().round().hammer();
    (0..9).for_each(|_| lay_up(&mut session));
    let finished = session.game().clone();
    assert_eq!((finished.round().weights().len(), finished.total(hammer)), (8, 0));
    session.apply(Command::Reset).unwrap();
    assert_eq!(
        (
            session.game().total(hammer),
            session.game().round().hammer(),
            session.game().round().weights().len()
        ),
        (3, hammer.other(), 0)
    );
    session.apply(Command::Undo).unwrap();
    assert_eq!(*session.game(), finished);
}

#[test]
fn reset_restarts_an_unfinished_round_and_undo_goes_back_across_rounds() {
    let mut session = session(None);
    let mut earlier = Vec::new();
    for step in 0..12 {
        earlier.push(session.game().clone());
        if step == 8 || step == 11 { session.apply(Command::Reset).unwrap() } else { lay_up(&mut session) }
    }
    assert_eq!((session.game(), session.turns().len()), (&earlier[9], 8));
    while let Some(before) = earlier.pop() {
        session.apply(Command::Undo).unwrap();
        assert_eq!(*session.game(), before);
    }
    assert!(!session.allows(&Command::Undo));
}

#[test]
fn undo_brings_back_the_game_that_a_new_game_or_table_ended() {
    for command in [Command::NewGame, Command::Table(Size::Tournament)] {
        let mut session = session(None);
        lay_up(&mut session);
        let before = (session.game().clone(), session.replay().unwrap());
        session.apply(command).unwrap();
        assert!(session.turns().is_empty());
        session.apply(Command::Undo).unwrap();
        assert_eq!((session.game().clone(), session.replay().unwrap()), before);
    }
}

#[test]
fn a_saved_game_credits_a_team_to_those_who_shot_for_it() {
    let mut session = session(Some("knock"));
    let credited = |session: &Session| {
        let run = Run::read(session.replay().unwrap().recording()).unwrap();
        Team::BOTH.map(|team| run.player(team).map(|player| player.kind.clone()))
    };
    settle(&mut session);
    lay_up(&mut session);
    session.apply(Command::Opponent(Some("draw".to_owned()))).unwrap();
    assert_eq!(credited(&session), [None, Some("knock".to_owned())]);
    lay_up(&mut session);
    assert_eq!(credited(&session), [None, Some("several players".to_owned())]);
}

#[test]
fn against_the_computer_undo_returns_to_the_players_own_shot() {
    let mut session = session(Some("knock"));
    settle(&mut session);
    let before = session.game().clone();
    lay_up(&mut session);
    assert_eq!(session.game().round().weights().len(), before.round().weights().len() + 2);
    session.apply(Command::Undo).unwrap();
    assert!(*session.game() == before && session.is_ready() && !session.allows(&Command::Undo));
}

#[test]
fn replay_shows_the_shot_as_it_ran_whatever_the_speed_is_now_and_alters_nothing() {
    let mut session = session(None);
    lay_up(&mut session);
    session.apply(Command::Friction(0.08)).unwrap();
    let before = session.game().clone();
    session.apply(Command::Replay(session.team_to_replay())).unwrap();
    assert_eq!(session.motion().unwrap().0.end(), before.round().weights());
    settle(&mut session);
    assert_eq!(*session.game(), before);
}

#[test]
fn a_shot_takes_the_same_time_at_any_frame_rate() {
    for rate in [7.0, 240.0] {
        let mut session = session(None);
        session.shoot(Shot { speed: 1.5, ..Shot::default() });
        let frames = (1..).find(|_| (session.advance(1.0 / rate).unwrap(), session.is_ready()).1).unwrap();
        assert_eq!(f64::from(frames), (1.5 / (0.06 * 9.81) * rate).ceil());
    }
}

#[test]
fn a_saved_game_goes_on_from_any_shot() {
    let mut session = session(None);
    let mut games = vec![session.game().clone()];
    for shot in 0..11 {
        session
            .apply(if shot == 8 { Command::Reset } else { Command::Friction(SPEEDS[shot % 3].1) })
            .unwrap();
        lay_up(&mut session);
        games.push(session.game().clone());
    }
    let run = Run::read(session.replay().unwrap().recording()).unwrap();
    games.iter().enumerate().for_each(|(shots, game)| {
        assert_eq!(
            Session::continuing(Default::default(), &run, shots, &Default::default(), Seed::new(1))
                .unwrap()
                .game(),
            game
        )
    });
}

#[test]
fn a_drag_aims_through_the_centre_and_pressing_right_curls_left() {
    let session = session(None);
    let (layout, table) = (smallest_layout(&session), session.game().round().table());
    assert!(layout.shooting_end.radius() >= 20.0 && layout.scoring_end.radius() >= 20.0);
    let centre = layout.shooting_end.hand(0.0);
    let drag = |press: f32, release| {
        let mut grip = Grip::default();
        grip.press(centre + vec2(press, 0.0), &layout, table);
        grip.release(centre + release, table)
    };
    let [straight, curled, more] = [0.0, 10.0, 20.0].map(|press| drag(press, vec2(-10.0, 100.0)).unwrap());
    assert!(
        (straight.aim - 0.1_f64.atan()).abs() < 1e-6
            && straight.spin == 0.0
            && more.spin < curled.spin
            && curled.spin < 0.0
    );
    assert!(
        drag(0.0, vec2(0.0, 200.0)).unwrap().speed > straight.speed && drag(0.0, vec2(0.0, -50.0)).is_none()
    );
}

#[test]
fn the_weight_slides_sideways_before_the_drag_and_escape_cancels() {
    let session = session(None);
    let (layout, table, mut grip) =
        (smallest_layout(&session), session.game().round().table(), Grip::default());
    let (centre, tenth) = (layout.shooting_end.hand(0.0), 0.1 * layout.shooting_end.scale);
    grip.press(centre, &layout, table);
    [vec2(tenth, 0.0), vec2(tenth, 60.0), vec2(0.0, 90.0)]
        .into_iter()
        .for_each(|moved| grip.drag(centre + moved, table));
    assert!((grip.aim(table).unwrap().shot.x - 0.1).abs() < 1e-6);
    grip.cancel();
    assert_eq!(grip.release(centre + vec2(0.0, 90.0), table), None);
}

#[test]
fn in_the_smallest_window_every_zone_takes_several_pixels_of_drag_on_every_table() {
    for (size, (_, friction)) in
        [Size::Home, Size::Tournament].into_iter().flat_map(|size| SPEEDS.map(|speed| (size, speed)))
    {
        let mut session = session(None);
        session.apply(Command::Table(size)).unwrap();
        session.apply(Command::Friction(friction)).unwrap();
        let (layout, round) = (smallest_layout(&session), session.game().round());
        for (view, least) in [(layout.whole, 8), (layout.shooting_end, 10)] {
            let mut pixels = [0; 4];
            for pointer in (0..600_u16)
                .map(|down| view.hand(0.0) + vec2(0.0, down.into()))
                .filter(|pointer| pointer.y < 600.0)
            {
                let (mut grip, mut round) = (Grip::default(), round.clone());
                grip.press(view.hand(0.0), &layout, round.table());
                grip.release(pointer, round.table()).into_iter().for_each(|shot| round.step(shot));
                pixels[round.score().points as usize] += 1;
            }
            assert!(pixels.iter().all(|&count| count >= least), "{size:?} at {friction}: {pixels:?}");
        }
    }
}

#[test]
fn random_commands_never_break_a_rule() {
    let (mut rng, mut session, mut finished) = (Seed::new(1).rng(), session(None), 0);
    let rare = [
        Command::NewGame,
        Command::Table(Size::Tournament),
        Command::Table(Size::Home),
        Command::Opponent(Some("draw".to_owned())),
        Command::Opponent(None),
    ];
    let common = [
        Command::Undo,
        Command::Replay(Team::A),
        Command::Reset,
        Command::Friction(0.04),
        Command::Friction(0.06),
    ];
    for _ in 0..6000 {
        let table = *session.game().round().table();
        let target = Vector::new(rng.random_range(-0.2..0.2), table.length() - rng.random_range(-0.05..0.3));
        match rng.random_range(0..400) {
            0 => session.apply(rare.choose(&mut rng).unwrap().clone()).unwrap(),
            1..30 => session.apply(common.choose(&mut rng).unwrap().clone()).unwrap(),
            30..60 if session.game().round().is_over() => session.apply(Command::Reset).unwrap(),
            30..220 => session.shoot(Shot::to_rest_at(&table, 0.0, target, rng.random_range(-0.3..0.3))),
            _ => session.advance(rng.random_range(0.0..9.0)).unwrap(),
        }
        // The library, given only the shots, must come to the same game.
        let (mut shown, mut replayed) = (
            session.game().clone(),
            Run::read(session.replay().unwrap().recording()).unwrap().play().unwrap(),
        );
        shown.bank();
        replayed.set_friction(shown.round().table().friction).unwrap();
        assert_eq!(shown, replayed);
        finished += u32::from(Team::BOTH.iter().any(|&team| shown.total(team) >= 15));
    }
    assert!(finished > 0, "the commands never finished a game");
}

#[test]
fn a_wobble_never_slides_the_weight_and_fine_aim_moves_a_tenth_as_far() {
    let session = session(None);
    let (layout, table) = (smallest_layout(&session), session.game().round().table());
    let (centre, mut grip) = (layout.shooting_end.hand(0.0), Grip::default());
    grip.press(centre, &layout, table);
    for moved in [vec2(7.0, 0.0), vec2(7.0, 50.0), vec2(0.0, 100.0)] {
        grip.drag(centre + moved, table);
    }
    grip.is_fine = true;
    grip.drag(centre + vec2(-10.0, 100.0), table);
    grip.nudge(1.0, table);
    let shot = grip.aim(table).unwrap().shot;
    assert_eq!(shot.x, 0.0);
    assert!((shot.aim - 0.011).abs() < 1e-5, "{shot:?}");
}

#[test]
fn either_teams_last_shot_can_be_replayed_until_its_round_is_started_again() {
    let mut session = session(Some("draw"));
    settle(&mut session);
    lay_up(&mut session);
    assert_eq!(session.team_to_replay(), Team::A);
    for team in Team::BOTH {
        session.apply(Command::Replay(team)).unwrap();
        assert_eq!(
            (session.replayed(), session.motion().unwrap().0.end().last().unwrap().team),
            (Some(team), team)
        );
    }
    session.apply(Command::Reset).unwrap();
    assert!(Team::BOTH.iter().all(|&team| !session.allows(&Command::Replay(team))));
}

#[test]
fn the_scorecard_has_each_finished_round_and_undo_takes_one_back() {
    let mut session = session(None);
    let hammer = session.game().round().hammer();
    for _ in 0..2 {
        session.apply(Command::Reset).unwrap();
        (0..8).for_each(|_| lay_up(&mut session));
    }
    let card =
        |session: &Session| Vec::from_iter(session.scores().iter().map(|score| score.margin_for(hammer)));
    assert_eq!(card(&session), [3, -3]);
    session.apply(Command::Undo).unwrap();
    assert_eq!(card(&session), [3]);
}

#[test]
fn a_shaky_opponent_misses_its_aim_and_a_perfect_one_does_not() {
    let aims = [0.0, 1.0, 12.0].map(|shakiness| {
        let mut session = session(Some("draw"));
        session.apply(Command::Shakiness(shakiness)).unwrap();
        settle(&mut session);
        lay_up(&mut session);
        let first = usize::from(session.game().round().hammer() == Team::B);
        session.turns()[first].shot.aim
    });
    assert!(((aims[2] - aims[0]) / (aims[1] - aims[0]) - 12.0).abs() < 1e-6, "{aims:?}");
}

/// Notes how many shots it has been told of at each decision and at the end. It may fail instead of shooting.
struct Listener(usize, Arc<Mutex<Vec<usize>>>, bool);

impl Agent<Shuffleboard> for Listener {
    fn act(&mut self, _game: &Shuffleboard) -> Shot {
        self.1.lock().unwrap().push(self.0);
        Shot::default()
    }

    fn try_act(&mut self, game: &Shuffleboard, _: Option<&mut dyn Observer<Shuffleboard>>) -> Result<Shot> {
        if self.2 { Err(Error::failure("it gives up")) } else { Ok(self.act(game)) }
    }

    fn action_played(&mut self, _shot: Shot) {
        self.0 += 1;
    }

    fn episode_ended(&mut self, _game: &Shuffleboard, _metrics: &Metrics) -> Result<()> {
        self.1.lock().unwrap().push(self.0);
        Ok(())
    }
}

#[test]
fn the_computer_is_told_of_every_shot_and_of_the_end_and_may_fail() {
    let told = Arc::new(Mutex::new(Vec::new()));
    let against = |fails: bool| {
        let told = Arc::clone(&told);
        let players =
            ShuffleboardGame::default().with_agent("mine", move |_| Listener(0, Arc::clone(&told), fails));
        Session::new(players, Preferences::default().table, Some("mine"), Seed::new(1)).unwrap()
    };
    let mut session = against(false);
    while !session.game().is_over() {
        settle(&mut session);
        (0..4).for_each(|_| lay_up(&mut session));
        session.apply(Command::Reset).unwrap();
    }
    (0..2).for_each(|_| session.advance(1.0).unwrap());
    let (told_so_far, shots) = (told.lock().unwrap().clone(), session.turns().len());
    assert_eq!((told_so_far.len(), told_so_far.last()), (shots / 2 + 1, Some(&shots)));
    assert!(told_so_far.is_sorted_by(|earlier, later| earlier < later), "{told_so_far:?}");

    let mut session = against(true);
    session.shoot(Shot::default());
    let error = std::iter::repeat_with(|| session.advance(1.0)).find_map(Result::err).unwrap();
    assert_eq!((error.to_string().as_str(), session.opponent()), ("it gives up", None));
}
