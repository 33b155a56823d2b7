//! The metric that colours a results folder, and the key to its colours.

use egui::{Color32, RichText, Sense, Ui, vec2};
use plyground::Summary;

use crate::{paint, theme};

pub struct Shading {
    pub metric: String,
    /// The values at the two ends of the ramp. A rate always has its whole range, as in the plots.
    range: [f64; 2],
}

impl Shading {
    pub fn by(summary: &Summary, metric: &str) -> Self {
        let means = summary.cells().iter().filter_map(|cell| Some(cell.metric(metric)?.mean));
        let spread =
            means.map(|mean| [mean; 2]).reduce(|[low, high], [mean, _]| [low.min(mean), high.max(mean)]);
        Self {
            metric: metric.to_owned(),
            range: spread.filter(|_| !summary.is_rate(metric)).unwrap_or([0.0, 1.0]),
        }
    }

    /// The colour for `value`, and one for writing on it.
    pub fn colours(&self, value: Option<f64>) -> [Color32; 2] {
        let [low, high] = self.range;
        match value.map(|value| (value - low) / (high - low).max(1e-12)) {
            Some(share) => [ramp(share), if share > 0.55 { Color32::BLACK } else { Color32::WHITE }],
            None => [theme::RAISED, theme::MUTED],
        }
    }

    pub fn key(&self, ui: &mut Ui, summary: &Summary) {
        const STRIPS: u8 = 8;
        let [low, high] = self
            .range
            .map(|end| RichText::new(summary.show_briefly(&self.metric, end)).small().color(theme::MUTED));
        ui.horizontal(|ui| {
            ui.label(low);
            let (bar, _) = ui.allocate_exact_size(vec2(120.0, 10.0), Sense::hover());
            for strip in 0..STRIPS {
                let shares = [strip, strip + 1].map(|edge| f32::from(edge) / f32::from(STRIPS));
                let [left, right] = shares.map(|share| bar.left() + share * bar.width());
                let [from, to] = shares.map(|share| ramp(share.into()));
                paint::shaded(ui.painter(), bar.with_min_x(left).with_max_x(right), [from, to, from, to]);
            }
            ui.label(high);
            ui.add(egui::Label::new(summary.label(&self.metric)).truncate());
        });
    }
}

fn ramp(share: f64) -> Color32 {
    let colour = colorous::VIRIDIS.eval_continuous(share);
    Color32::from_rgb(colour.r, colour.g, colour.b)
}
