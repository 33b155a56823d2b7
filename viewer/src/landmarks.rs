//! Where the controls are, so that `--json` can tell a script where to click.

use egui::{Context, Id, Pos2, Response};
use serde_json::{Map, Value, json};

fn with<R>(context: &Context, action: impl FnOnce(&mut Vec<(String, Pos2)>) -> R) -> R {
    context.data_mut(|data| action(data.get_temp_mut_or_default(Id::unique("landmarks"))))
}

pub fn clear(context: &Context) {
    with(context, Vec::clear);
}

pub fn mark(context: &Context, name: &str, place: Pos2) {
    with(context, |marks| marks.push((name.to_owned(), place)));
}

pub fn all(context: &Context) -> Value {
    with(context, |marks| {
        marks
            .iter()
            .map(|(name, place)| (name.clone(), json!([place.x, place.y])))
            .collect::<Map<_, _>>()
            .into()
    })
}

pub trait Landmark {
    /// Names a widget, if it can be used.
    fn landmark(self, name: &str) -> Self;
}

impl Landmark for Response {
    fn landmark(self, name: &str) -> Self {
        if self.enabled() {
            mark(&self.ctx, name, self.rect.center());
        }
        self
    }
}
