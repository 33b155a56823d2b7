//! Playing stored pictures as a film.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::value::MapAccessDeserializer;
use serde::{Deserialize, Deserializer, de};

use super::{FORMAT, Reel, ReelFile};
use crate::scene::{Canvas, Film, Futures, Mark, Pace, Placement, Rect, Shape, Sprite, Texture, Vec2};
use crate::storage::version;
use crate::{Error, Result};
use plyground_core::limits;

/// Sprites within sprites multiply, so a small file could otherwise ask for endless work.
const MAX_SHAPES: usize = 1_000_000;
const MAX_DEPTH: usize = 64;
const MAX_BYTES: usize = 256 << 20;
const MAX_TEXTURES: usize = 16;

/// The numbers and references in all, which the memory grows with.
const MAX_VALUES: f64 = 3e7;

/// More than the actions that a replay file has room for.
const MAX_STEPS: f64 = 2e7;

enum Stored {
    Reference(usize),
    Inline(Box<Inline>),
}

/// An untagged enum would first buffer all that is nested in it, at each level.
impl<'de> Deserialize<'de> for Stored {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Stored;

            fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str("a shape or its index")
            }

            fn visit_u64<E>(self, index: u64) -> std::result::Result<Stored, E> {
                Ok(Stored::Reference(index as usize))
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> std::result::Result<Stored, A::Error> {
                Deserialize::deserialize(MapAccessDeserializer::new(map)).map(Stored::Inline)
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Inline {
    Sprite(Vec<Stored>),
    Mark(Mark),
    Image(usize, [[f32; 2]; 2]),
    Placed(Stored, Placement),
    Clipped(Stored, [[f32; 2]; 2]),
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
        let inline = match stored {
            Stored::Reference(number) => return self.parts.get(number).cloned(),
            Stored::Inline(inline) => *inline,
        };
        let part = match inline {
            Inline::Sprite(list) if list.len() > MAX_SHAPES => return None,
            Inline::Mark(mark) => single(Shape::Mark(mark)),
            Inline::Image(index, corners) => {
                single(Shape::Image(self.textures.get(index)?.clone(), area(corners)))
            }
            Inline::Placed(inner, placement) => {
                self.around(inner, |sprite| Shape::Placed(sprite, placement))?
            }
            Inline::Clipped(inner, corners) => {
                self.around(inner, |sprite| Shape::Clipped(sprite, area(corners)))?
            }
            Inline::Sprite(list) => {
                let parts = list.into_iter().map(|inner| self.part(inner)).collect::<Option<Vec<_>>>()?;
                Part {
                    shapes: parts.iter().map(|part| part.shapes).sum::<usize>() + 1,
                    depth: parts.iter().map(|part| part.depth + 1).max().unwrap_or(0),
                    shape: Shape::Placed(parts.into_iter().map(|part| part.shape).collect(), Placement::HERE),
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
    chapters: Vec<(usize, String)>,
}

impl Reel {
    /// The film at its first size.
    pub fn film(&self) -> Result<Box<dyn Film>> {
        let damaged = || Error::input("the scenes are damaged; save the replay again");
        let packed = BASE64_STANDARD.decode(&self.0).map_err(|_| damaged())?;
        let json = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&packed, MAX_BYTES);
        let json = json.ok().and_then(|bytes| String::from_utf8(bytes).ok()).ok_or_else(damaged)?;
        let values = memchr::memchr_iter(b',', json.as_bytes()).count();
        limits::at_most(MAX_VALUES, "the scenes have", values as f64, "values")?;
        let file: ReelFile<_> = version::parse(&json, "list of scenes", FORMAT)?;
        let steps = file.frames.iter().map(|&(_, completed)| completed as f64).sum();
        limits::at_most(MAX_STEPS, "the scenes have", steps, "steps")?;
        Ok(Box::new(StoredFilm::of(file).ok_or_else(damaged)?))
    }
}

impl StoredFilm {
    fn of(file: ReelFile<Vec<Stored>>) -> Option<Self> {
        let texture = |text: &String| super::jpeg::decode(&BASE64_STANDARD.decode(text).ok()?);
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
            steps += completed;
            frames.last_mut()?.0 = steps as f64;
        }
        let size = Vec2::from(file.sizes.first()?);
        (pictures.len() == frames.len() && size.min_elem() >= 1.0).then_some(Self {
            title: file.title,
            unit: file.unit,
            size,
            frames,
            pictures,
            chapters: file.chapters,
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

    fn chapters(&self) -> Vec<(usize, String)> {
        self.chapters.clone()
    }

    fn draw(&mut self, position: f64, _futures: Option<&Futures>, canvas: &mut Canvas) {
        let picture = self.pictures[self.frame(position)].clone();
        canvas.fit(self.size, |canvas| canvas.clipped(canvas.area(), |canvas| canvas.shapes.push(picture)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(steps: u64, picture: &str) -> Option<String> {
        let json = format!(
            r#"{{"format":1,"title":"","unit":"","sizes":[[9,9]],"frames":[[0,0],[1,{steps}]],"textures":[],"pictures":[{{"sprite":[]}},{picture}]}}"#
        );
        let reel =
            Reel(BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(json.as_bytes(), 1)));
        reel.film().err().map(|error| error.to_string())
    }

    #[test]
    fn a_small_reel_that_asks_for_endless_time_or_memory_is_refused_as_it_is_read() {
        let sprite = |references: usize| format!(r#"{{"sprite":[{}0]}}"#, "0,".repeat(references));
        assert_eq!(refusal(1000, &sprite(1000)), None);
        assert!(refusal(1 << 31, "0").unwrap().contains("2,147,483,648 steps"));
        assert!(refusal(1, &sprite(MAX_SHAPES)).unwrap().contains("damaged"));
        assert!(refusal(1, &sprite(MAX_VALUES as usize)).unwrap().contains("values"));
    }
}
