//! What the leaderboard's page and each entry's page say.

use serde_json::{Value, json};

use super::{RunPages, Site, entry_page};
use crate::bots::public_cause;
use crate::contest::leaderboard::{Standing, WinDrawLoss};
use crate::contest::matches::{Match, Measure};
use crate::storage::version::PROGRAM;
use plyground_core::input::tree::{self, label};
use plyground_core::wording::format::{capitalised, grouped, listed, number, printable};

/// `1 entry`, `30 entries`.
fn count_of(count: usize, one: &str, several: &str) -> String {
    format!("{} {}", grouped(count as u64), if count == 1 { one } else { several })
}

impl Site<'_> {
    pub fn index(&self) -> Value {
        let (board, manifest) = (self.board, &self.results.manifest);
        let played = board.rows.iter().map(|row| board.matches_of(row).len()).sum::<usize>()
            / self.contest.seats.len();
        let planned: usize = manifest.cells.iter().map(|cell| cell.trials as usize).sum();
        let matches = |count| {
            if board.is_league { count_of(count, "match", "matches") } else { count_of(count, "run", "runs") }
        };
        let row = |row: &Standing| {
            let mut fields = self.row(row);
            fields["against"] = board.records(row).into_iter().map(record).collect();
            fields
        };
        let mut context = self.headings();
        context["facts"] = json!([
            self.results.description.title,
            count_of(board.rows.len(), "entry", "entries"),
            matches(played)
        ]);
        context["provisional"] = json!((played < planned).then(|| format!(
            "{} of {} have a result",
            grouped(played as u64),
            matches(planned)
        )));
        context["rows"] = board.rows.iter().map(row).collect();
        context["method"] = json!(board.method());
        // The sandbox is recorded so that a resumed contest keeps it, but it is no allowance.
        let allowances = self
            .contest
            .limits
            .iter()
            .rev()
            .filter(|(flag, _)| !["--bot-wrapper", "--no-sandbox"].contains(&flag.as_str()));
        context["limits"] = json!(listed(&Vec::from_iter(allowances.map(|(_, limit)| limit))));
        context["settings"] = json!(self.settings());
        context
    }

    /// Of the entry at this `place` on the leaderboard.
    pub fn entry(&self, place: usize, runs: &RunPages) -> Value {
        let (board, row) = (self.board, &self.board.rows[place]);
        let (faults, unit) = (board.commonest_faults(row), if board.is_league { "match" } else { "run" });
        let units = |count| count_of(count, unit, if board.is_league { "matches" } else { "runs" });
        let above =
            place.checked_sub(1).map(|above| &board.rows[above]).filter(|above| above.is_level_with_next);
        let below = board.rows.get(place + 1).filter(|_| row.is_level_with_next);
        let opponents =
            board.rows.iter().zip(board.records(row)).filter(|(other, _)| other.entry != row.entry);

        let mut context = self.headings();
        context["title"] = json!(printable(&row.name));
        context["row"] = self.row(row);
        context["entries"] = json!(board.rows.len());
        context["played"] = json!(units(board.matches_of(row).len()));
        context["level_with"] = above.into_iter().chain(below).map(|other| self.row(other)).collect();
        context["other_faults"] = json!(row.faults - faults.iter().map(|faults| faults.count).sum::<usize>());
        context["faults"] = Value::from_iter(faults.iter().map(|faults| {
            json!({
                "cause": capitalised(&printable(&faults.cause)),
                "count": units(faults.count),
                "page": runs.page_of(faults.example),
                "has_play": faults.example.fault.as_ref().is_some_and(|fault| fault.step > 0),
            })
        }));
        context["runs"] = Value::from_iter(board.highlights(row).into_iter().filter_map(|(heading, played)| {
            Some(json!({"heading": heading, "page": runs.page_of(played)?, "caption": self.caption(played)}))
        }));
        context["opponents"] =
            opponents.map(|(other, own)| json!({"row": self.row(other), "record": record(own)})).collect();
        context
    }

    fn headings(&self) -> Value {
        let measures = self.board.matches.measures.iter().map(|measure| capitalised(&measure.metric.label));
        json!({"measures": Vec::from_iter(measures), "is_league": self.board.is_league, "world": self.board.world, "program": PROGRAM})
    }

    fn row(&self, row: &Standing) -> Value {
        let figure = |measure: usize| {
            let (estimate, show) = (row.estimates[measure]?, |value| self.board.show(measure, value));
            let interval = estimate.interval().map(|(low, high)| format!("{} to {}", show(low), show(high)));
            Some(json!({"mean": show(estimate.mean), "interval": interval}))
        };
        json!({
            "rank": row.rank,
            "name": printable(&row.name),
            "page": entry_page(&row.name),
            "figures": Vec::from_iter((0..row.estimates.len()).map(figure)),
            "bar": self.bar(row),
            "record": self.board.record(row).map(WinDrawLoss::in_figures),
            "faults": row.faults,
            "cannot_start": row.obstacle.is_some(),
            "is_built_in": row.is_built_in,
            "is_level_with_next": row.is_level_with_next,
        })
    }

    /// The first measure's low end, mean and high end, in percent of a scale that all rows share.
    fn bar(&self, row: &Standing) -> Option<[String; 3]> {
        let points = |row: &Standing| {
            let found = row.estimates.first().copied()??;
            Some([found.lower(), found.mean, found.upper()])
        };
        let all = || self.board.rows.iter().filter_map(points).flatten();
        let [least, most] = if self.board.matches.measures.first()?.metric.is_rate() {
            [0.0, 1.0]
        } else {
            [all().reduce(f64::min)?, all().reduce(f64::max)?]
        };
        let on_scale =
            |value: f64| if most > least { 100.0 * (value - least) / (most - least) } else { 50.0 };
        Some(points(row)?.map(|value| format!("{:.1}", on_scale(value))))
    }

    fn caption(&self, played: &Match) -> String {
        let opponents =
            self.board.rows.iter().filter(|row| played.opponents.iter().any(|&(own, _)| own == row.entry));
        let named =
            Vec::from_iter(opponents.map(|row| format!("{} (rank\u{a0}{})", printable(&row.name), row.rank)));
        if !named.is_empty() {
            return format!("against {}", listed(&named));
        }
        let figure = |(measure, value): (&Measure, f64)| format!("{} {}", measure.metric.name, number(value));
        let figures = Vec::from_iter(self.board.matches.measures.iter().zip(played.values).map(figure));
        format!("trial {}: {}", played.trial, figures.join(", "))
    }

    /// The parameters that were set, but for the names of files.
    fn settings(&self) -> String {
        let (manifest, mut settings) = (&self.results.manifest, Vec::new());
        let fixed =
            tree::leaves(&manifest.experiment.params).into_iter().map(|(key, value)| (key, vec![value]));
        for (key, values) in fixed.chain(manifest.experiment.axes.clone()) {
            let is_file =
                |value: &Value| value.as_str().is_some_and(|path| manifest.inputs.contains_key(path));
            if !self.contest.seats.contains(&key) && !values.iter().any(is_file) {
                settings.push(format!("{key} = {}", Vec::from_iter(values.iter().map(label)).join(", ")));
            }
        }
        printable(&public_cause(&settings.join("; ")))
    }
}

/// A field of the head-to-head table.
fn record(record: WinDrawLoss) -> Value {
    let Some(share) = record.share() else { return Value::Null };
    json!({"percent": (100.0 * share).round() as u8, "shade": (6.0 * share).round() as u8, "figures": record.in_figures()})
}
