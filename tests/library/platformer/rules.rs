//! Each rule, with figures worked out from the default physics.

use plyground::Model;
use plyground::games::platformer::{Action, Outcome, Platformer, World};

use super::{on_a_floor, world};

/// Plays `actions`, then runs until `frames` have passed.
fn after<'w>(world: &'w World, actions: &str, frames: usize) -> Platformer<'w> {
    let mut state = world.start();
    let letters = actions.chars().chain(std::iter::repeat('r')).take(frames);
    letters.for_each(|letter| state.step(Action::from_letter(letter).unwrap()));
    state
}

fn outcome(world: &World, actions: &str, max_frames: Option<u32>) -> (Outcome, u32) {
    let mut letters = actions.chars();
    super::finish(&world.clone().limited_to(max_frames), |_| {
        letters.next().and_then(Action::from_letter).unwrap_or(Action::Run)
    })
}

/// The greatest height in pixels above the floor.
fn peak(actions: &str) -> f64 {
    let world = on_a_floor(&["M"], 40);
    (1..30).map(|frames| (after(&world, actions, frames).runner().y - 1.0) * 16.0).fold(0.0, f64::max)
}

#[test]
fn the_runner_covers_six_pixels_a_frame_and_wins_on_touching_the_goal_column() {
    let world = on_a_floor(&["M---------F"], 20);
    assert_eq!(after(&world, "", 10).position(), 60);
    // Its front starts at 8 px, and the goal column at 160.
    assert_eq!(outcome(&world, "", None), (Outcome::Won, 26));
}

#[test]
fn a_second_jump_cuts_the_rise() {
    // 15 + 13.625 + … + 1.25, and the first two of those.
    assert_eq!(peak("j"), 89.375);
    assert_eq!(peak("jrj"), 28.625);
}

#[test]
fn only_jumps_from_the_ground_count() {
    let world = on_a_floor(&["M"], 40);
    assert_eq!(after(&world, "jrjjj", 5).counters().jumps, 1);
    assert_eq!(after(&world, "jrjjj", 5).runner(), after(&world, "jrjrr", 5).runner());
}

#[test]
fn at_most_two_fireballs_fly_and_they_bounce() {
    let world = on_a_floor(&["M"], 60);
    assert_eq!(after(&world, "ssss", 4).counters().fireballs, 2);
    let rises = |frames| after(&world, "s", frames).fireballs().next().unwrap().vy > 0.0;
    assert!(!rises(1) && (2..10).any(rises));
}

#[test]
fn goombas_wake_ten_tiles_ahead() {
    // Column 12 is 192 px on, so it is 160 px ahead once the runner has covered 32.
    let world = on_a_floor(&["M-----------g"], 40);
    assert_eq!([5, 6].map(|frames| after(&world, "", frames).goombas().len()), [0, 1]);
}

#[test]
fn goombas_turn_at_walls_and_fall_off_ledges() {
    let walled = on_a_floor(&["M-X--g"], 40);
    assert_eq!(
        [1, 40].map(|frames| after(&walled, "", frames).goombas().next().unwrap().vx * 16.0),
        [-1.5, 1.5]
    );
    let ledge = on_a_floor(&["--------g", "--------S", "-", "MX"], 40);
    assert_eq!([1, 30].map(|frames| after(&ledge, "", frames).goombas().next().unwrap().y), [4.0, 1.0]);
}

#[test]
fn a_fireball_torches_one_goomba_and_the_score_counts_it() {
    let world = on_a_floor(&["M------gg"], 40);
    let state = after(&world, "s", 10);
    assert_eq!((state.counters().torched, state.goombas().len(), state.fireballs().len()), (1, 1, 0));
    assert_eq!(state.score(), 60.0 + 20.0 - 1.0);
}

#[test]
fn landing_on_a_goomba_kills_it_and_bounces_but_is_no_torching() {
    let world = on_a_floor(&["M---------g"], 40);
    let stomp =
        (1..30).map(|frames| after(&world, "j", frames)).find(|state| state.goombas().len() == 0).unwrap();
    assert_eq!((stomp.counters().stomped, stomp.counters().torched), (1, 0));
    assert!(stomp.is_rising() && !stomp.is_over());
    assert_eq!(stomp.score(), stomp.position() as f64 - 1.0);
}

#[test]
fn any_other_touch_or_a_pit_is_death() {
    assert_eq!(outcome(&on_a_floor(&["M----g"], 40), "", None).0, Outcome::Died);
    assert_eq!(outcome(&world("M--------F\nXX------XX"), "", None).0, Outcome::Died);
}

#[test]
fn a_platform_is_solid_from_above_only() {
    let heights = ['%', 'S'].map(|symbol| {
        after(&on_a_floor(&[&symbol.to_string().repeat(30), "-", "M"], 40), "j", 30).runner().y
    });
    assert_eq!(heights, [4.0, 1.0]);
}

#[test]
fn stalls_and_time_outs_are_the_episodes_call_and_not_the_models() {
    // The runner reaches the wall, 24 px from its front, in 4 frames.
    let world = on_a_floor(&["M-t"], 40);
    assert_eq!(outcome(&world, "", None), (Outcome::Stalled, 94));
    assert_eq!(outcome(&world, "", Some(50)), (Outcome::Timeout, 50));
    assert!(!after(&world, "", 500).is_over());
}

#[test]
fn no_goomba_is_dropped_for_lack_of_room() {
    let crowd = "---gggggggg";
    let world = on_a_floor(&[crowd, crowd, crowd, crowd, crowd, "MX"], 40);
    assert_eq!(after(&world, "", 3).goombas().len(), 40);
}

#[test]
fn a_clone_and_step_allocates_nothing() {
    let world = on_a_floor(&["M--gggggggg"], 40);
    let state = after(&world, "jss", 3);
    assert_eq!((state.goombas().len(), state.fireballs().len()), (8, 2));
    let counted = allocation_counter::measure(|| {
        Action::ALL.into_iter().for_each(|action| std::hint::black_box(state.clone()).step(action))
    });
    assert_eq!(counted.count_total, 0);
}
