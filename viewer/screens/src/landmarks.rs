//! Where the controls are, so that `--json` can tell a script where to click.

use egui::{Context, Id, Pos2, Response};
use serde_json::{Map, Value, json};

fn with<R>(context: &Context, action: impl FnOnce(&mut Vec<(String, Option<Pos2>)>) -> R) -> R {
    context.data_mut(|data| action(data.get_temp_mut_or_default(Id::unique("landmarks"))))
}

pub fn clear(context: &Context) {
    with(context, Vec::clear);
}

pub fn mark(context: &Context, name: &str, place: Pos2) {
    with(context, |marks| marks.push((name.to_owned(), Some(place))));
}

pub fn all(context: &Context) -> Value {
    with(context, |marks| {
        marks
            .iter()
            .map(|(name, place)| (name.clone(), json!(place.map(|place| [place.x, place.y]))))
            .collect::<Map<_, _>>()
            .into()
    })
}

pub trait Landmark {
    /// Names a widget, if it can be used. One that is scrolled out of sight has no place.
    fn landmark(self, name: &str) -> Self;
}

impl Landmark for Response {
    fn landmark(self, name: &str) -> Self {
        if self.enabled() {
            let place = Some(self.rect.center()).filter(|&place| self.interact_rect.contains(place));
            with(&self.ctx, |marks| marks.push((name.to_owned(), place)));
        }
        self
    }
}
