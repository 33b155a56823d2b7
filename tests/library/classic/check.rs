use plyground::games::classic::{Check, Level, Mode, Status, Verdict, World};
use plyground::{Model, Seed};

use super::{scattered, wander, world};

/// Levels that defeat a search that only heads right.
const HARD: [(&str, &str); 6] = [
    (
        "a route that doubles back twice",
        "----------------------------------X-----
         ----------------------------------X-----
         ----------------------------------X-----
         M---------------------------------X-----
         XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX---X-----
         X---------------------------------X-----
         X--------g-------y-------k--------X-----
         X---XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX-----
         X---------------------------------------
         X----------------y--------------------F-
         XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX",
    ),
    (
        "a long dead end below the way",
        "------------------------------------------------------------
         ------------------------------------------------------------
         ------------------------------------------------------------
         ------XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX-----
         ------------------------------------------------------X-----
         ------------------------------------------------------X-----
         ------------------------------------------------------X-----
         XXX---------------------------------------------------X-----
         ------------------------------------------------------X-----
         ------------------------------------------------------X-----
         --------------------M---------------------------------X---F-
         XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX",
    ),
    (
        "a wall that takes a hidden block to climb",
        "------------------------
         --------------X---------
         --------------X---------
         --------------X---------
         ----------2---X---------
         --------------X---------
         --------------X---------
         M-------------X-------F-
         XXXXXXXXXXXXXXXXXXXXXXXX",
    ),
    (
        "a gap that takes a run-up from behind the start",
        "----------------------------------------
         ----------------------------------------
         ----------------------------------------
         ----------------------------------------
         ----------------------------------------
         ------------M-------------------------F-
         XXXXXXXXXXXXX----------XXXXXXXXXXXXXXXXX",
    ),
    (
        "a gap that takes a bounce off a bullet",
        "--------------------------------------------
         --------------------------------------------
         --------------------------------------------
         --------------------------------------------
         --------------------------------------------
         M-----------------------------------------F-
         XXXXXXXXXXX*--------------XXXXXXXXXXXXXXXXXX",
    ),
    (
        "plants to wait for under a low roof",
        "XXXXXXXXXXXXXXXXXXXXXXXXXXXXXX
         XXXXXXXXXXXXXXXXXXXXXXXXXXXXXX
         ------XXXXXXXXXXXXXXXXXX------
         M---------------------------F-
         XXXXXXXXTTXXXTTXXXTTXXXXXXXXXX",
    ),
];

#[test]
fn hard_levels_are_won_and_the_actions_show_it() {
    for (name, level) in HARD {
        let world = world(level);
        let (check, mut state) = (Check::of(&world, Check::BUDGET), world.start());
        assert_eq!(check.result, Verdict::Won, "{name}");
        for &buttons in &check.actions {
            state.step(buttons);
        }
        assert_eq!(
            (state.status(), state.frame(), check.completion),
            (Status::Won, check.frames, 1.0),
            "{name}"
        );
    }
}

const WALLED_IN: &str = "--------\n--------\n--------\n--------\nXXXX----\nX-gX----\nXM-X--F-\nXXXXXXXX";
const HIGH_WALL: &str =
    "-----X---\n-----X---\n-----X---\n-----X---\n-----X---\n-----X---\nM-y--X--F\nXXXXXXXXX";

#[test]
fn a_level_is_impossible_only_with_a_proof() {
    let result = |level: &str| Check::of(&world(level), 2000).result;
    assert_eq!([result(WALLED_IN), result(HIGH_WALL)], [Verdict::Impossible; 2]);
    // A bounce might get over the wall, and a runner who has grown might get through the roof.
    assert_eq!(result(&HIGH_WALL.replace('y', "g")), Verdict::Unknown);
    assert_ne!(result(&WALLED_IN.replacen("XXXX-", "X?XX-", 1)), Verdict::Impossible);
}

#[test]
fn a_big_runner_does_get_through_a_roof() {
    let level = "--------\n--------\n--------\n--------\nXXXX----\nXM-X--F-\nXXXXXXXX";
    let check =
        |mode| Check::of(&World::new(level.parse::<Level>().unwrap(), mode, 200).unwrap(), 100_000).result;
    assert_eq!([check(Mode::Small), check(Mode::Large)], [Verdict::Impossible, Verdict::Won]);
}

#[test]
fn nothing_wins_a_level_that_is_called_impossible() {
    let (mut rng, mut proofs) = (Seed::new(1).rng(), 0);
    let alphabets = ["---XX", "-----XXX%S2", "--------XXXXX?kG", "-----------XXXXXX%Sy*o", "-------X"];
    for (seed, alphabet) in (0..1200).zip(alphabets.into_iter().cycle()) {
        let mut rows = scattered(&mut rng, [7, 14], alphabet);
        rows[11].replace_range(1..2, "M");
        rows[13] = if seed % 3 == 0 { "XX-XXXX" } else { "XXXXXXX" }.to_owned();
        let world = World::new(Level::of_rows(&rows).unwrap(), Mode::Small, 200).unwrap();
        // A budget of one step leaves only the proof.
        if Check::of(&world, 1).result == Verdict::Impossible {
            proofs += 1;
            assert_eq!(Check::of(&world, 3000).result, Verdict::Impossible, "{}", world.level());
            assert_ne!(wander(&world, seed, 1500).1.status(), Status::Won, "{}", world.level());
        }
    }
    assert!(proofs > 100, "{proofs}");
}

#[test]
fn the_budget_counts_steps_and_is_never_exceeded() {
    let world = world(&HIGH_WALL.replace('y', "g"));
    for budget in [1, 2, 1000, 12_345] {
        assert_eq!(Check::of(&world, budget).updates, budget);
    }
}
