//! What shells and fireballs do to the others.

use super::{Body, Classic};
use crate::classic::Kind;

fn reaches(striker: &Body, target: &Body) -> bool {
    let (dx, dy) = (striker.x - target.x, striker.y - target.y);
    let is_target = !target.is_removed && (target.kind.is_enemy() || target.kind == Kind::Shell);
    is_target && dx.abs() < 16.0 && dy > -target.kind.height() && dy < striker.kind.height()
}

impl Classic<'_> {
    /// The shells strike first. A new fireball can strike, and comes last.
    pub(super) fn strike(&mut self) {
        let (bodies, counts, listed) = (&mut self.bodies[..], &mut self.core.counts, self.core.listed);
        for shell in 0..listed {
            if !bodies[shell].is_armed {
                continue;
            }
            for target in (0..listed).filter(|&target| target != shell) {
                if !bodies[shell].is_removed && reaches(&bodies[shell], &bodies[target]) {
                    bodies[target].is_removed = true;
                    bodies[shell].is_removed = bodies[target].kind == Kind::Shell;
                    counts.shell_kills += 1;
                }
            }
        }
        for index in 0..bodies.len() {
            let fireball = bodies[index];
            if fireball.kind == Kind::Fireball
                && !fireball.is_removed
                && let Some(target) = bodies[..listed].iter_mut().find(|target| reaches(&fireball, target))
            {
                let burns = !matches!(target.kind, Kind::Spiky | Kind::Bullet | Kind::Shell);
                target.is_removed = burns || (target.kind == Kind::Shell && target.facing == 0);
                counts.fire_kills += u32::from(burns);
                bodies[index].is_removed = true;
            }
        }
    }
}
