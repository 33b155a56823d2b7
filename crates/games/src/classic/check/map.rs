//! A level's map with the route that a check found.

use super::{Check, Verdict};
use crate::classic::{Classic, ClassicEnv, World};
use plyground_core::Model;
use plyground_core::episode::Environment;

pub fn svg(world: &World, check: &Check) -> Option<String> {
    let (map, mut state) = (ClassicEnv::map(world)?, world.start());
    let spot = |state: &Classic| Some(map.spot(ClassicEnv::locate(state)?.0));
    let mut route = vec![spot(&state)?];
    for pair in check.actions.chunks(2) {
        for &buttons in pair {
            state.step(buttons);
        }
        route.extend(spot(&state));
    }
    let mut overlay = format!(r#"<polyline class="route" points="{}"/>"#, route.join(" "));
    if check.result != Verdict::Won {
        overlay += &format!(r#"<circle class="stop" r="1.4" transform="translate({})"/>"#, spot(&state)?);
    }
    Some(map.svg(&overlay, 6))
}
