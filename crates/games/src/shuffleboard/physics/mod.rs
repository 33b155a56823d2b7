//! From one event to the next: a collision, a weight leaving the table, a weight stopping.

mod contact;
mod edge;
mod slide;

use smallvec::SmallVec;

use super::{State, Table, Vector, Weight};

pub(super) use slide::{CURL, Slide};

/// Weights part at least this fast, in metres a second, or touching ones would collide without end.
const LEAST_PARTING_SPEED: f64 = 1e-4;

/// Closer than this, in metres, counts as touching.
const TOUCHING: f64 = 1e-10;

#[derive(Debug, Clone, Copy)]
enum Event {
    Stop,
    Off(usize),
    Collision(usize, usize),
}

/// Runs until every weight rests, and then calls the fouls. `watch` is shown the weights after each
/// event, with the time since the one before.
pub(super) fn settle(table: &Table, weights: &mut [Weight], mut watch: impl FnMut(f64, &[Weight])) {
    let mut slides = SmallVec::<[Slide; 8]>::from_elem(Slide::RESTING, weights.len());
    let slides = slides.as_mut_slice();
    loop {
        for (slide, weight) in slides.iter_mut().zip(&*weights) {
            *slide = Slide::of(weight, table);
        }
        let Some((time, event)) = next_event(table, weights, slides) else { break };
        for (weight, slide) in weights.iter_mut().zip(&*slides) {
            slide.advance(weight, time);
        }
        match event {
            Event::Stop => {}
            Event::Off(index) => edge::drop_off(&mut weights[index], table),
            Event::Collision(first, second) => {
                let (before, after) = weights.split_at_mut(second);
                collide(&mut before[first], &mut after[0], table.restitution);
            }
        }
        watch(time, weights);
    }
    for weight in weights {
        if weight.is_in_play() && table.worth(weight) == 0 {
            weight.state = State::Foul;
        }
    }
}

/// The earliest event and the time until it, while anything moves.
fn next_event(table: &Table, weights: &[Weight], slides: &[Slide]) -> Option<(f64, Event)> {
    let moving = || slides.iter().enumerate().filter(|(_, slide)| slide.is_moving());
    let mut next = (moving().map(|(_, slide)| slide.duration).reduce(f64::min)?, Event::Stop);
    for (index, slide) in moving() {
        // Each pair once: from its moving weight, or from the first if both move.
        let partners = (0..weights.len())
            .filter(|&other| weights[other].is_in_play() && (other > index || !slides[other].is_moving()));
        for other in partners {
            let Some(time) = contact::time(slide, &slides[other], next.0) else { continue };
            let event = Event::Collision(index.min(other), index.max(other));
            if time < next.0 || precedence(event, slides) < precedence(next.1, slides) {
                next = (time, event);
            }
        }
    }
    for (index, slide) in moving() {
        next = edge::time(slide, table, next.0).map_or(next, |time| (time, Event::Off(index)));
    }
    Some(next)
}

/// Of collisions at the same instant the harder goes first, then the nearer, then the one further
/// left. Their places in the list never decide.
fn precedence(event: Event, slides: &[Slide]) -> [f64; 3] {
    let Event::Collision(first, second) = event else { return [f64::NEG_INFINITY; 3] };
    let (first, second) = (&slides[first], &slides[second]);
    let Vector { x, y } = first.position + second.position;
    [(second.velocity - first.velocity).dot(second.position - first.position), y, x]
}

/// An impulse between equal masses, along the line through their centres.
fn collide(first: &mut Weight, second: &mut Weight, restitution: f64) {
    let apart = second.position - first.position;
    let normal = apart * (1.0 / apart.length().max(f64::MIN_POSITIVE));
    let closing = (first.velocity - second.velocity).dot(normal);
    let impulse = normal * ((closing + (restitution * closing).max(LEAST_PARTING_SPEED)) / 2.0);
    (first.velocity, second.velocity) = (first.velocity - impulse, second.velocity + impulse);
}

/// The time for which a gap cannot close, if it widens at `rate` now and that rate never falls
/// faster than `pull`. Stepping by it closes in on a contact as Newton's method would, and never
/// passes one.
#[inline]
fn safe_step(gap: f64, rate: f64, pull: f64) -> f64 {
    // A gap that is closed but not closing is given a little slack, so that time moves on.
    let gap = gap.max(TOUCHING);
    let root = (rate * rate + 2.0 * pull * gap).sqrt();
    if rate > 0.0 { (rate + root) / pull } else { 2.0 * gap / (root - rate) }
}
