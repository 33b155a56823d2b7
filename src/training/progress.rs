//! What a training has achieved: its checkpoints' strength beside the built-in agents', and their errors in test positions.

use serde_json::{Value, json};

use super::{Training, last_checkpoints};
use crate::plot::{Chart, Heading, Legend, Mark, Panel, Paper, Picture, Quantity, Style};
use crate::report::page::{self, HtmlField, HtmlTable};
use crate::report::{Ratings, save_plots, show_strength};
use crate::storage::{files, spreadsheet};
use crate::summary::Column;
use crate::{Error, Estimate, Metric, Registry, Result, Summary, Sweep, Watcher};
use plyground_core::input::tree::{self, Table, at_settings};
use plyground_core::wording::format::{capitalised, counted, grouped, printable};

const MAX_SHOWN: usize = 10;

/// For each order of two players in a league, and for a player in a game for one.
const TRIALS: [u32; 2] = [20, 100];

/// Of `mcts` in the test positions.
const BUDGET: u32 = 4000;

const ERRORS: [&str; 2] = ["errors_with_no_search", "errors_with_mcts"];

pub(crate) struct Progress<'t> {
    training: &'t Training,
    /// Each with its games.
    checkpoints: Vec<(u64, String)>,
    depth: u32,
    metric: Metric,
    strengths: Vec<Estimate>,
    built_in: Vec<(String, Estimate)>,
    /// For each checkpoint, with no search and with `mcts`.
    errors: Vec<[Estimate; 2]>,
}

impl Training {
    fn sweep<'w>(&self, mut experiment: Value) -> Result<Sweep<'w>> {
        (experiment["game"], experiment["params"]) =
            (self.description.name().into(), self.params.clone().into());
        experiment["seed"] = self.settings.seed.into();
        Sweep::of_table("train", experiment.as_object().cloned().unwrap_or_default())
    }

    /// Refuses a file of `positions` now, and not after the training.
    pub fn check_positions(&self, positions: &str, registry: &Registry) -> Result<()> {
        self.sweep(json!({"positions": positions}))?.check(registry)
    }
}

impl<'t> Progress<'t> {
    pub fn measure(
        training: &'t Training,
        positions: Option<&str>,
        registry: &Registry,
        watcher: &dyn Watcher,
    ) -> Result<Self> {
        let run = |experiment| {
            let results = training.sweep(experiment)?.watcher(watcher).stop_at_failure().run(registry)?;
            let summary = Summary::of(&results)?;
            match summary.failed() {
                0 => Ok((results, summary)),
                _ => Err(Error::failure(
                    "the checkpoints are saved, but a trial of theirs failed; a sweep with one shows why",
                )),
            }
        };
        let (checkpoints, is_league) =
            (last_checkpoints(&training.folder, MAX_SHOWN), training.shape.rules.seats > 1);
        let (depth, key) = (
            if is_league && !training.shape.has_chance { 2 } else { 1 },
            if is_league { "kind" } else { "agent" },
        );
        let learnt = checkpoints
            .iter()
            .map(|(_, path)| json!({key: "lookahead", "d": depth, "options": {"evaluation": path}}));
        let built_in = [
            ("lookahead".to_owned(), json!({key: "lookahead", "d": depth})),
            ("mcts, 1,000 updates".to_owned(), json!({key: "mcts", "budget": 1000})),
            ("random".to_owned(), json!({key: "random"})),
        ];
        let players = Vec::from_iter(learnt.chain(built_in.iter().map(|(_, player)| player.clone())));
        let (metric, mut strengths) = if is_league {
            let (results, summary) = run(json!({"league": players, "trials": TRIALS[0]}))?;
            let unrated = || Error::failure("some players have no rating");
            let ratings = Ratings::of(&results, &summary)?.ok_or_else(unrated)?;
            let rating = |player| ratings.of_player(&results, &summary, player).ok_or_else(unrated);
            (ratings.metric(), players.iter().map(rating).collect::<Result<Vec<_>>>()?)
        } else {
            let grid = |player: &Value| {
                let own = player.as_object().map(tree::leaves).unwrap_or_default();
                Table::from_iter(own.into_iter().map(|(key, value)| (key, json!([value]))))
            };
            let (results, summary) =
                run(json!({"sweep": Vec::from_iter(players.iter().map(grid)), "trials": TRIALS[1]}))?;
            let objective = summary.objectives().next().unwrap_or_default();
            (
                Column::of(&results.description, objective).metric,
                summary.cells().iter().filter_map(|cell| cell.metric(objective)).collect(),
            )
        };
        let built_in =
            built_in.into_iter().map(|(name, _)| name).zip(strengths.split_off(checkpoints.len())).collect();

        let mut errors = Vec::new();
        if let Some(positions) = positions {
            let paths = Vec::from_iter(checkpoints.iter().map(|(_, path)| path));
            let grids = json!([
                {"options.evaluation": paths, "agent": ["lookahead"], "d": [1]},
                {"options.evaluation": paths, "agent": ["mcts"], "budget": [BUDGET], "options.playout": [0]},
            ]);
            let (_, summary) = run(json!({"positions": positions, "sweep": grids}))?;
            let wrong = |cell: usize| {
                summary.cells()[cell].metric("correct").unwrap_or(Estimate::bare(0.0)).subtracted_from(1.0)
            };
            errors.extend((0..paths.len()).map(|place| [place, paths.len() + place].map(wrong)));
        }
        Ok(Self { training, checkpoints, depth, metric, strengths, built_in, errors })
    }

    pub fn headline(&self) -> Vec<String> {
        let (last, rate) = (self.checkpoints.len() - 1, Metric::rate("", ""));
        let [learnt, own] = [self.strengths[last], self.built_in[0].1]
            .map(|found| found.show(|value| show_strength(&self.metric, value)));
        let strength = format!(
            "After {}, the {} of `lookahead` at d={} is {learnt} with the learnt evaluation, and {own} without it.",
            counted(self.checkpoints[last].0, "game"),
            self.metric.label,
            self.depth,
        );
        let errors = self.errors.last().map(|both| {
            let [plain, searched] = both.map(|found| found.show(|value| rate.show(value)));
            format!("It errs in {plain} of the test positions with no search, and in {searched} with `mcts` at {} updates.", grouped(BUDGET.into()))
        });
        [strength].into_iter().chain(errors).collect()
    }

    pub fn table(&self) -> HtmlTable {
        let mut headings = vec!["games".to_owned(), self.metric.axis_label()];
        headings.extend(ERRORS.iter().filter(|_| !self.errors.is_empty()).map(|name| name.replace('_', " ")));
        let row = |place: usize| {
            let games =
                HtmlField::estimate(Some(Estimate::bare(self.checkpoints[place].0 as f64)), |games| {
                    grouped(games as u64)
                });
            let errors = self.errors.get(place).into_iter().flatten();
            let errors = errors
                .map(|&found| HtmlField::estimate(Some(found), |share| format!("{:.1}%", 100.0 * share)));
            [
                games,
                HtmlField::estimate(Some(self.strengths[place]), |value| show_strength(&self.metric, value)),
            ]
            .into_iter()
            .chain(errors)
            .collect()
        };
        HtmlTable { headings, rows: (0..self.checkpoints.len()).map(row).collect() }
    }

    pub fn as_json(&self) -> Value {
        let row = |(place, (games, file)): (usize, &(u64, String))| {
            let mut own = json!({"games": games, "file": file, "strength": self.strengths[place]});
            ERRORS
                .iter()
                .zip(self.errors.get(place).into_iter().flatten())
                .for_each(|(name, found)| own[name] = json!(found));
            own
        };
        json!({
            "game": self.training.description.name(),
            "folder": self.training.folder.to_string_lossy(),
            "games": self.checkpoints.last().map(|last| last.0),
            "settings": self.training.settings,
            "strength": self.metric.axis_label(),
            "checkpoints": Value::from_iter(self.checkpoints.iter().enumerate().map(row)),
            "built_in": Table::from_iter(self.built_in.iter().map(|(name, found)| (name.clone(), json!(found)))),
            "headline": self.headline(),
        })
    }

    fn caption(&self) -> String {
        let Training { description, params, settings, .. } = self.training;
        format!(
            "{}{} · {} of {} squares",
            description.name(),
            at_settings(params),
            counted(settings.tuples as u64, "tuple"),
            settings.length
        )
    }

    /// `series` has a figure for each checkpoint.
    fn picture(
        &self,
        y: Quantity,
        series: Vec<(&str, Vec<Estimate>)>,
        levels: &[(String, Estimate)],
        paper: Paper,
    ) -> Picture {
        let games = Vec::from_iter(self.checkpoints.iter().map(|(games, _)| *games as f64));
        let marks = |(_, own): &(_, Vec<Estimate>)| {
            games.iter().zip(own).map(|(&games, &found)| Mark::at(games, found)).collect()
        };
        let guide = |(name, level): &(String, Estimate)| {
            (name.clone(), [games[0], games[games.len() - 1]].map(|x| (x, level.mean)))
        };
        let names = series.iter().filter(|_| series.len() > 1).map(|(name, _)| (*name).to_owned());
        let legend = Legend { names: names.collect(), ..Legend::default() };
        paper.figure(|paper| {
            let title =
                format!("{} against training", capitalised(y.label.split(" (").next().unwrap_or_default()));
            let own = format!("The curve is lookahead at d={} with each checkpoint, and dashed lines have no learnt evaluation.", self.depth);
            let notes = Vec::from_iter(["Whiskers are 95% intervals.".to_owned()].into_iter().chain(levels.first().map(|_| own)));
            Chart {
                heading: Heading { title, caption: self.caption(), notes, paper, ..Heading::default() },
                x: vec![Quantity { is_log: true, ..Quantity::new("games of self-play", Style::Wide) }],
                y: vec![y.clone()],
                legend: legend.clone(),
                panels: vec![Panel { title: String::new(), content: series.iter().map(marks).collect() }],
                is_joined: true,
                guides: levels.iter().map(guide).collect(),
            }
            .draw()
        })
    }

    /// Writes `strength.csv`, the plots and the page.
    pub fn write(&self, paper: Paper) -> Result<()> {
        let folder = &self.training.folder;
        let names = ["strength"].into_iter().chain(ERRORS.into_iter().filter(|_| !self.errors.is_empty()));
        let headings = ["games".to_owned()].into_iter().chain(names.flat_map(spreadsheet::estimate_headings));
        spreadsheet::write(&folder.join("strength.csv"), headings, |sheet| {
            self.checkpoints.iter().enumerate().try_for_each(|(place, (games, _))| {
                sheet.value(Some(&json!(games)))?;
                let mut figures =
                    [&self.strengths[place]].into_iter().chain(self.errors.get(place).into_iter().flatten());
                figures.try_for_each(|&found| sheet.estimate(Some(found)))?;
                sheet.end_row()
            })
        })?;
        let style = if self.metric.is_rate() { Style::Rate } else { Style::Plain };
        let strength = Quantity::new(self.metric.axis_label(), style);
        let mut pictures = vec![(
            "train".to_owned(),
            self.picture(strength, vec![("", self.strengths.clone())], &self.built_in, paper),
        )];
        if !self.errors.is_empty() {
            let of = |place: usize| self.errors.iter().map(|both| both[place]).collect();
            let share = Quantity { fits_values: true, ..Quantity::new("wrong decisions", Style::Rate) };
            let series = vec![("no search", of(0)), ("mcts, 4,000 updates", of(1))];
            pictures.push(("errors".to_owned(), self.picture(share, series, &[], paper)));
        }
        save_plots(&folder.join("plots"), &pictures)?;
        let context = json!({
            "name": format!("Self-play in {}", printable(self.training.description.full_name())),
            "caption": printable(&self.caption()),
            "findings": self.headline(),
            "plots": Value::from_iter(pictures.iter().map(|(name, picture)| picture.for_page(name))),
            "grid": self.table(),
            "depth": self.depth,
            "settings": tree::settings(json!(self.training.settings).as_object().into_iter().flatten()),
        });
        files::write(&folder.join("report.html"), page::framed(include_str!("page.html"), &context)?)
    }
}
