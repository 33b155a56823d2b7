//! The Export menu, which saves what is being watched as a picture, an animation or a page.

use std::path::PathBuf;

use egui::Ui;
use plyground::scene::{self, Cut};
use plyground::{Registry, Replay, Result};

use super::pair::Pair;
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
    pub fn menu(&mut self, ui: &mut Ui, shell: &mut Shell, stage: impl FnOnce() -> Stage) {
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
        let (stage, registry) = (stage(), shell.registry.clone());
        self.0 = Some(Job::start(move || stage.save(ending, &registry)));
    }
}

/// What is being watched.
pub struct Stage {
    pub title: String,
    pub replays: Vec<Replay>,
    /// If there are two runs.
    pub captions: Vec<String>,
    pub position: f64,
    pub shows_futures: bool,
}

impl Stage {
    /// Two runs make one picture, and a replay file each.
    fn save(self, ending: &str, registry: &Registry) -> Result<Vec<PathBuf>> {
        let path = || free_name(EXPORTS, self.replays[0].game(), ending);
        if ending == "json" {
            return self
                .replays
                .iter()
                .map(|replay| (replay, path()))
                .map(|(own, path)| own.save(&path).map(|()| path))
                .collect();
        }
        let mut cut = Cut::default();
        (cut.at, cut.futures) =
            (Some(self.position).filter(|_| ending == "png"), self.shows_futures && ending != "html");
        let run = |(name, replay): (&String, &Replay)| {
            let film = replay.film(registry)?;
            let searcher = cut.futures.then(|| film.searcher()).flatten();
            Ok((name.clone(), film, searcher))
        };
        let runs = self.captions.iter().zip(&self.replays).map(run).collect::<Result<Vec<_>>>()?;
        let mut film = if runs.is_empty() {
            self.replays[0].film(registry)?
        } else {
            Box::new(Pair { title: self.title.clone(), runs })
        };
        let path = path();
        scene::export(film.as_mut(), &path, cut).map(|()| vec![path])
    }
}

#[cfg(test)]
mod tests {
    use plyground::scene::{Canvas, Film, vec2};

    use super::*;

    #[test]
    fn one_picture_of_a_pair_names_both() {
        let registry = plyground::games::registry();
        let run = |name: &str| {
            let replay = Replay::open(crate::tests::fixture(&format!("{name}.json")), &registry).unwrap();
            (format!("Cell of {name}"), replay.film(&registry).unwrap(), None)
        };
        let mut pair = Pair { title: String::new(), runs: vec![run("platformer"), run("platformer-mcts")] };
        let mut canvas = Canvas::new(vec2(1024.0, 640.0));
        pair.draw(pair.steps() as f64, None, &mut canvas);
        let drawn = format!("{:?}", canvas.shapes());
        assert!(drawn.contains("Cell of platformer\"") && drawn.contains("Cell of platformer-mcts"));
        assert_eq!(drawn.matches("SCORE").count(), 2);
    }
}
