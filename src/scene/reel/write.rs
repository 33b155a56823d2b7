//! Drawing every frame of a film, and storing each part once.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::value::RawValue;
use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::{FORMAT, Reel, ReelFile};
use crate::scene::{Canvas, FRAMES_A_SECOND, Film, Shape, Sprite, Texture, Vec2, corners};
use crate::{Error, Result};

/// A longer film gets fewer frames a second, and then only every so many steps.
const MAX_FRAMES: usize = 8000;

struct Frame {
    position: f64,
    /// From the start of the film.
    seconds: f64,
}

fn frames(film: &dyn Film) -> Vec<Frame> {
    let steps = film.steps();
    let stride = steps.div_ceil(MAX_FRAMES).max(1);
    let moving: f64 = (0..steps).map(|step| film.pace(step).moving).sum();
    let rate = FRAMES_A_SECOND.min(MAX_FRAMES.saturating_sub(steps) as f64 / moving.max(1.0));
    let (mut frames, mut seconds) = (vec![Frame { position: 0.0, seconds: 0.0 }], 0.0);
    for step in 0..steps {
        let pace = film.pace(step);
        for time in (1..(pace.moving * rate) as usize).map(|frame| frame as f64 / rate) {
            frames.push(Frame { position: step as f64 + time / pace.seconds, seconds: seconds + time });
        }
        seconds += pace.seconds;
        if (step + 1) % stride == 0 || step + 1 == steps {
            frames.push(Frame { position: (step + 1) as f64, seconds });
        }
    }
    frames
}

impl Reel {
    /// Draws all of `film` at each of `sizes`.
    pub fn of(film: &mut dyn Film, sizes: &[Vec2]) -> Result<Self> {
        let (frames, mut writer) = (frames(film), Writer::default());
        for (&size, frame) in sizes.iter().flat_map(|size| frames.iter().map(move |frame| (size, frame))) {
            let mut canvas = Canvas::new(size);
            film.draw(frame.position, None, &mut canvas);
            writer.json.push(if writer.json.is_empty() { b'[' } else { b',' });
            writer.list(canvas.shapes(), 0);
        }
        writer.json.push(b']');
        // Rounding the running total keeps a long film in time.
        let stamp = |frame: &Frame| ((frame.seconds * 1000.0).round() as u64, frame.position as usize);
        let since = |(before, frame): (&Frame, &Frame)| {
            (stamp(frame).0.saturating_sub(stamp(before).0).max(1), stamp(frame).1 - stamp(before).1)
        };
        let jpeg = |texture: &Texture| Ok(BASE64_STANDARD.encode(super::jpeg::encode(texture)?));
        let file = ReelFile {
            format: FORMAT,
            title: film.title(),
            unit: film.unit(),
            sizes: sizes.iter().map(Into::into).collect(),
            frames: [(0, 0)].into_iter().chain(frames.iter().zip(&frames[1..]).map(since)).collect(),
            chapters: film.chapters(),
            textures: writer.textures.values().map(jpeg).collect::<Result<_>>()?,
            pictures: serde_json::from_slice::<&RawValue>(&writer.json).map_err(Error::failure)?,
        };
        let json = serde_json::to_vec(&file).map_err(Error::failure)?;
        Ok(Self(BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&json, 6))))
    }
}

#[derive(Default)]
struct Writer {
    json: Vec<u8>,
    /// The index of each part that has been written inline, by a hash of its content.
    numbers: FxHashMap<u128, u32>,
    /// The sprite that was last at each path into a scene, and each that is kept outside its scene.
    /// Most of a frame is as before, and comparing is quicker than writing.
    recent: FxHashMap<u64, (Sprite, u32)>,
    textures: IndexMap<usize, Texture>,
}

impl Writer {
    fn value(&mut self, value: &impl Serialize) {
        // Plain data always serialises, and a vector takes it all.
        value.serialize(&mut serde_json::Serializer::with_formatter(&mut self.json, Rounded)).ok();
    }

    /// Returns the index of the part written from `start` on. If its `hash` has been seen, the index replaces
    /// it.
    fn number(&mut self, start: usize, hash: u128) -> u32 {
        let next = self.numbers.len() as u32;
        let number = *self.numbers.entry(hash).or_insert(next);
        if number != next {
            self.json.truncate(start);
            self.value(&number);
        }
        number
    }

    fn list(&mut self, shapes: &[Shape], path: u64) -> u32 {
        let (start, mut numbers) = (self.json.len(), Vec::with_capacity(shapes.len()));
        self.json.extend(br#"{"sprite":["#);
        for (shape, place) in shapes.iter().zip(1_u64..) {
            if !numbers.is_empty() {
                self.json.push(b',');
            }
            numbers.push(self.shape(shape, path.rotate_left(11) ^ place).to_le_bytes());
        }
        self.json.extend(b"]}");
        self.number(start, xxh3_128_with_seed(numbers.as_flattened(), u64::MAX))
    }

    fn sprite(&mut self, sprite: &Sprite, path: u64) -> u32 {
        let key = sprite.key().map_or(path, |key| !(key as u64));
        if let Some(&(_, number)) = self.recent.get(&key).filter(|(known, _)| known == sprite) {
            self.value(&number);
            return number;
        }
        let number = self.list(sprite.shapes(), path);
        self.recent.insert(key, (sprite.clone(), number));
        number
    }

    fn shape(&mut self, shape: &Shape, path: u64) -> u32 {
        match shape {
            Shape::Mark(mark) => self.tagged("mark", None, mark),
            Shape::Image(texture, area) => {
                let (index, _) = self.textures.insert_full(texture.key(), texture.clone());
                self.tagged("image", None, &(index, corners(*area)))
            }
            Shape::Placed(sprite, placement) => self.tagged("placed", Some((sprite, path)), placement),
            Shape::Clipped(sprite, area) => self.tagged("clipped", Some((sprite, path)), &corners(*area)),
        }
    }

    /// Writes `{tag: value}`, or `{tag: [sprite, value]}`. Values of different tags never look alike.
    fn tagged(&mut self, tag: &str, sprite: Option<(&Sprite, u64)>, value: &impl Serialize) -> u32 {
        let start = self.json.len();
        for part in [r#"{""#, tag, r#"":"#] {
            self.json.extend(part.as_bytes());
        }
        let inner = sprite.map(|(sprite, path)| {
            self.json.push(b'[');
            let number = self.sprite(sprite, path);
            self.json.push(b',');
            number
        });
        let own = self.json.len();
        self.value(value);
        self.json.extend(if inner.is_some() { &b"]}"[..] } else { b"}" });
        self.number(start, xxh3_128_with_seed(&self.json[own..], inner.unwrap_or(0).into()))
    }
}

/// Writes floats to a tenth of a point or four digits, whichever is finer.
struct Rounded;

impl serde_json::ser::Formatter for Rounded {
    fn write_f32<W: ?Sized + Write>(&mut self, writer: &mut W, value: f32) -> io::Result<()> {
        let mut decimals = 1 + [100.0, 10.0, 1.0].iter().filter(|&&limit| value.abs() < limit).count() as u32;
        let mut digits = (f64::from(value) * f64::from(10_u32.pow(decimals))).round() as i64;
        while decimals > 0 && digits % 10 == 0 {
            (digits, decimals) = (digits / 10, decimals - 1);
        }
        self.write_i64(writer, digits)?;
        if decimals == 0 { Ok(()) } else { writer.write_all(&[b'e', b'-', b'0' + decimals as u8]) }
    }

    /// A float that is not finite.
    fn write_null<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        writer.write_all(b"0")
    }
}
