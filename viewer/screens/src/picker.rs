//! Choosing a replay or a results folder anywhere on the machine. A screen of our own needs no desktop library.

use std::path::{Path, PathBuf};

use egui::{Button, RichText, ScrollArea, Ui};
use serde_json::{Value, json};

use crate::landmarks::Landmark;
use crate::shell::{self, Go, Screen, Shell};
use crate::theme;

const ROW: f32 = 28.0;
const ROW_WIDTH: f32 = 520.0;

pub fn is_results(path: &Path) -> bool {
    path.join("manifest.json").is_file()
}

pub fn is_replay(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json")) && path.is_file()
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// What is wanted in `folder`, with `game-2` before `game-10`.
pub fn listed(folder: impl AsRef<Path>, is_wanted: fn(&Path) -> bool) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.path()).filter(|path| is_wanted(path)));
    paths.sort_by(|one, other| natord::compare_ignore_case(&name_of(one), &name_of(other)));
    paths
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Folder,
    Results,
    Replay,
}

impl Kind {
    fn of(path: &Path) -> Self {
        match path.is_dir() {
            true if is_results(path) => Self::Results,
            true => Self::Folder,
            false => Self::Replay,
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Folder => "folder  ›",
            Self::Results => "results of a sweep",
            Self::Replay => "replay",
        }
    }
}

pub struct Picker {
    folder: PathBuf,
    entries: Vec<(PathBuf, Kind)>,
}

impl Picker {
    pub fn in_folder(folder: PathBuf) -> Self {
        let is_wanted = |path: &Path| !name_of(path).starts_with('.') && (path.is_dir() || is_replay(path));
        let entry = |path: PathBuf| {
            let kind = Kind::of(&path);
            (path, kind)
        };
        Self { entries: listed(&folder, is_wanted).into_iter().map(entry).collect(), folder }
    }
}

impl Screen for Picker {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let mut clicked = None;
        let area = shell.bar(ui, "Open a replay or a results folder", |ui, _| {
            if let Some(parent) = self.folder.parent()
                && ui.button("↑ Up").landmark("Up").clicked()
            {
                clicked = Some((parent.to_owned(), Kind::Folder));
            }
            ui.add(
                egui::Label::new(RichText::new(self.folder.to_string_lossy()).color(theme::MUTED)).truncate(),
            );
        });
        shell::column(ui, "entries", area.shrink(16.0), |ui| {
            if self.entries.is_empty() {
                ui.label(RichText::new("This folder has no replay and no folder in it.").color(theme::MUTED));
            }
            ScrollArea::vertical().auto_shrink(false).show_rows(
                ui,
                ROW,
                self.entries.len(),
                |ui, visible| {
                    for (path, kind) in &self.entries[visible] {
                        let name = name_of(path);
                        let colour = if *kind == Kind::Folder { theme::INK } else { theme::GOLD };
                        let button = Button::new(RichText::new(&name).color(colour))
                            .right_text(RichText::new(kind.label()).color(theme::MUTED))
                            .frame_when_inactive(false)
                            .truncate()
                            .min_size(egui::vec2(ROW_WIDTH, ROW));
                        if ui.add(button).landmark(&name).clicked() {
                            clicked = Some((path.clone(), *kind));
                        }
                    }
                },
            );
        });
        match clicked {
            Some((folder, Kind::Folder)) => *self = Self::in_folder(folder),
            Some((path, _)) => shell.go = Some(Go::Read(path)),
            None => {}
        }
    }

    fn state(&self) -> Value {
        json!({"screen": "open", "folder": self.folder.to_string_lossy()})
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_in_names_are_sorted_as_numbers() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["game-10.json", "game-2.json", "notes.txt"] {
            std::fs::write(folder.path().join(name), "").unwrap();
        }
        let names = Vec::from_iter(listed(&folder, is_replay).iter().map(|path| name_of(path)));
        assert_eq!(names, ["game-2.json", "game-10.json"]);
    }
}
