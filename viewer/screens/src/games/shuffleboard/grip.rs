//! The hand on the weight: press, slide or drag back, release.

use egui::{Pos2, Vec2};
use plyground::games::shuffleboard::{Shot, Table, Vector, Weight};

use super::power::Power;
use plyground::games::shuffleboard::art::{Layout, View};

/// A small weight can be taken from this many points away.
const LEAST_REACH: f32 = 11.0;

/// A press within this share of the radius from the centre gives no spin.
const NO_SPIN: f32 = 0.15;

/// The pointer must go this many points before it counts as sliding, or as drawn back.
const SLIDE_AFTER: f32 = 18.0;
const DRAWN_AFTER: f32 = 10.0;

/// How far an arrow key slides the weight, in metres.
const NUDGE: f64 = 0.02;

/// In fine aim the pointer counts for this share of its movement. An arrow key moves it by this many points.
const FINE: f32 = 0.1;

#[derive(Debug, Clone, Copy)]
struct Hold {
    view: View,
    pressed: Pos2,
    pointer: Pos2,
    /// What fine aim has added to the pointer.
    trim: Vec2,
    /// Where the weight was across the table at the press.
    x: f64,
    spin: f64,
    is_drawn_back: bool,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Grip {
    /// Where the weight in hand is across the table.
    pub x: f64,
    pub is_fine: bool,
    hold: Option<Hold>,
}

/// A drag that would shoot if it ended now.
#[derive(Debug, Clone, Copy)]
pub struct Aim {
    pub view: View,
    pub pointer: Pos2,
    pub shot: Shot,
    /// From 0 to 1.
    pub power: f64,
}

/// Where a view lets a person shoot.
pub trait Hand {
    /// Where the weight in hand is, at `x` across the table.
    fn hand(&self, x: f64) -> Pos2;

    /// The length of a drag at full power, which ends inside the view.
    fn full_drag(&self) -> f32;
}

impl Hand for View {
    fn hand(&self, x: f64) -> Pos2 {
        self.place(Vector::new(x, Shot::START_Y))
    }

    fn full_drag(&self) -> f32 {
        (self.area.bottom() - self.hand(0.0).y - 4.0).max(40.0)
    }
}

fn reach(view: &View) -> f32 {
    view.radius().max(LEAST_REACH)
}

/// How far right of the centre to press for this spin, in points.
pub fn press_for(view: &View, spin: f64) -> f32 {
    if spin == 0.0 {
        0.0
    } else {
        -(spin.signum() as f32) * (NO_SPIN + (1.0 - NO_SPIN) * spin.abs() as f32) * reach(view)
    }
}

impl Grip {
    pub fn at(x: f64) -> Self {
        Self { x, ..Self::default() }
    }

    /// Takes the weight if the press is on it. A press beside it moves it there first.
    pub fn press(&mut self, pointer: Pos2, layout: &Layout, table: &Table) {
        let Some(view) =
            [layout.whole, layout.shooting_end].into_iter().find(|view| view.area.contains(pointer))
        else {
            return;
        };
        let offset = pointer - view.hand(self.x);
        let across = f64::from((pointer.x - view.origin.x) / view.scale);
        let off_centre = if offset.length() <= reach(&view) + 1.0 {
            offset.x / reach(&view)
        } else if offset.y.abs() <= reach(&view) && across.abs() <= table.width() / 2.0 {
            self.slide_to(across, table);
            0.0
        } else {
            return;
        };
        // A push right of the centre turns a weight anticlockwise, which curls it left.
        let spin =
            -off_centre.signum() * ((off_centre.abs() - NO_SPIN) / (1.0 - NO_SPIN)).clamp(0.0, 1.0) + 0.0;
        self.hold = Some(Hold {
            view,
            pressed: pointer,
            pointer,
            trim: Vec2::ZERO,
            x: self.x,
            spin: spin.into(),
            is_drawn_back: false,
        });
    }

    fn slide_to(&mut self, x: f64, table: &Table) {
        let most = table.width() / 2.0 - Weight::RADIUS;
        self.x = x.clamp(-most, most);
    }

    pub fn drag(&mut self, pointer: Pos2, table: &Table) {
        let Some(hold) = &mut self.hold else { return };
        let moved = pointer - hold.pressed;
        if self.is_fine && hold.is_drawn_back {
            hold.trim -= (1.0 - FINE) * (pointer - hold.pointer);
        }
        hold.pointer = pointer;
        hold.is_drawn_back |= moved.y > DRAWN_AFTER && pointer.y > hold.view.hand(0.0).y + DRAWN_AFTER;
        let Hold { x, view, is_drawn_back, .. } = *hold;
        if !is_drawn_back && (self.x != x || moved.x.abs() > SLIDE_AFTER.max(2.0 * moved.y.abs())) {
            self.slide_to(x + f64::from(moved.x / view.scale), table);
        }
    }

    /// An arrow key turns a shot that is being aimed towards `side`, and otherwise slides the weight there.
    pub fn nudge(&mut self, side: f32, table: &Table) {
        match &mut self.hold {
            Some(hold) if hold.is_drawn_back => hold.trim.x -= side * FINE,
            _ => self.slide_to(self.x + f64::from(side) * NUDGE, table),
        }
    }

    /// The weight leaves along the line from the pointer through its centre.
    pub fn aim(&self, table: &Table) -> Option<Aim> {
        let Hold { view, pointer, trim, spin, .. } = self.hold.filter(|hold| hold.is_drawn_back)?;
        let pointer = pointer + trim;
        let back = Some(pointer - view.hand(self.x)).filter(|back| back.y > DRAWN_AFTER)?;
        let power = f64::from(back.length() / view.full_drag()).min(1.0);
        Some(Aim {
            view,
            pointer,
            power,
            shot: Shot {
                x: self.x,
                speed: Power::on(table).speed(power),
                aim: f64::from(-back.x).atan2(back.y.into()) + 0.0,
                spin,
            },
        })
    }

    pub fn release(&mut self, pointer: Pos2, table: &Table) -> Option<Shot> {
        self.drag(pointer, table);
        let shot = self.aim(table).map(|aim| aim.shot);
        self.cancel();
        shot
    }

    pub fn cancel(&mut self) {
        self.hold = None;
    }

    /// The spin of the press, while the weight is held.
    pub fn spin(&self) -> Option<f64> {
        self.hold.map(|hold| hold.spin)
    }
}
