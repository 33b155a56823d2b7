//! A position as the numbers that the network takes, seen by the team that shoots next.

use arrayvec::ArrayVec;

use crate::shuffleboard::players::aiming::{OUTER_LANE, clearance};
use crate::shuffleboard::{Round, Size, Weight};

const PER_WEIGHT: usize = 12;
pub(super) const PER_TEAM: usize = Round::SHOTS / 2;
const GENERAL: usize = 4;

pub(super) const COUNT: usize = GENERAL + 2 * PER_TEAM * PER_WEIGHT;

/// With those that `master` adds.
pub(super) const ROOM: usize = 2 * COUNT + 1;

#[derive(Debug, Clone)]
pub(super) struct Features {
    /// The shots played so far.
    pub stage: usize,
    /// Each team's weights from the deepest, with zeros for those that it lacks.
    pub values: ArrayVec<f32, ROOM>,
}

pub(super) fn of(round: &Round) -> Features {
    let (table, own, score) = (round.table(), round.turn(), round.score());
    let weights = deepest_first(round);
    let mut values = [0.0; COUNT];
    let margin = f64::from(score.margin_for(own));
    let general =
        [f64::from(table.size == Size::Home), margin / 4.0, f64::from(margin > 0.0), f64::from(margin < 0.0)];
    values[..GENERAL].copy_from_slice(&general.map(|value| value as f32));
    let mut slots = [0, PER_TEAM];
    for weight in &weights {
        let slot = &mut slots[usize::from(weight.team != own)];
        values[GENERAL + *slot * PER_WEIGHT..][..PER_WEIGHT]
            .copy_from_slice(&of_weight(round, weight, &weights).map(|value| value as f32));
        *slot += 1;
    }
    Features { stage: round.weights().len(), values: values.into_iter().collect() }
}

pub(super) fn deepest_first(round: &Round) -> ArrayVec<&Weight, { Round::SHOTS }> {
    let mut weights: ArrayVec<_, _> = round.in_play().collect();
    weights.sort_unstable_by(|one, other| other.position.y.total_cmp(&one.position.y));
    weights
}

/// 1 at no distance, and a half at `scale`.
pub(super) fn nearness(distance: f64, scale: f64) -> f64 {
    scale / (scale + distance)
}

fn of_weight(round: &Round, weight: &Weight, all: &[&Weight]) -> [f64; PER_WEIGHT] {
    let (table, here) = (round.table(), weight.position);
    let (to_the_end, worth) = (table.length() - here.y, table.worth(weight));
    let room = [-OUTER_LANE, OUTER_LANE].map(|start| clearance(round, start, here));
    // How much lies behind it, to catch it or be hit by it, and how near its closest teammate is.
    let (mut backing, mut pairing) = ([0.0; 2], 0.0_f64);
    for other in all.iter().filter(|other| other.position != here) {
        let (offset, is_teammate) = (other.position - here, other.team == weight.team);
        let in_line = (1.0 - offset.x.abs() / (1.5 * Weight::DIAMETER)).max(0.0);
        backing[usize::from(is_teammate)] +=
            if offset.y > 0.0 { in_line * nearness(offset.y, 0.15) } else { 0.0 };
        pairing = pairing.max(if is_teammate { nearness(offset.length(), 0.1) } else { 0.0 });
    }
    let is_counting = all.iter().all(|other| other.team == weight.team || other.position.y < here.y);
    [
        1.0,
        f64::from(worth >= 2),
        f64::from(worth >= 3),
        nearness(to_the_end, 0.06) * 2.0,
        nearness(to_the_end, 0.4),
        (here.x.abs() / 0.2).powi(2),
        1.0 - (room[0].max(room[1]) / 0.09).min(1.0),
        1.0 - (room[0].min(room[1]) / 0.09).min(1.0),
        2.0 * backing[0],
        2.0 * backing[1],
        2.0 * pairing,
        f64::from(is_counting),
    ]
}
