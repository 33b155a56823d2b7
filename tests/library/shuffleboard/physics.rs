//! What must hold for every shot.

use plyground::games::shuffleboard::{Flight, Round, Shot, Size, State, Table, Team, Vector, Weight};
use plyground::{Model, Seed};
use proptest::prelude::*;
use rand::RngExt;

use super::{integrator, table, weight};

const DIAMETER: f64 = 2.0 * Weight::RADIUS;

#[derive(Debug, Clone)]
struct Case {
    table: Table,
    weights: Vec<Weight>,
    shot: Shot,
}

impl Case {
    /// A curled shot at a loose cluster.
    fn scattered(seed: u64) -> Self {
        let mut rng = Seed::new(seed).rng();
        let mut table = table([Size::Home, Size::Tournament][rng.random_range(0..2)]);
        (table.friction, table.restitution) = (rng.random_range(0.04..0.08), rng.random_range(0.7..1.0));
        let mut weights: Vec<Weight> = Vec::new();
        for _ in 0..7 {
            let new =
                weight(Team::B, rng.random_range(-0.15..0.15), table.length() - rng.random_range(0.1..0.6));
            weights.extend(
                weights.iter().all(|old| (old.position - new.position).length() > DIAMETER).then_some(new),
            );
        }
        let target = weights[0].position + Vector::new(rng.random_range(-0.06..0.06), 0.0);
        Self {
            shot: Shot::to_pass(
                &table,
                rng.random_range(-0.1..0.1),
                target,
                rng.random_range(0.0..2.0),
                rng.random_range(-0.6..0.6),
            ),
            table,
            weights,
        }
    }

    /// Touching rows and racks, dead-centre hits and grazes, at any speed and restitution.
    fn awkward(seed: u64) -> Self {
        let (mut case, mut rng) = (Self::scattered(seed), Seed::new(seed).named("awkward").rng());
        let mut pick = |options: &[f64]| options[rng.random_range(0..options.len())];
        let (front, rise) = (case.table.length() - 0.8, 0.75_f64.sqrt());
        let layouts: [&[(f64, f64)]; 4] = [
            &[(0.0, 0.0), (0.0, 1.0), (0.0, 2.0), (0.0, 3.0), (0.0, 4.0), (0.0, 5.0), (0.0, 6.0)],
            &[
                (0.0, 0.0),
                (-0.5, rise),
                (0.5, rise),
                (-1.0, 2.0 * rise),
                (0.0, 2.0 * rise),
                (1.0, 2.0 * rise),
            ],
            &[(-0.5, 0.0), (0.5, 0.0), (-1.5, 0.0), (1.5, 0.0), (0.0, rise)],
            &[(-1.0, 0.0), (1.0, 0.0), (-1.0, 1.0), (1.0, 1.0)],
        ];
        case.weights = layouts[seed as usize % 4]
            .iter()
            .map(|&(x, y)| weight(Team::B, x * DIAMETER, front + y * DIAMETER))
            .collect();
        case.table.restitution = pick(&[0.0, 0.0, 0.3, 0.9, 1.0]);
        let x = pick(&[0.0, 0.0, 1e-9, 0.01, DIAMETER, DIAMETER - 1e-12]);
        case.shot = Shot::to_pass(
            &case.table,
            x,
            Vector::new(x, front - DIAMETER),
            pick(&[0.0, 1e-3, 0.1, 1.0, 9.0]),
            pick(&[0.0, 0.0, 1e-6, 0.4]),
        );
        case
    }

    fn flight(&self) -> Flight {
        self.table.shoot(&self.weights, Team::A, self.shot).unwrap()
    }
}

fn cases() -> impl Strategy<Value = Case> {
    prop_oneof![any::<u64>().prop_map(Case::scattered), any::<u64>().prop_map(Case::awkward)]
}

fn momentum(weights: &[Weight]) -> Vector {
    weights.iter().fold(Vector::default(), |sum, weight| sum + weight.velocity)
}

fn energy(weights: &[Weight]) -> f64 {
    weights.iter().map(|weight| weight.velocity.dot(weight.velocity) / 2.0).sum()
}

#[test]
fn fresh_shots_agree_with_a_small_step_integrator() {
    let mut collided = 0;
    for case in (0..40).map(Case::scattered) {
        let flight = case.flight();
        for (found, expected) in flight.end().iter().zip(integrator::settle(&case.table, &flight.at(0.0))) {
            assert!(
                (found.position - expected).length() < 5e-5,
                "{found:?} is not at {expected:?} in {case:?}"
            );
        }
        collided += usize::from(flight.events().len() > 4);
    }
    assert!(collided > 20, "only {collided} shots hit anything");
}

proptest! {
    #![proptest_config(crate::seeded(600))]

    #[test]
    fn collisions_keep_momentum_and_add_no_energy(case in cases()) {
        let flight = case.flight();
        let events: Vec<_> = flight.events().collect();
        for pair in events.windows(2) {
            let ((since, earlier), (time, after)) = (pair[0], pair[1]);
            let before = if time - since < 1e-12 { earlier.to_vec() } else { flight.at(time - 1e-12) };
            if before.iter().zip(after).all(|(before, after)| before.state == after.state) {
                prop_assert!((momentum(&before) - momentum(after)).length() < 1e-8);
            }
            // Parting at 0.1 mm/s takes a quarter of its square.
            prop_assert!(energy(after) <= energy(&before) + 2.6e-9);
        }
    }

    #[test]
    fn every_shot_ends_and_no_weight_ever_overlaps_another(case in cases()) {
        let flight = case.flight();
        prop_assert!(flight.events().len() < 20_000 && flight.duration() < 16.0, "{} events", flight.events().len());
        prop_assert!(flight.end().iter().all(|weight| weight.velocity == Vector::default()));
        // At top speed, weights close by less than a radius between two of these times.
        let times = (0..(flight.duration() / 0.002) as u32).map(|tick| f64::from(tick) * 0.002);
        for weights in times.chain(flight.events().map(|(time, _)| time)).map(|time| flight.at(time)) {
            let on_table: Vec<Vector> = weights.iter().filter(|weight| weight.state != State::Off).map(|weight| weight.position).collect();
            for (index, &one) in on_table.iter().enumerate() {
                prop_assert!(one.x.abs() <= 0.254 + 1e-9 && one.y <= case.table.length() + 1e-9);
                prop_assert!(on_table[..index].iter().all(|&other| (one - other).length() > DIAMETER - 1e-7));
            }
        }
    }

    #[test]
    fn a_mirrored_shot_gives_the_mirrored_result(seed: u64) {
        let mirror = |weight: &Weight| (Vector::new(-weight.position.x, weight.position.y), weight.state);
        let case = Case::scattered(seed);
        let weights = case.weights.iter().map(|old| Weight::resting(old.team, mirror(old).0)).collect();
        let shot = Shot { x: -case.shot.x, aim: -case.shot.aim, spin: -case.shot.spin, ..case.shot };
        let mirrored: Vec<_> = Case { weights, shot, table: case.table }.flight().end().iter().map(mirror).collect();
        prop_assert_eq!(mirrored, case.flight().end().iter().map(|weight| (weight.position, weight.state)).collect::<Vec<_>>());
    }

    #[test]
    fn the_order_of_the_list_changes_nothing(case in cases()) {
        let reversed = Case { weights: case.weights.iter().rev().copied().collect(), ..case.clone() };
        let mut end = reversed.flight().end().to_vec();
        end[..case.weights.len()].reverse();
        prop_assert_eq!(end, case.flight().end().to_vec());
    }
}

#[test]
fn an_elastic_cut_sends_the_two_off_at_right_angles() {
    let mut table = table(Size::Home);
    table.restitution = 1.0;
    // Half a diameter off centre is a cut of 30°.
    let flight = table
        .shoot(&[weight(Team::B, DIAMETER / 2.0, 1.0)], Team::A, Shot { speed: 2.0, ..Shot::default() })
        .unwrap();
    let (time, after) = flight.events().nth(1).unwrap();
    let (speed, target, shooter) = (2.0 - 0.06 * 9.81 * time, after[0].velocity, after[1].velocity);
    assert!(
        (target.length() - speed * 0.75_f64.sqrt()).abs() < 1e-12
            && (shooter.length() - speed / 2.0).abs() < 1e-12
    );
    assert!(target.dot(shooter).abs() < 1e-12 && target.x > 0.0);
}

#[test]
fn a_curled_shot_comes_to_rest_right_behind_a_guard_on_both_tables() {
    for table in [Size::Tournament, Size::Home].map(table) {
        let (hidden, guard) =
            (Vector::new(0.0, table.length() - 0.07), weight(Team::B, 0.0, table.length() - 0.57));
        let flight = table.shoot(&[guard], Team::A, Shot::to_rest_at(&table, 0.0, hidden, 0.7)).unwrap();
        assert!(
            flight.end()[0] == guard && (flight.end()[1].position - hidden).length() < 1e-9,
            "{:?}",
            flight.end()
        );
    }
}

#[test]
fn a_rounds_flight_ends_where_its_step_does_and_a_step_allocates_nothing() {
    let mut round = Round::new(table(Size::Home), Team::A).unwrap();
    for nth in 0..8 {
        let shot = Shot::to_rest_at(round.table(), 0.0, Vector::new(0.0, 1.5 + 0.05 * f64::from(nth)), 0.2);
        let flight = round.flight(shot);
        assert_eq!(allocation_counter::measure(|| round.clone().step(shot)).count_total, 0);
        round.step(shot);
        assert!(flight.end() == round.weights() && (nth == 0 || flight.events().len() > 2));
    }
}

#[test]
fn a_shot_out_of_range_is_played_as_the_nearest_allowed() {
    let mut round = Round::new(table(Size::Home), Team::A).unwrap();
    round.step(Shot { x: f64::NAN, speed: f64::INFINITY, aim: 0.0, spin: f64::NAN });
    assert_eq!((round.weights()[0].position, round.weights()[0].state), (Vector::new(0.0, 2.44), State::Off));
}
