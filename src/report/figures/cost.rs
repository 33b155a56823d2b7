//! What each cell achieves for the work that it does.

use crate::format::{capitalised, grouped};
use crate::plot::{Chart, MAX_SERIES, Mark, Panel, Picture};
use crate::report::dataset::quantity;
use crate::report::layouts::WHISKERS;
use crate::report::{Dataset, Report};

const MAX_MARKS: usize = 2000;

pub(super) fn quality_against_cost(Report { results, summary, .. }: &Report) -> Option<(String, Picture)> {
    let (quality, cost) = (*summary.objectives.first()?, summary.cost?);
    let measured = summary.cells.iter().filter_map(|cell| {
        Some(((cell.params.clone(), cell.estimates[quality]?), cell.estimates[cost]?.mean))
    });
    let mut measured: Vec<_> = measured.collect();
    if measured.iter().all(|(_, cost)| *cost == measured[0].1) {
        return None;
    }
    let (rows, costs): (Vec<_>, Vec<f64>) = measured.drain(..).unzip();
    let name = &summary.columns[quality].name;
    let dataset =
        Dataset::new(&results.description, name, &rows, Dataset::caption(results, summary.cells.iter()));
    let by = dataset
        .dimensions
        .iter()
        .position(|dimension| dimension.numbers.is_none() && dimension.names.len() <= MAX_SERIES);
    let legend = dataset.legend(by);

    let mut cheapest_first: Vec<_> = dataset.points.iter().zip(costs).collect();
    cheapest_first.sort_by(|(one, one_cost), (other, other_cost)| {
        one_cost.total_cmp(other_cost).then(other.estimate.mean.total_cmp(&one.estimate.mean))
    });
    let every = cheapest_first.len().div_ceil(MAX_MARKS);
    let (mut series, mut best_so_far) = (vec![Vec::new(); legend.names.len().max(1)], f64::NEG_INFINITY);
    for (index, (point, cost)) in cheapest_first.into_iter().enumerate() {
        let mut mark = Mark::at(cost, point.estimate);
        if point.estimate.mean > best_so_far {
            best_so_far = point.estimate.mean;
            let settings =
                dataset.dimensions.iter().zip(&point.at).enumerate().filter(|&(index, _)| Some(index) != by);
            mark.label = settings
                .map(|(_, (dimension, &at))| format!("{}={}", dimension.key, dimension.names[at]))
                .collect::<Vec<_>>()
                .join(", ");
        } else if index % every != 0 {
            continue;
        }
        series[by.map_or(0, |by| point.at[by])].push(mark);
    }

    let cost = &summary.columns[cost].metric;
    let mut heading = dataset.heading([None, None], WHISKERS);
    heading.title = format!("{} against {}", capitalised(&dataset.metric.label), cost.label);
    heading.notes.insert(0, "Each mark is a cell. A named cell beats every cheaper one.".to_owned());
    if every > 1 {
        heading.notes.push(format!("One in {} of the other cells is shown.", grouped(every as u64)));
    }
    heading.notes.extend(results.manifest.notices.iter().cloned());
    let panels = vec![Panel { title: String::new(), content: series }];
    let chart = Chart {
        heading,
        x: quantity(cost),
        y: quantity(&dataset.metric),
        legend,
        panels,
        is_joined: false,
        guide: None,
    };
    Some((format!("{name}-cost"), chart.draw()))
}
