//! The screen for turn-based games.

use egui::{Key, Modifiers, vec2};
use serde_json::json;

use super::user::User;

#[test]
fn a_turn_based_game_has_clicks_a_hint_values_and_undo() {
    let mut user = User::of(&["connect-four", "--opponent", "person"]);
    user.click(&["0", "1", "0", "1", "0", "1", "Values", "Hint"]);
    let state = user.until(|state| !state["hint"].is_null());
    assert_eq!((&state["hint"], state["values"].as_array().unwrap().len()), (&json!(0), 7));
    assert_eq!(user.click(&["0"])["result"], "Player 1 wins!");
    assert_eq!(user.click(&["Undo", "Undo"])["steps"], 5);

    let mut user = User::of(&["othello", "--seat", "2", "--opponent", "mcts,budget=50"]);
    assert_eq!(user.until(|state| state["person"] == 1)["steps"], 1);
    assert_eq!(User::of(&["2048"]).press(Modifiers::NONE, Key::ArrowDown)["steps"], 1);
}

#[test]
fn a_comma_in_an_option_of_the_opponent_does_not_split_it() {
    let opponent = r#"mcts,options.evaluation="runs/d=1,k=2",budget=50"#;
    let error = crate::App::with_arguments(&["connect-four", "--opponent", opponent]).err().unwrap();
    assert!(error.to_string().contains("runs/d=1,k=2"), "{error}");
}

#[test]
fn a_turn_based_replay_goes_on_from_any_move_against_its_own_agent_or_another() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.json");
    let experiment = "game = 'pig'\ntrials = 1\n[params]\nplayers = 3\na.d = 1\nb = { kind = 'lookahead', d = 1 }\nc = { kind = 'lookahead', d = 1 }";
    let results = plyground::Sweep::parse("pig", experiment).unwrap().run(&plyground::games::registry());
    results.unwrap().replay(0, 0).unwrap().save(&file).unwrap();

    let mut user = User::of(&[file.to_str().unwrap(), "--at", "30"]);
    let state = user.click(&["Play on from here"]);
    assert_eq!((&state["steps"], state["person"].is_null()), (&json!(30), false));
    assert_eq!(state["opponent"], "lookahead,d=1");
    let state = user.click(&["Opponent", "Another person"]);
    assert_eq!((&state["steps"], &state["opponent"]), (&json!(30), &json!("person")));
    assert!(user.click(&["Undo"])["steps"].as_u64() < Some(30));
    let before = user.click(&[])["steps"].as_u64().unwrap();
    assert_eq!(user.click(&["Roll"; 8])["steps"], before + 8);
}

#[test]
fn the_end_of_a_replay_goes_on_where_it_was_left_or_else_from_the_winning_move() {
    let game = plyground::games::registry().environment("connect-four").unwrap();
    let setup = game.setup(json!({"opening": 0}).as_object().unwrap(), &mut Default::default()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for (moves, steps, seat) in [(3, 3, 1), (7, 6, 0)] {
        let mut episode = setup.start(&mut plyground::Trial::new(1, 0).recorded()).unwrap();
        (0..moves).for_each(|number| episode.step(&[json!(number % 2)]).unwrap());
        let file = folder.path().join(format!("{moves}.json"));
        let replay = plyground::Replay::of_episode(&game.described(), episode.as_ref(), &[], &[]);
        replay.unwrap().save(&file).unwrap();
        let state =
            User::of(&[file.to_str().unwrap(), "--at", &moves.to_string()]).click(&["Play on from here"]);
        assert_eq!((&state["steps"], &state["person"]), (&json!(steps), &json!(seat)));
    }
}

#[test]
fn a_change_of_hands_keeps_the_position_and_shows_no_other_card() {
    let mut user = User::of(&["kuhn", "--opponent", "person"]);
    let state = user.click(&["Bet", "Show the hand", "Opponent", "Random"]);
    assert_eq!((&state["steps"], &state["person"]), (&json!(1), &json!(1)));
    assert_eq!(user.click(&["Change seat"])["steps"], 0);

    let mut user = User::of(&["connect-four"]);
    user.click(&["3"]);
    user.until(|state| state["steps"] == 2);
    assert!(user.click(&["Change seat"])["steps"].as_u64() >= Some(2));
}

#[test]
fn the_start_screen_offers_every_turn_based_game() {
    for game in crate::games::turn_based(&plyground::games::registry()) {
        assert_eq!(User::of(&[]).click(&[game.full_name()])["game"], game.name());
    }
}

#[test]
fn two_persons_with_secrets_hand_the_screen_over() {
    let mut user = User::of(&["kuhn", "--opponent", "person"]);
    assert!(user.click(&["Check"])["controls"].get("Bet").is_none());
    assert_eq!(user.click(&["Show the hand", "Check"])["over"], true);
}

#[test]
fn a_rivals_card_is_seen_only_in_a_showdown() {
    let game = plyground::games::registry().environment("kuhn").unwrap();
    let setup = game.setup(&Default::default(), &mut Default::default()).unwrap();
    for (actions, cards) in [(&["bet"][..], 1), (&["bet", "pass"], 1), (&["bet", "bet"], 2)] {
        let mut episode = setup.start(&mut plyground::Trial::new(1, 0)).unwrap();
        actions.iter().for_each(|&action| episode.step(&[action.into()]).unwrap());
        let mut canvas = plyground::scene::Canvas::new(vec2(800.0, 600.0));
        assert!(episode.draw_for(1, &[], &mut canvas));
        let drawn = format!("{:?}", canvas.shapes());
        assert_eq!(["J", "Q", "K"].iter().filter(|rank| drawn.contains(&format!("{rank:?}"))).count(), cards);
    }
}
