//! The Export menu, which saves what is being watched as a picture, an animation or a page.

use std::path::PathBuf;

use egui::Ui;
use plyground::scene::{self, Cut};
use plyground::{Replay, Result};

use crate::landmarks::Landmark;
use crate::shell::{Shell, free_name};
use crate::worker::Job;

/// Below the working folder.
const EXPORTS: &str = "exports";

const MEDIA: [(&str, &str); 4] = [
    ("This moment as a picture", "png"),
    ("An animation", "gif"),
    ("A web page", "html"),
    ("The replay file", "json"),
];

#[derive(Default)]
pub struct Export(Option<Job<Result<Vec<PathBuf>>>>);

impl Export {
    /// Each run gets a file of its own. `runs` has each one's replay, and the step of it that is on screen.
    pub fn menu(&mut self, ui: &mut Ui, shell: &mut Shell, runs: &[(&Replay, f64)], futures: bool) {
        if let Some(job) = &self.0 {
            ui.add_enabled(false, egui::Button::new("Exporting…"));
            ui.ctx().request_repaint_after_secs(0.1);
            let Some(done) = job.poll() else { return };
            self.0 = None;
            if let Some(paths) = shell.report(done) {
                let names = Vec::from_iter(paths.iter().map(|path| path.display().to_string()));
                shell.message = Some(format!("Saved as {}", names.join(" and ")));
            }
            return;
        }
        let items = |ui: &mut Ui| {
            MEDIA.map(|(name, ending)| ui.button(name).landmark(name).clicked().then_some(ending))
        };
        let menu = ui.menu_button("Export", items);
        menu.response.landmark("Export").surrender_focus();
        let Some(ending) = menu.inner.into_iter().flatten().flatten().next() else { return };
        let (runs, registry) =
            (Vec::from_iter(runs.iter().map(|&(replay, at)| (replay.clone(), at))), shell.registry.clone());
        let save = move |(replay, at): (Replay, f64)| {
            let (path, mut cut) = (free_name(EXPORTS, replay.game(), ending), Cut::default());
            (cut.at, cut.futures) = (Some(at).filter(|_| ending == "png"), futures && ending != "html");
            match ending {
                "json" => replay.save(&path)?,
                _ => scene::export(replay.film(&registry)?.as_mut(), &path, cut)?,
            }
            Ok(path)
        };
        self.0 = Some(Job::start(move || runs.into_iter().map(save).collect()));
    }
}
