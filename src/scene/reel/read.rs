//! Playing stored pictures as a film.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;

use super::{FORMAT, Reel, ReelFile};
use crate::error::{Error, Result};
use crate::scene::{Canvas, Film, Futures, Mark, Pace, Placement, Rect, Shape, Sprite, Texture, Vec2};
use crate::storage::version;

/// Sprites within sprites multiply, so a small file could otherwise ask for endless work.
const MAX_SHAPES: usize = 1_000_000;
const MAX_DEPTH: usize = 64;
const MAX_BYTES: usize = 256 << 20;
const MAX_TEXTURES: usize = 16;
const MAX_STEPS: usize = 1 << 32;

#[derive(Deserialize)]
#[serde(untagged)]
enum Stored {
    Reference(usize),
    Inline(Inline),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Inline {
    Sprite(Vec<Stored>),
    Mark(Mark),
    Image(usize, [[f32; 2]; 2]),
    Placed(Box<Stored>, Placement),
    Clipped(Box<Stored>, [[f32; 2]; 2]),
}

/// A sprite is kept as a shape that places it where it is.
#[derive(Clone)]
struct Part {
    shape: Shape,
    shapes: usize,
    depth: usize,
}

struct Reader {
    parts: Vec<Part>,
    textures: Vec<Texture>,
}

impl Reader {
    fn part(&mut self, stored: Stored) -> Option<Part> {
        let area = |[min, max]: [[f32; 2]; 2]| Rect::from_min_max(min.into(), max.into());
        let single = |shape| Part { shape, shapes: 1, depth: 0 };
        let part = match stored {
            Stored::Reference(number) => return self.parts.get(number).cloned(),
            Stored::Inline(Inline::Mark(mark)) => single(Shape::Mark(mark)),
            Stored::Inline(Inline::Image(index, corners)) => {
                single(Shape::Image(self.textures.get(index)?.clone(), area(corners)))
            }
            Stored::Inline(Inline::Placed(inner, placement)) => {
                self.around(*inner, |sprite| Shape::Placed(sprite, placement))?
            }
            Stored::Inline(Inline::Clipped(inner, corners)) => {
                self.around(*inner, |sprite| Shape::Clipped(sprite, area(corners)))?
            }
            Stored::Inline(Inline::Sprite(list)) => {
                let parts = list.into_iter().map(|inner| self.part(inner)).collect::<Option<Vec<_>>>()?;
                Part {
                    shapes: parts.iter().map(|part| part.shapes).sum::<usize>() + 1,
                    depth: parts.iter().map(|part| part.depth + 1).max().unwrap_or(0),
                    shape: Shape::Placed(
                        Sprite(parts.into_iter().map(|part| part.shape).collect()),
                        Placement::HERE,
                    ),
                }
            }
        };
        self.parts.push(part.clone());
        (part.shapes <= MAX_SHAPES && part.depth <= MAX_DEPTH).then_some(part)
    }

    fn around(&mut self, inner: Stored, wrap: impl FnOnce(Sprite) -> Shape) -> Option<Part> {
        let Part { shape: Shape::Placed(sprite, _), shapes, depth } = self.part(inner)? else { return None };
        Some(Part { shape: wrap(sprite), shapes, depth })
    }
}

struct StoredFilm {
    title: String,
    unit: String,
    size: Vec2,
    /// The position of each picture, and its seconds from the start.
    frames: Vec<(f64, f64)>,
    pictures: Vec<Shape>,
}

impl Reel {
    /// The film at its first size.
    pub fn film(&self) -> Result<Box<dyn Film>> {
        let damaged = || Error::input("the scenes are damaged; save the replay again");
        let packed = BASE64_STANDARD.decode(&self.0).map_err(|_| damaged())?;
        let json = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&packed, MAX_BYTES);
        let json = json.ok().and_then(|bytes| String::from_utf8(bytes).ok()).ok_or_else(damaged)?;
        let file = version::parse(&json, "list of scenes", FORMAT)?;
        Ok(Box::new(StoredFilm::of(file).ok_or_else(damaged)?))
    }
}

impl StoredFilm {
    fn of(file: ReelFile<Vec<Stored>>) -> Option<Self> {
        let texture = |text: &String| Texture::from_jpeg(&BASE64_STANDARD.decode(text).ok()?);
        let textures = file.textures.iter().take(MAX_TEXTURES).map(texture).collect::<Option<_>>()?;
        let mut reader = Reader { parts: Vec::new(), textures };
        let pictures = file.pictures.into_iter().take(file.frames.len());
        let pictures = pictures.map(|stored| Some(reader.part(stored)?.shape)).collect::<Option<Vec<_>>>()?;
        let (mut frames, mut steps, mut seconds) = (vec![(0.0, 0.0)], 0_usize, 0.0);
        // The frames within a step share it out by their time.
        for step in file.frames.get(1..)?.split_inclusive(|&(_, completed)| completed > 0) {
            let length = |&(milliseconds, _): &(u64, usize)| milliseconds.max(1) as f64 / 1000.0;
            let (completed, start, whole) = (step.last()?.1, seconds, step.iter().map(length).sum::<f64>());
            for frame in step {
                seconds += length(frame);
                frames.push((steps as f64 + completed as f64 * (seconds - start) / whole, seconds));
            }
            steps = steps.checked_add(completed).filter(|&steps| steps <= MAX_STEPS)?;
            frames.last_mut()?.0 = steps as f64;
        }
        let size = Vec2::from(file.sizes.first()?);
        (pictures.len() == frames.len() && size.min_elem() >= 1.0).then_some(Self {
            title: file.title,
            unit: file.unit,
            size,
            frames,
            pictures,
        })
    }

    /// The first frame at or after `position`.
    fn frame(&self, position: f64) -> usize {
        self.frames.partition_point(|&(own, _)| own < position).min(self.frames.len() - 1)
    }

    fn seconds(&self, position: f64) -> f64 {
        let frame = self.frame(position);
        let ((from, start), (to, end)) = (self.frames[frame.saturating_sub(1)], self.frames[frame]);
        if to > from { start + (end - start) * (position - from) / (to - from) } else { end }
    }
}

impl Film for StoredFilm {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn unit(&self) -> String {
        self.unit.clone()
    }

    fn steps(&self) -> usize {
        self.frames[self.frames.len() - 1].0 as usize
    }

    fn pace(&self, step: usize) -> Pace {
        let (from, to) = (step as f64, step as f64 + 1.0);
        let (start, last_but_one) = (self.seconds(from), self.frames[self.frame(to).saturating_sub(1)].1);
        Pace { seconds: self.seconds(to) - start, moving: (last_but_one - start).max(0.0) }
    }

    fn draw(&mut self, position: f64, _futures: Option<&Futures>, canvas: &mut Canvas) {
        let picture = self.pictures[self.frame(position)].clone();
        canvas.fit(self.size, |canvas| canvas.clipped(canvas.area(), |canvas| canvas.shapes.push(picture)));
    }
}
