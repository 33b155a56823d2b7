//! The part of the page that has the worlds: the hardest ones' maps, and a table of all.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{Tally, WorldResults, Worlds};
use crate::report::page::{HtmlField, HtmlTable, MAX_ROWS};
use crate::report::{Commands, Plots};
use crate::scene::{Map, map, pos2};
use crate::wording::shell::shell_word;
use plyground_core::input::tree::{Table, label, settings};
use plyground_core::wording::format::{capitalised, counted, grouped, printable};
use plyground_stats::Estimate;

/// The hardest worlds are drawn large.
const LARGE_MAPS: usize = 3;

/// Of all the maps together, so that the page stays small.
const MAX_MAP_BYTES: usize = 5 << 20;

/// The style sheet has a mark for each of this many causes.
const MARKS: usize = 5;

/// These have the same marks on every page.
const USUAL_CAUSES: [&str; 3] = ["enemy", "pit", "stall"];

impl Worlds<'_> {
    /// Also returns what it leaves out.
    pub fn section(&self, plots: Plots, commands: &Commands) -> (Value, Vec<String>) {
        let (noun, shown) =
            (&self.results.description.world, &self.ranked[..self.ranked.len().min(MAX_ROWS)]);
        let (mut sources, mut room, mut too_large) = (HashMap::new(), MAX_MAP_BYTES, 0);
        let mut drawn = |world: &WorldResults, zoom: u32| {
            let (cell, trial) = Some(world.example).filter(|_| plots == Plots::Drawn)?;
            let map = sources.entry(cell).or_insert_with(|| self.results.maps(cell).ok()).as_ref()?(trial)?;
            let svg = map.svg(&self.marks(&map, &world.all, zoom), zoom);
            let left = room.checked_sub(svg.len());
            too_large += u64::from(left.is_none());
            room = left?;
            Some(svg)
        };
        let large = |world: &WorldResults| {
            let figures = self.objectives.iter().enumerate().filter_map(|(place, column)| {
                Some(format!("{} {}", column.label(), column.metric.show(world.all.mean(place)?)))
            });
            let facts = Vec::from_iter(
                figures
                    .chain([counted(world.all.runs.into(), "run"), self.losses(&world.all)])
                    .filter(|fact| !fact.is_empty()),
            );
            Some(
                json!({"name": printable(&world.title()), "facts": printable(&facts.join(" · ")), "map": drawn(world, 6)?}),
            )
        };
        let large = Vec::from_iter(
            shown
                .iter()
                .take(if shown.len() > LARGE_MAPS { LARGE_MAPS.min(self.hard) } else { LARGE_MAPS })
                .filter_map(large),
        );
        let mut maps = Vec::from_iter(
            shown.iter().map(|world| if shown.len() > LARGE_MAPS { drawn(world, 3) } else { None }),
        );
        if maps.iter().all(Option::is_none) {
            maps.clear();
        }

        let mut left_out = Vec::new();
        if shown.len() < self.ranked.len() {
            left_out.push(format!(
                "The page has the first {} of {}; worlds.csv has them all.",
                grouped(shown.len() as u64),
                counted(self.ranked.len() as u64, noun)
            ));
        }
        if too_large > 0 {
            left_out.push(format!("To keep the page small, it lacks {}.", counted(too_large, "map")));
        }
        let hardest = shell_word(
            format!("{noun}={}", Value::from(shown[0].name.as_str()))
                .replace('"', if shown[0].name.contains([',', '"']) { "\"" } else { "" }),
        );
        let section = json!({
            "heading": capitalised(noun) + match (shown.len(), self.hard) { (1, _) => "", (_, 0) => "s", _ => "s, the hardest first" },
            "noun": capitalised(noun) + "s",
            "causes": Value::from_iter(self.causes.iter().map(|cause| json!([self.mark_of(cause), printable(cause)]))),
            "key": map::KEY,
            "style": map::STYLE,
            "large": large,
            "metric": printable(&self.objectives[0].label()),
            "grid": self.html_table(shown, maps),
            "replay": format!("{} replay . --where {hardest} --pick worst --out run.html{}", commands.program, commands.flags),
        });
        (section, left_out)
    }

    fn mark_of(&self, cause: &str) -> usize {
        let others = self.causes.iter().map(String::as_str).filter(|other| !USUAL_CAUSES.contains(other));
        USUAL_CAUSES.into_iter().chain(others).position(|own| own == cause).unwrap_or(0) % MARKS
    }

    /// The rarer ones first, so that the commonest are on top.
    fn marks(&self, map: &Map, tally: &Tally, zoom: u32) -> String {
        let mut losses = Vec::from_iter(tally.losses.values());
        losses.sort_by_key(|&&(_, count)| count);
        let mark = |(loss, count): &(plyground_core::game::Loss, u32)| {
            let (shape, place) = (self.mark_of(&loss.cause), map.spot(pos2(loss.at[0], loss.at[1])));
            let size =
                (1.0 + 0.6 * f64::from(*count) / f64::from(tally.runs)) * (2.5 / f64::from(zoom) + 0.55);
            format!(r##"<use href="#loss-{shape}" transform="translate({place})scale({size:.1})"/>"##)
        };
        losses.into_iter().map(mark).collect()
    }

    /// `2 pit, 1 stall`.
    fn losses(&self, tally: &Tally) -> String {
        let counts =
            self.causes.iter().map(|cause| (tally.lost_to(cause), cause)).filter(|&(count, _)| count > 0);
        Vec::from_iter(counts.map(|(count, cause)| format!("{} {cause}", grouped(count.into())))).join(", ")
    }

    fn html_table(&self, shown: &[WorldResults], maps: Vec<Option<String>>) -> HtmlTable {
        let groups = if self.groups.len() > 1 { 0..self.groups.len() } else { 0..0 };
        let name = |group: &Table| match Vec::from_iter(group.values())[..] {
            [only] if !only.is_number() => label(only),
            _ => settings(group),
        };
        let mut headings = vec![
            self.results.description.world.clone(),
            if groups.is_empty() { self.objectives[0].name.clone() } else { "all".to_owned() },
        ];
        headings.extend(groups.clone().map(|group| name(&self.groups[group])));
        if !maps.is_empty() {
            headings.push("where runs were lost".to_owned());
        }
        let field = |tally: Option<&Tally>| {
            let mean = tally.and_then(|tally| tally.mean(0)).map(Estimate::bare);
            let losses = tally.map(|tally| printable(&self.losses(tally))).unwrap_or_default();
            HtmlField {
                small: losses,
                ..HtmlField::estimate(mean, |value| self.objectives[0].metric.show(value))
            }
        };
        let mut maps = maps.into_iter();
        let row = |world: &WorldResults| {
            let mut fields = vec![HtmlField::value(&world.title().into()), field(Some(&world.all))];
            if !groups.is_empty() {
                fields[1].small.clear();
            }
            fields.extend(groups.clone().map(|group| field(world.by_group.get(&group))));
            fields.extend(maps.next().map(|map| HtmlField { map, ..HtmlField::default() }));
            fields
        };
        HtmlTable {
            headings: headings.iter().map(|heading| printable(heading)).collect(),
            rows: shown.iter().map(row).collect(),
        }
    }
}
