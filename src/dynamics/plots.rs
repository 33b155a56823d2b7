//! The pictures of the dynamics.

use serde_json::Value;

use super::Dynamics;
use super::study::{Basis, Study};
use super::words::format_share;
use crate::plot::{
    Chart, Edge, Flow, Graph, Heading, Legend, MAX_SERIES, Mark, Node, Panel, Paper, Picture, Quantity, Style,
};
use crate::report::Dataset;
use crate::report::appearance::{Appearance, PlotKind};
use crate::report::layouts::Layout;
use crate::summary::Column;
use crate::{Description, Metric};
use plyground_core::input::tree::{Table, settings};
use plyground_core::wording::format::{counted, number, percent};
use plyground_stats::Estimate;
use plyground_stats::dynamics::{Payoffs, RestPoint, Stability};

/// The matrix has room for the values of this many kinds.
const MAX_IN_MATRIX: usize = 20;

/// The arrows of the flow start on a lattice with this many steps along a side.
const LATTICE: u32 = 15;

const BANDS: &str = "Bands are 95% intervals.";

impl Dynamics {
    /// Each with the stem of its files.
    pub(super) fn pictures(&self, study: &Study) -> Vec<(&'static str, Picture)> {
        let (figures, points) = (&study.figures, &study.points);
        let time = Quantity::new("time", Style::Plain);
        let alpha = Quantity { is_log: true, ..Quantity::new("selection strength α", Style::Plain) };
        let over_time = "An infinite population under the replicator equation.";
        let by_alpha = format!(
            "The share of its time that a population of {} with rare mutation spends as each kind.",
            self.options.population
        );
        let curves = |words, x: &Quantity, places, mixes| {
            self.paper.figure(|paper| self.curves(study, words, x.clone(), places, mixes, paper))
        };
        let mut pictures = vec![
            (
                "shares",
                curves(
                    ["Shares over time", "share of the population", over_time],
                    &time,
                    &points.curve_times,
                    &figures.curve,
                ),
            ),
            (
                "alpha-rank",
                curves(["α-rank against α", "α-rank", &by_alpha], &alpha, &points.alphas, &figures.by_alpha),
            ),
            ("invasions", self.paper.figure(|paper| self.graph(study, paper))),
        ];
        if study.kinds.len() >= 3 {
            pictures.push(("flow", self.paper.figure(|paper| self.flow(study, paper))));
        }
        pictures.push(("payoff", self.matrix(study)));
        pictures
    }

    /// α-rank in every setting.
    pub(super) fn overview(&self) -> Picture {
        let rows = self.studies.iter().flat_map(|study| {
            let row = |(kind, &share): (&String, &Estimate)| {
                (study.setting.clone().into_iter().chain([named("kind", kind)]).collect(), share)
            };
            study.kinds.iter().zip(&study.figures.alpha_rank).map(row)
        });
        let mut dataset = dataset(Metric::rate("alpha_rank", "α-rank"), rows.collect(), self.caption.clone());
        let by = dataset.place("kind");
        let x = dataset.by_prominence().into_iter().find(|&dimension| Some(dimension) != by);
        if let Some(by) = by {
            dataset.sort(by);
        }
        let appearance = Appearance {
            kind: Some(PlotKind::Heatmap),
            title: Some("α-rank in each setting".to_owned()),
            ..Appearance::default()
        };
        Layout { x, by, appearance, ..Layout::default() }.figure(&dataset, self.paper)
    }

    /// It shows the first so many kinds by α-rank.
    fn heading(&self, study: &Study, title: &str, notes: &[&str], shown: usize, paper: Paper) -> Heading {
        let all = counted(study.kinds.len() as u64, "kind");
        Heading {
            title: title.to_owned(),
            caption: if study.setting.is_empty() {
                self.caption.clone()
            } else {
                format!("{} · {}", self.caption, settings(&study.setting))
            },
            notes: notes.iter().map(ToString::to_string).collect(),
            left_out: Vec::from_iter(
                (shown < study.kinds.len())
                    .then(|| format!("Of {all}, the {shown} with the highest α-rank are shown.")),
            ),
            paper,
            ..Heading::default()
        }
    }

    fn curves(
        &self,
        study: &Study,
        [title, y, note]: [&str; 3],
        x: Quantity,
        places: &[f64],
        mixes: &[Estimate],
        paper: Paper,
    ) -> Picture {
        let shown = leading(study, MAX_SERIES);
        let mark = |(&x, share): (&f64, Estimate)| Mark { is_banded: true, ..Mark::at(x, share) };
        let content = shown
            .iter()
            .map(|&kind| places.iter().zip(study.of_kind(mixes, kind)).map(mark).collect())
            .collect();
        let notes = [note, BANDS];
        // Among many kinds, all the shares may be small.
        let highest = mixes.iter().map(|share| share.upper()).fold(0.0, f64::max);
        Chart {
            heading: self.heading(
                study,
                title,
                &notes[..if study.resamples.is_empty() { 1 } else { 2 }],
                shown.len(),
                paper,
            ),
            x: vec![x],
            y: vec![Quantity {
                range: (highest < 0.25).then_some((0.0, highest)),
                ..Quantity::new(y, Style::Rate)
            }],
            legend: Legend {
                names: shown.iter().map(|&kind| study.kinds[kind].clone()).collect(),
                ..Legend::default()
            },
            panels: vec![Panel { title: String::new(), content }],
            is_joined: true,
            guides: Vec::new(),
        }
        .draw()
    }

    fn graph(&self, study: &Study, paper: Paper) -> Picture {
        let (shown, figures) = (leading(study, MAX_SERIES), &study.figures);
        let node = |&kind: &usize| {
            let share = figures.alpha_rank[kind];
            // A column of a paper has no room for the intervals, which the figure of α-rank has.
            let detail =
                if paper.size.is_some() { format_share(share.mean) } else { share.show(format_share) };
            Node { name: study.kinds[kind].clone(), detail, weight: share.mean }
        };
        let edge = |ends: [usize; 2]| {
            let [resident, mutant] = ends.map(|node| shown[node]);
            let weight = libm::exp(figures.log_fixation[resident * study.kinds.len() + mutant].mean);
            study.invasions.is_invaded_by(resident, mutant).then(|| Edge {
                ends,
                label: format_share(weight),
                weight,
            })
        };
        let pairs = (0..shown.len()).flat_map(|from| (0..shown.len()).map(move |to| [from, to]));
        let note = format!(
            "An arrow leads to a kind that {}invades. Its width shows one mutant's chance of taking over, which by drift is {}. A disc's area shows α-rank.",
            study.clearly(),
            percent(1.0 / f64::from(self.options.population))
        );
        let heading = self.heading(study, "Who invades whom", &[&note], shown.len(), paper);
        Graph { heading, nodes: shown.iter().map(node).collect(), edges: pairs.filter_map(edge).collect() }
            .draw()
    }

    fn flow(&self, study: &Study, paper: Paper) -> Picture {
        let mut three = leading(study, 3).to_vec();
        three.sort_unstable();
        let game = study.payoffs.among(&three);
        let lattice = (1..LATTICE)
            .flat_map(|left| (1..LATTICE - left).map(move |right| [left, right, LATTICE - left - right]));
        let arrows = lattice
            .filter_map(|steps| arrow(&game, steps.map(|steps| f64::from(steps) / f64::from(LATTICE))));
        let times = Vec::from_iter((0..=1500).map(|step| study.end() * f64::from(step) / 1500.0));
        let path = game
            .replicator(&Vec::from_iter(three.iter().map(|&kind| study.points.start[kind])), &times)
            .unwrap_or_default();
        let resampled =
            Vec::from_iter(study.resamples.iter().map(|payoffs| payoffs.among(&three).rest_points()));
        let rest_point = |point: RestPoint| {
            let is_alike = |other: &RestPoint| {
                other.stability == point.stability
                    && other.mix.map(|share| share > 0.0) == point.mix.map(|share| share > 0.0)
            };
            let agreeing = resampled.iter().filter(|points| points.iter().any(is_alike)).count();
            let is_clear =
                !matches!(study.basis, Basis::TooFew(_)) && agreeing as f64 >= 0.95 * resampled.len() as f64;
            match point.stability {
                Stability::Stable if is_clear => (point.mix, 0),
                Stability::Unstable if is_clear => (point.mix, 1),
                _ => (point.mix, 2),
            }
        };
        let scatter = Vec::from_iter(resampled.iter().flat_map(|points| &points[3..]).map(|point| point.mix));
        let note = if study.starts_at_rest() {
            "Darker arrows are faster.".to_owned()
        } else {
            let end = number(study.end());
            format!(
                "Darker arrows are faster. The bold line goes from the start, at the square, to time {end}."
            )
        };
        let notes = [&note, "Pale dots are the rest points of the resamples."];
        let title =
            if study.kinds.len() > 3 { "The flow among three kinds alone" } else { "The flow between mixes" };
        Flow {
            heading: self.heading(study, title, &notes[..if scatter.is_empty() { 1 } else { 2 }], 3, paper),
            corners: [0, 1, 2].map(|corner| study.kinds[three[corner]].clone()),
            arrows: arrows.collect(),
            path: path.iter().map(|mix| [mix[0], mix[1], mix[2]]).collect(),
            rest_points: game.rest_points().into_iter().map(rest_point).collect(),
            scatter,
        }
        .draw()
    }

    fn matrix(&self, study: &Study) -> Picture {
        let (shown, kinds) = (leading(study, MAX_IN_MATRIX), &study.kinds);
        let square = |own: usize, other: usize| {
            (
                Table::from_iter([named("opponent", &kinds[other]), named("player", &kinds[own])]),
                study.figures.payoff[own * kinds.len() + other],
            )
        };
        let rows = shown.iter().flat_map(|&own| shown.iter().map(move |&other| square(own, other)));
        let Heading { title, caption, left_out, .. } =
            self.heading(study, "What each kind earns against each", &[], shown.len(), self.paper);
        let dataset = Dataset {
            left_out,
            ..dataset(Metric::mean("payoff", "payoff", &self.unit), rows.collect(), caption)
        };
        let appearance = Appearance {
            kind: Some(PlotKind::Heatmap),
            title: Some(title),
            keeps_order: true,
            ..Appearance::default()
        };
        Layout { x: Some(0), by: Some(1), appearance, ..Layout::default() }.figure(&dataset, self.paper)
    }
}

fn leading(study: &Study, most: usize) -> &[usize] {
    &study.ranking[..study.ranking.len().min(most)]
}

fn named(key: &str, name: &str) -> (String, Value) {
    (key.to_owned(), name.into())
}

fn dataset(metric: Metric, rows: Vec<(Table, Estimate)>, caption: String) -> Dataset {
    Dataset::new(&Description::new("", ""), Column { name: metric.name.clone(), metric }, &rows, caption)
}

/// A stretch of the flow of a fixed length from `start`, and the speed there. `None` if nothing moves.
fn arrow(game: &Payoffs, start: [f64; 3]) -> Option<(Vec<[f64; 3]>, f64)> {
    const STEPS: usize = 8;
    let velocity = |mix: [f64; 3]| {
        let rates = game.growth_rates(&mix);
        let velocity = [0, 1, 2].map(|kind| mix[kind] * rates[kind]);
        let speed = velocity.iter().map(|part| part * part).sum::<f64>().sqrt();
        (speed > 1e-9 * game.spread()).then_some((velocity, speed))
    };
    let next = |&mix: &[f64; 3]| {
        let (velocity, speed) = velocity(mix)?;
        Some([0, 1, 2].map(|kind| mix[kind] + velocity[kind] / speed / (STEPS as f64 * f64::from(LATTICE))))
    };
    Some((std::iter::successors(Some(start), next).take(STEPS + 1).collect(), velocity(start)?.1))
}
