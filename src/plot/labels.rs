//! Where the labels of a scatter plot's marks go.

use super::axes::{Axes, Mark};
use super::canvas::{Area, Canvas};
use super::text::MINOR;

/// Each label takes the first free place around its mark, or is left out.
pub(super) fn draw_labels(canvas: &mut Canvas, axes: Axes, all_series: &[Vec<Mark>]) {
    for (place, lines) in places(axes, all_series) {
        canvas.block(place.centre(), &lines, MINOR.centred());
    }
}

fn places(axes: Axes, all_series: &[Vec<Mark>]) -> Vec<(Area, Vec<String>)> {
    let named = Vec::from_iter(
        all_series.iter().flatten().filter(|mark| !mark.label.is_empty() && axes.y.contains(mark.y.mean)),
    );
    if named.is_empty() {
        return Vec::new();
    }
    let (mut taken, mut placed) = (obstacles(axes, all_series), Vec::new());
    let mut named_key = None;
    for mark in named {
        // One key need be named only once, which leaves room for more labels.
        let setting = mark.label.split_once('=').filter(|(_, value)| !value.contains('='));
        let text =
            setting.filter(|&(key, _)| named_key == Some(key)).map_or(&*mark.label, |(_, value)| value);
        let (lines, (x, y)) = (MINOR.wrap(text, 220.0, 8), axes.spot(mark.x, mark.y.mean));
        let (width, height) = (MINOR.widest(&lines), lines.len() as f64 * MINOR.line_height() - 3.0);
        let (before, after, level, above, below) =
            (x - width - 6.0, x + 6.0, y - height / 2.0, y - height - 4.0, y + 4.0);
        let [over, under] =
            [axes.spot(mark.x, mark.y.upper()).1 - height - 6.0, axes.spot(mark.x, mark.y.lower()).1 + 6.0];
        let beside = [
            (before, above),
            (before, level),
            (after, below),
            (after, level),
            (after, above),
            (before, below),
        ];
        let is_free =
            |place: &Area| axes.area.holds(*place) && !taken.iter().any(|other| other.overlaps(*place));
        // Beyond a long whisker, a label would seem to be another mark's.
        let near = [over, under].into_iter().filter(|top| (top - level).abs() < 2.0 * MINOR.line_height());
        let corners = beside.into_iter().chain(near.map(|top| (x - width / 2.0, top)));
        if let Some(place) = corners.map(|(left, top)| Area { left, top, width, height }).find(is_free) {
            // Two labels that touched would read as one.
            taken.push(Area {
                left: place.left - 4.0,
                width: width + 8.0,
                top: place.top - 1.0,
                height: height + 2.0,
            });
            placed.push((place, lines));
            named_key = named_key.or(setting.map(|(key, _)| key));
        }
    }
    placed
}

/// The markers, the whiskers, and the lines as rows of dots.
fn obstacles(axes: Axes, all_series: &[Vec<Mark>]) -> Vec<Area> {
    let mut areas = Vec::new();
    for mark in all_series.iter().flatten() {
        let [(x, y), (_, top), (_, bottom)] =
            [mark.y.mean, mark.y.upper(), mark.y.lower()].map(|y| axes.spot(mark.x, y));
        areas.push(Area { left: x - 4.0, top: y - 4.0, width: 8.0, height: 8.0 });
        areas.push(Area { left: x - 2.0, top, width: 4.0, height: bottom - top });
    }
    for stretch in all_series
        .iter()
        .flat_map(|marks| axes.clipped(&Vec::from_iter(marks.iter().filter(|mark| mark.is_linked))))
    {
        for [from, to] in stretch.array_windows() {
            let dots = (libm::hypot(to.0 - from.0, to.1 - from.1) / 3.0).ceil();
            areas.extend((1..dots as u32).map(|dot| f64::from(dot) / dots).map(|share| Area {
                left: from.0 + share * (to.0 - from.0) - 1.0,
                top: from.1 + share * (to.1 - from.1) - 1.0,
                width: 2.0,
                height: 2.0,
            }));
        }
    }
    areas
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::super::scale::{Quantity, Scale, Style};
    use super::*;
    use crate::{Estimate, Seed};

    #[test]
    fn labels_stay_inside_the_axes_and_off_each_other_and_the_marks() {
        let scale = Scale::covering(&Quantity::new("", Style::Rate), [], []);
        let axes =
            Axes { area: Area { left: 40.0, top: 10.0, width: 220.0, height: 140.0 }, x: scale, y: scale };
        for seed in 0..100 {
            let mut rng = Seed::new(seed).rng();
            let mut corner_or_inside = || (1.4 * rng.random::<f64>() - 0.2).clamp(0.0, 1.0);
            let mark = |depth| Mark {
                label: format!("d={depth}"),
                is_linked: true,
                ..Mark::at(corner_or_inside(), Estimate::bare(corner_or_inside()))
            };
            let marks = [Vec::from_iter((0..8).map(mark))];
            let found = Vec::from_iter(places(axes, &marks).into_iter().map(|(place, _)| place));
            assert!(!found.is_empty(), "{seed}");
            for (index, &own) in found.iter().enumerate() {
                assert!(own.left >= 40.0 && own.right() <= 260.0 && own.top >= 10.0 && own.bottom() <= 150.0);
                assert!(!found[..index].iter().any(|other| other.overlaps(own)));
                let covers = |(x, y): (f64, f64)| {
                    (own.left..own.right()).contains(&x) && (own.top..own.bottom()).contains(&y)
                };
                assert!(!marks[0].iter().any(|mark| covers(axes.spot(mark.x, mark.y.mean))));
            }
        }
    }
}
