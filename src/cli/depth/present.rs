//! The depth benchmark as a table and as plots.

use indexmap::IndexSet;
use serde::Serialize;

use super::measure::Measurement;
use super::{BenchRow, FRAME_SECONDS};
use crate::plot::{Chart, Heading, Legend, Mark, Panel, Picture, Quantity, Style};
use crate::wording::columns::Columns;
use plyground_core::wording::format::{counted, duration, grouped, number};
use plyground_stats::Estimate;

/// The deepest d, of those timed, up to which an agent keeps 30 frames a second.
#[derive(Debug, Serialize)]
pub(super) struct Deepest<'r> {
    agent: &'r str,
    k: u32,
    d: Option<u32>,
    /// Whether no deeper d was asked for.
    is_last: bool,
}

fn agents_and_intervals(rows: &[BenchRow]) -> (IndexSet<&str>, IndexSet<u32>) {
    rows.iter().map(|row| (row.agent.as_str(), row.k)).unzip()
}

fn curve<'r>(rows: &'r [BenchRow], agent: &str, k: u32) -> impl Iterator<Item = &'r BenchRow> {
    rows.iter().filter(move |row| row.agent == agent && row.k == k)
}

pub(super) fn deepest(rows: &[BenchRow]) -> Vec<Deepest<'_>> {
    let (agents, intervals) = agents_and_intervals(rows);
    let keeps_up =
        |row: &&BenchRow| row.measured.as_ref().is_some_and(|measured| measured.seconds_p99 <= FRAME_SECONDS);
    let of = |agent, k| {
        let d = curve(rows, agent, k).take_while(keeps_up).last().map(|row| row.d);
        Deepest { agent, k, d, is_last: d == curve(rows, agent, k).last().map(|row| row.d) }
    };
    intervals.iter().flat_map(|&k| agents.iter().map(move |&agent| of(agent, k))).collect()
}

pub(super) fn table(rows: &[BenchRow], deepest: &[Deepest], threads: usize) -> String {
    let speedup = format!("on {}", counted(threads as u64, "thread"));
    let mut table = Columns::new([
        "agent",
        "d",
        "k",
        "states",
        "updates",
        "time",
        "99% within",
        "vs reference",
        &speedup,
        "for",
        "",
    ]);
    for row in rows {
        let figures = row.measured.as_ref().map_or_else(Default::default, |measured| {
            let ratio = row.times_reference.map(|ratio| number(ratio) + "×").unwrap_or_default();
            let times = [measured.seconds, measured.seconds_p99].map(duration);
            let [time, p99] = times;
            [
                grouped(measured.states as u64),
                number(measured.updates.round()),
                time,
                p99,
                ratio,
                format!("{:.2}×", measured.speedup),
                measured.speedup_of.words().to_owned(),
            ]
        });
        let cut_short = row
            .measured
            .as_ref()
            .filter(|measured| measured.budget_hits > 0)
            .map(|measured| format!("{} hit the budget", measured.budget_hits));
        let searches_once = row.measured.as_ref().is_some_and(|measured| measured.searches_once);
        let remark = row.skipped.as_ref().map(|size| format!("not timed: {size}")).or(cut_short);
        let remark = remark.or_else(|| searches_once.then(|| "its one search, to the goal".to_owned()));
        table.row(
            [row.agent.clone(), row.d.to_string(), row.k.to_string()]
                .into_iter()
                .chain(figures)
                .chain(remark),
        );
    }
    let verdict = |Deepest { agent, k, d, is_last }: &Deepest| {
        let depth = d.map_or_else(
            || "none of these".to_owned(),
            |d| format!("d={d}{}", if *is_last { " or more" } else { "" }),
        );
        format!("\n  {agent} at k={k}: {depth}")
    };
    let verdicts: String = deepest.iter().map(verdict).collect();
    format!(
        "{table}\nUpdates and time are for one decision on one thread. For its 99%, an agent that spreads one decision has all threads.\n\
         A speed-up for many at once is what a sweep gains: no single decision gets quicker.\n\
         The deepest search that keeps 30 frames a second in 99% of decisions:{verdicts}"
    )
}

pub(super) fn plots(
    rows: &[BenchRow],
    caption: &str,
    d_label: &str,
    threads: usize,
) -> [(&'static str, Picture); 3] {
    let (agents, intervals) = agents_and_intervals(rows);
    let ends = |level| {
        [rows.iter().map(|row| row.d).min(), rows.iter().map(|row| row.d).max()]
            .map(|d| (f64::from(d.unwrap_or(0)), level))
    };
    let names = Vec::from_iter(agents.iter().map(ToString::to_string));
    let with_parallelism = |agent: &String| {
        let measured = rows.iter().filter(|row| row.agent == *agent).find_map(|row| row.measured.as_ref());
        measured.map_or_else(|| agent.clone(), |measured| format!("{agent}: {}", measured.speedup_of.words()))
    };
    let plot = |title: &str,
                label: &str,
                names: &[String],
                style,
                guide: Option<(&str, f64)>,
                value: fn(&Measurement) -> f64| {
        let marks = |agent, k| {
            curve(rows, agent, k)
                .filter_map(|row| Some(Mark::at(row.d.into(), Estimate::bare(value(row.measured.as_ref()?)))))
                .collect()
        };
        let panel = |&k: &u32| Panel {
            title: format!("k = {k}"),
            content: agents.iter().map(|agent| marks(agent, k)).collect(),
        };
        let chart = Chart {
            heading: Heading {
                title: title.to_owned(),
                caption: format!("{caption} · means over states from real play"),
                ..Heading::default()
            },
            x: vec![Quantity::new(d_label, Style::Plain)],
            y: vec![Quantity::new(label, style)],
            legend: Legend { title: "agent".to_owned(), names: names.to_vec(), is_ordered: false },
            panels: intervals.iter().take(12).map(panel).collect(),
            is_joined: true,
            guides: Vec::from_iter(guide.map(|(name, level)| (name.to_owned(), ends(level)))),
        };
        chart.draw()
    };
    let speedup = format!("Speed-up on {} by depth", counted(threads as u64, "thread"));
    [
        (
            "time",
            plot(
                "Time for a decision by depth",
                "time on one thread",
                &names,
                Style::Time,
                Some(("a frame at 30 Hz", FRAME_SECONDS)),
                |measured| measured.seconds,
            ),
        ),
        (
            "updates",
            plot("Updates for a decision by depth", "model updates", &names, Style::Wide, None, |measured| {
                measured.updates
            }),
        ),
        (
            "speedup",
            plot(
                &speedup,
                "speed over one thread (×)",
                &Vec::from_iter(names.iter().map(with_parallelism)),
                Style::Plain,
                Some(("no gain", 1.0)),
                |measured| measured.speedup,
            ),
        ),
    ]
}
