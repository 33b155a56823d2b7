use super::matches::{LIMITS, Matches};
use super::*;
use plyground_core::Seed;

/// The games that followed each earlier occurrence of the last `length`, oldest first.
fn plain_sequels(history: &[Pair], sides: &[usize], length: usize) -> Vec<Pair> {
    let is_match = |&next: &usize| {
        (1..=length).all(|lag| {
            sides.iter().all(|&side| history[next - lag][side] == history[history.len() - lag][side])
        })
    };
    (length..history.len()).filter(is_match).map(|next| history[next]).collect()
}

#[test]
fn history_matching_agrees_with_a_plain_search() {
    let (mut matches, mut history, mut rng) = (Matches::default(), Vec::new(), Seed::new(1).rng());
    for _ in 0..150 {
        history.push([(); 2].map(|()| Gesture::random(&mut rng) as usize));
        matches.learn(history[history.len() - 1]);
        let mut expected = Vec::new();
        for sides in [&[0][..], &[1], &[0, 1]] {
            let longest = |limit: usize| {
                (1..=limit)
                    .map(|length| plain_sequels(&history, sides, length))
                    .take_while(|found| !found.is_empty())
                    .last()
            };
            expected.extend(LIMITS.map(|limit| longest(limit.into())?.pop()));
            expected.push(longest(history.len()).map(|found| found[0]));
        }
        assert_eq!(matches.continuations().collect::<Vec<_>>(), expected);
    }
}

#[test]
fn it_follows_a_change_after_a_long_spell_without_surprise() {
    let (mut model, mut rng) = (OutguessModel::new(), Seed::new(2).rng());
    let mut wins = |gestures: &[Gesture], games: usize| {
        let is_won = |&&theirs: &&Gesture| {
            let own = model.answer(&mut rng).unwrap_or_else(|| Gesture::random(&mut rng));
            model.learn((own, theirs));
            own == theirs.beaten_by()
        };
        gestures.iter().cycle().take(games).filter(is_won).count()
    };
    assert!(wins(&[Gesture::Rock], 10_000) > 9990);
    assert!(wins(&[Gesture::Paper, Gesture::Scissors, Gesture::Scissors], 200) > 170);
}
