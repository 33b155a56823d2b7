//! The rules, with players whose every gesture is known. The figures are worked out in the comments.

use std::sync::{Arc, Mutex};

use plyground::Result;
use plyground::games::rps::Gesture::{self, Paper, Rock};
use plyground::games::rps::{
    Contestant, Entrant, Player, Record, Rules, Tournament, play_elimination_game, play_single_game,
    play_tournament,
};

struct Always(Gesture);

impl Player for Always {
    fn play(&mut self, _opponent: u64) -> Result<Gesture> {
        Ok(self.0)
    }
}

/// One player for each of the letters r, p and s. A seat's id is ten times its number.
fn field(letters: &str) -> Vec<Contestant> {
    let contestant = |(letter, seat): (char, u64)| {
        let gesture = Gesture::ALL["rps".find(letter).unwrap()];
        Contestant::new(Entrant::new("same name", 10 * seat, &gesture.to_string()), Box::new(Always(gesture)))
    };
    letters.chars().zip(0..).map(contestant).collect()
}

fn play(letters: &str) -> Tournament {
    play_tournament(&mut field(letters), Rules::default()).unwrap()
}

fn counts(record: Record) -> [u64; 3] {
    [record.wins(), record.losses(), record.ties()]
}

fn ranking(tournament: &Tournament) -> Vec<usize> {
    tournament.standings().iter().map(|standing| standing.seat).collect()
}

/// Each round as `0 bye, 1-2:2`: the seats, then the winner, then `×throws` if more than one.
fn bracket(tournament: &Tournament) -> Vec<String> {
    let pairing = |pairing: &plyground::games::rps::Pairing| match (
        pairing.second,
        pairing.winner.unwrap(),
        pairing.throws,
    ) {
        (None, winner, 0) => format!("{winner} bye"),
        (second, winner, 1) => format!("{}-{}:{winner}", pairing.first, second.unwrap()),
        (second, winner, throws) => format!("{}-{}:{winner}×{throws}", pairing.first, second.unwrap()),
    };
    tournament.rounds().iter().map(|round| round.iter().map(pairing).collect::<Vec<_>>().join(", ")).collect()
}

#[test]
fn a_lone_player_wins_unplayed() {
    let tournament = play("r");
    let winner = tournament.winner().unwrap();
    assert_eq!(
        (winner.seat, counts(winner.total), winner.total.score(), tournament.rounds().len()),
        (0, [0; 3], 0.0, 0)
    );
    assert!(play_tournament(&mut [], Rules::default()).is_err());
}

#[test]
fn of_two_players_the_winner_has_its_elimination_game_in_its_total_only() {
    let tournament = play("rp");
    let winner = tournament.winner().unwrap();
    assert_eq!((winner.seat, counts(winner.round_robin), counts(winner.total)), (1, [5, 0, 0], [6, 0, 0]));
    assert_eq!(bracket(&tournament), ["1-0:1"]);
}

#[test]
fn two_players_that_tie_a_hundred_times_send_the_better_rank_through() {
    let tournament = play("ss");
    assert_eq!(bracket(&tournament), ["0-1:0×100"]);
    assert_eq!(
        (counts(tournament.winner().unwrap().total), tournament.winner().unwrap().total.score()),
        ([0, 0, 105], 1.0)
    );
    let mut rules = Rules::default();
    (rules.throws, rules.max_ties) = (2, 7);
    assert_eq!(play_tournament(&mut field("ss"), rules).unwrap().throws(), 9);
}

#[test]
fn three_equal_scores_stay_in_roster_order_and_the_best_has_the_bye() {
    // Each wins 5 and loses 5, so scores 15 / 10.
    let tournament = play("rps");
    assert_eq!(ranking(&tournament), [0, 1, 2]);
    assert!(tournament.standings().iter().all(|standing| standing.round_robin.score() == 1.5));
    assert_eq!(bracket(&tournament), ["0 bye, 1-2:2", "0-2:0"]);
}

#[test]
fn six_players_are_paired_afresh_by_rank_in_each_round() {
    // Of 25 games: paper beats 3 rocks (45 points), a rock beats 2 scissors and ties 2 rocks (40),
    // scissors beat 1 paper and tie 1 scissors (20).
    let tournament = play("srrpsr");
    assert_eq!(ranking(&tournament), [3, 1, 2, 5, 0, 4]);
    let scores: Vec<f64> =
        tournament.standings().iter().map(|standing| standing.round_robin.score()).collect();
    assert_eq!(scores, [1.8, 1.6, 1.6, 1.6, 0.8, 0.8]);
    // The last seed beats the first, and does not inherit its bye.
    assert_eq!(bracket(&tournament), ["3-4:4, 1-0:1, 2-5:2×100", "1 bye, 2-4:2", "1-2:1×100"]);
    assert_eq!(counts(tournament.winner().unwrap().total), [11, 5, 110]);
}

#[test]
fn thirteen_players_have_byes_in_two_rounds() {
    // 6 rocks, 4 papers and 3 scissors. In points for each throw: paper 18 + 3, rock 9 + 5, scissors 12 + 2.
    // Rocks and scissors score the same, so they stand in roster order.
    let tournament = play("rpsrpsrpsrprr");
    assert_eq!(ranking(&tournament), [1, 4, 7, 10, 0, 2, 3, 5, 6, 8, 9, 11, 12]);
    assert_eq!(counts(tournament.standings()[0].round_robin), [30, 15, 15]);
    let rounds = [
        "1 bye, 4-12:4, 7-11:7, 10-9:10, 0-8:0, 2-6:6, 3-5:3",
        "1 bye, 4-6:4, 7-3:7, 10-0:10",
        "1-10:1×100, 4-7:4×100",
        "1-4:1×100",
    ];
    assert_eq!(bracket(&tournament), rounds);
    assert_eq!(tournament.throws(), 78 * 5 + 6 + 3 + 300);
}

#[test]
fn both_gestures_are_chosen_before_either_is_shown() {
    struct Diarist(Gesture, Arc<Mutex<Vec<String>>>);

    impl Player for Diarist {
        fn play(&mut self, opponent: u64) -> Result<Gesture> {
            self.1.lock().unwrap().push(format!("play {opponent}"));
            Ok(self.0)
        }

        fn saw(&mut self, opponent: u64, gesture: Gesture) {
            self.1.lock().unwrap().push(format!("saw {opponent} {gesture}"));
        }
    }

    let diary = Arc::new(Mutex::new(Vec::new()));
    let [mut first, mut second] = [(7, Rock), (9, Paper)].map(|(id, gesture)| {
        Contestant::new(Entrant::new("", id, ""), Box::new(Diarist(gesture, Arc::clone(&diary))))
    });
    assert_eq!(play_single_game(&mut first, &mut second).unwrap(), (Rock, Paper));
    assert_eq!(*diary.lock().unwrap(), ["play 9", "play 7", "saw 9 paper", "saw 7 rock"]);
}

#[test]
fn an_elimination_game_ends_at_the_first_win_or_the_last_tie() {
    for (letters, expected) in [("rp", (Some(1), 1)), ("pp", (Some(0), 12))] {
        let [first, second] = &mut field(letters)[..] else { unreachable!() };
        let pairing = play_elimination_game(first, second, 12).unwrap();
        assert_eq!((pairing.winner, pairing.throws), expected);
    }
}
