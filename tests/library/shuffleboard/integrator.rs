//! The laws of motion taken in small steps: slow, and sharing no formula with the real simulation.

use plyground::games::shuffleboard::{Table, Vector, Weight};

const STEP: f64 = 2e-4;

#[derive(Clone, Copy)]
struct Disc {
    position: Vector,
    speed: f64,
    /// To the right of straight up.
    heading: f64,
    spin: f64,
    is_off: bool,
}

impl Disc {
    fn velocity(self) -> Vector {
        Vector::new(self.heading.sin(), self.heading.cos()) * self.speed
    }

    fn with_velocity(self, velocity: Vector) -> Self {
        Self { speed: velocity.length(), heading: velocity.x.atan2(velocity.y), ..self }
    }

    /// By the midpoint rule.
    fn after(self, time: f64, deceleration: f64) -> Self {
        if self.speed == 0.0 {
            return self;
        }
        let time = time.min(self.speed / deceleration);
        let halfway_speed = self.speed - deceleration * time / 2.0;
        let turn = 0.25 * self.spin * deceleration / halfway_speed * time;
        let halfway = Self { speed: halfway_speed, heading: self.heading + turn / 2.0, ..self };
        let speed = Some(self.speed - deceleration * time).filter(|&speed| speed > 1e-12);
        let moved = Self {
            position: self.position + halfway.velocity() * time,
            heading: self.heading + turn,
            ..self
        };
        Self { speed: speed.unwrap_or(0.0), spin: speed.map_or(0.0, |_| self.spin), ..moved }
    }

    fn is_past_an_edge(self, table: &Table) -> bool {
        !self.is_off
            && (self.position.x.abs() > table.width() / 2.0
                || !(0.0..=table.length()).contains(&self.position.y))
    }
}

fn colliding(discs: &[Disc]) -> Option<(usize, usize)> {
    let mut pairs = (0..discs.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    pairs.find(|&(first, second)| {
        let (first, second) = (discs[first], discs[second]);
        let apart = second.position - first.position;
        let touches =
            apart.dot(apart) < 4.0 * Weight::RADIUS * Weight::RADIUS && !first.is_off && !second.is_off;
        touches && (first.velocity() - second.velocity()).dot(apart) > 0.0
    })
}

/// Where `weights` come to rest.
pub fn settle(table: &Table, weights: &[Weight]) -> Vec<Vector> {
    let disc = |weight: &Weight| {
        Disc { position: weight.position, speed: 0.0, heading: 0.0, spin: weight.spin, is_off: false }
            .with_velocity(weight.velocity)
    };
    let (mut discs, mut step): (Vec<Disc>, f64) = (weights.iter().map(disc).collect(), STEP);
    while discs.iter().any(|disc| disc.speed > 0.0) {
        let next: Vec<Disc> = discs.iter().map(|disc| disc.after(step, table.friction * 9.81)).collect();
        let has_event = colliding(&next).is_some() || next.iter().any(|disc| disc.is_past_an_edge(table));
        // A step that holds an event is halved until it ends just past it.
        if has_event && step > 1e-11 {
            step /= 2.0;
            continue;
        }
        (discs, step) = (next, (2.0 * step).min(STEP));
        discs
            .iter_mut()
            .filter(|disc| disc.is_past_an_edge(table))
            .for_each(|disc| (disc.is_off, disc.speed) = (true, 0.0));
        if let Some((first, second)) = colliding(&discs) {
            let apart = discs[second].position - discs[first].position;
            let (normal, before) =
                (apart * (1.0 / apart.length()), [first, second].map(|index| discs[index].velocity()));
            let impulse = normal * ((1.0 + table.restitution) / 2.0 * (before[0] - before[1]).dot(normal));
            discs[first] = discs[first].with_velocity(before[0] - impulse);
            discs[second] = discs[second].with_velocity(before[1] + impulse);
        }
    }
    discs.iter().map(|disc| disc.position).collect()
}
