//! Each parameter's main effect, and its share of the variance.

use crate::plot::{Bars, Chart, Heading, Legend, MAX_SERIES, Mark, Panel, Picture, Quantity, Style};
use crate::report::effects::{Effects, Fit, Parameter};
use crate::report::layouts::{MAX_MARKS, WHISKERS};
use crate::report::{Dataset, Report};
use plyground_core::input::tree::{label, settings};
use plyground_core::wording::format::{counted, grouped};
use plyground_stats::Estimate;

const MAX_PARAMETERS: usize = 16;

/// Each with the ending of its file's name. The parameters that matter most come first.
pub(super) fn plots(report: &Report, effects: &Effects, column: usize) -> Vec<(&'static str, Picture)> {
    let (Report { results, summary, .. }, all_fits) = (report, &effects.fits[&column]);
    let (fits, metric) = (&all_fits[..all_fits.len().min(MAX_SERIES)], &summary.columns[column]);
    let weight = |parameter: usize| {
        fits.iter().filter_map(|fit| Some(fit.effects.get(parameter)?.share.mean)).sum::<f64>()
    };
    let mut order = Vec::from_iter(0..effects.parameters.len());
    order.sort_by(|&one, &other| weight(other).total_cmp(&weight(one)));
    order.truncate(MAX_PARAMETERS);

    let mut left_out = Vec::new();
    for (shown, all, noun) in
        [(fits.len(), all_fits.len(), "setting"), (order.len(), effects.parameters.len(), "parameter")]
    {
        if shown < all {
            left_out.push(format!(
                "{shown} of {} are shown; effects.csv has them all.",
                counted(all as u64, noun)
            ));
        }
    }
    let heading = |title: String, note: String| Heading {
        title,
        caption: Dataset::caption(results, summary),
        notes: [note]
            .into_iter()
            .chain(results.manifest.notices.clone())
            .chain(summary.failures_note())
            .collect(),
        left_out: left_out.clone(),
        ..Heading::default()
    };
    let names = effects.settings[..fits.len()].iter().filter(|_| fits.len() > 1).map(settings);
    let legend = Legend { names: names.collect(), ..Legend::default() };
    let every =
        (order.len() * fits.iter().map(|fit| fit.cells.len()).sum::<usize>()).div_ceil(2 * MAX_MARKS).max(1);
    let marks = |parameter: usize, fit: &Fit| {
        let dot = |&position: &usize| {
            let cell = &summary.cells[position];
            let mark = Mark::at(
                effects.parameters[parameter].place(&cell.params),
                Estimate::bare(cell.estimates[column]?.mean),
            );
            Some(Mark { is_faint: true, ..mark })
        };
        // The first points of a Sobol sequence are as evenly spread as all of them.
        let dots = fit
            .cells
            .iter()
            .take(if effects.is_sampled { fit.cells.len().div_ceil(every) } else { 0 })
            .filter_map(dot);
        let curve = fit.effects.get(parameter).into_iter().flat_map(|effect| &effect.curve);
        dots.chain(curve.map(|&(x, y)| Mark::at(x, y))).collect()
    };
    let axis = |Parameter { key, names, is_log }: &Parameter| Quantity {
        names: names.iter().map(label).collect(),
        is_log: *is_log,
        ..Quantity::new(results.description.axis_label(key), Style::Plain)
    };
    let note = match (effects.is_sampled, every) {
        (false, _) => {
            "Each mark is a mean over all the other axes. `plot --where` draws any slice of the grid."
                .to_owned()
        }
        (true, 1) => format!(
            "A pale dot is a cell. A curve is the mean with the other parameters' effects taken out. {WHISKERS}"
        ),
        (true, _) => format!(
            "One cell in {} is a pale dot. A curve is the mean of all, with the other parameters' effects taken out. {WHISKERS}",
            grouped(every as u64)
        ),
    };
    let panel = |&parameter: &usize| Panel {
        title: String::new(),
        content: fits.iter().map(|fit| marks(parameter, fit)).collect(),
    };
    let curves = Chart {
        heading: heading(format!("Main effects on {}", metric.label()), note),
        x: order.iter().map(|&parameter| axis(&effects.parameters[parameter])).collect(),
        y: vec![metric.quantity()],
        legend: legend.clone(),
        panels: order.iter().map(panel).collect(),
        is_joined: true,
        guides: Vec::new(),
    };
    let mut plots = vec![("effects", curves.draw())];
    let bar = |(row, &parameter): (usize, &usize)| {
        fits.iter()
            .enumerate()
            .filter_map(move |(series, fit)| Some((row, series, fit.effects.get(parameter)?.share)))
    };
    let content = Vec::from_iter(order.iter().enumerate().flat_map(bar));
    if !content.is_empty() {
        let reach = content.iter().map(|(.., share)| share.upper()).fold(0.05, f64::max);
        let intervals = if content.iter().any(|(.., share)| share.low.is_some()) { WHISKERS } else { "" };
        let note = format!("First-order Sobol indices. What they leave is interactions. {intervals}");
        let shares = Bars {
            heading: heading(format!("What explains {}", metric.label()), note),
            quantities: vec![Quantity {
                range: Some((0.0, reach)),
                ..Quantity::new("share of the variance", Style::Rate)
            }],
            row_title: String::new(),
            rows: order.iter().map(|&parameter| effects.parameters[parameter].key.clone()).collect(),
            legend,
            panels: vec![Panel { title: String::new(), content }],
        };
        plots.insert(0, ("shares", shares.draw()));
    }
    plots
}
