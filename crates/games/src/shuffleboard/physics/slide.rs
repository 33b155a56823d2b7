//! The path of a weight that touches nothing, in closed form.
//!
//! With positions as x + iy, curl c, time to stop T and u = 1 − t/T, the velocity is v₀·u^(1+ic)
//! and the position p₀ + v₀T(1 − u^(2+ic))/(2 + ic).

use crate::shuffleboard::{Table, Vector, Weight};

/// The heading turns at this × spin × deceleration ÷ speed.
pub const CURL: f64 = 0.25;

/// Slower than this, in metres a second, a weight is at rest. It would not move a nanometre more.
const AT_REST: f64 = 1e-9;

#[derive(Debug, Clone, Copy)]
pub struct Slide {
    pub(super) position: Vector,
    pub(super) velocity: Vector,
    pub(super) speed: f64,
    /// Until it stops; 0 at rest.
    pub(super) duration: f64,
    curl: f64,
}

impl Slide {
    pub(super) const RESTING: Self =
        Self { position: Vector::ZERO, velocity: Vector::ZERO, speed: 0.0, duration: 0.0, curl: 0.0 };

    #[inline]
    pub fn of(weight: &Weight, table: &Table) -> Self {
        let Weight { position, velocity, .. } = *weight;
        if velocity.dot(velocity) < AT_REST * AT_REST {
            return Self { position, ..Self::RESTING };
        }
        let speed = velocity.length();
        Self { position, velocity, speed, duration: speed / table.deceleration(), curl: CURL * weight.spin }
    }

    #[inline]
    pub(super) fn is_moving(&self) -> bool {
        self.duration > 0.0
    }

    #[inline]
    pub(super) fn is_straight(&self) -> bool {
        self.curl == 0.0
    }

    /// Friction's part of the acceleration, which for a straight slide is all of it.
    #[inline]
    pub(super) fn braking(&self) -> Vector {
        if self.is_moving() { self.velocity * (-1.0 / self.duration) } else { Vector::ZERO }
    }

    /// At least the size of the acceleration, curl included.
    #[inline]
    pub(super) fn pull(&self) -> f64 {
        if self.is_moving() { self.speed / self.duration * (1.0 + self.curl * self.curl / 2.0) } else { 0.0 }
    }

    /// When it will have covered `distance`, if it gets that far.
    #[inline]
    pub(super) fn time_to_cover(&self, distance: f64) -> Option<f64> {
        let share_left = 1.0 - 2.0 * distance / (self.speed * self.duration);
        (share_left >= 0.0).then(|| 2.0 * distance / (self.speed * (1.0 + share_left.sqrt())))
    }

    /// The position and velocity after `time`.
    #[inline]
    pub(super) fn after(&self, time: f64) -> (Vector, Vector) {
        if !self.is_moving() || time == 0.0 {
            return (self.position, self.velocity);
        }
        let left = (1.0 - time / self.duration).max(0.0);
        if self.is_straight() {
            return (
                self.position + self.velocity * (time.min(self.duration) * (1.0 + left) / 2.0),
                self.velocity * left,
            );
        }
        // At the stop the turn is endless, but it multiplies zero.
        let (sine, cosine) = if left > 0.0 { libm::sincos(self.curl * libm::log(left)) } else { (0.0, 1.0) };
        let velocity = self.velocity.times(Vector::new(cosine, sine)) * left;
        (
            self.position
                + (self.velocity - velocity * left).times(Vector::new(2.0, self.curl).inverse())
                    * self.duration,
            velocity,
        )
    }

    /// Moves the weight that this slide was made from on by `time`.
    #[inline]
    pub fn advance(&self, weight: &mut Weight, time: f64) {
        (weight.position, weight.velocity) = self.after(time);
        if time >= self.duration {
            weight.stop();
        }
    }
}
