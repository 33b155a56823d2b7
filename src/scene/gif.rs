//! Scenes as an animated GIF.

use color_quant::NeuQuant;
use rayon::prelude::*;

use super::Canvas;
use crate::{Error, Result};

/// In hundredths of a second, as GIF counts.
const FRAME_DELAY: u16 = (100.0 / super::FRAMES_A_SECOND) as u16;
const LAST_DELAY: u16 = 200;

/// The palette's last place is for pixels that stay as they were.
const UNCHANGED: u8 = 255;

/// This many pictures are held at a time.
const BATCH: usize = 8;

/// There must be a scene, and all must have one size.
pub(super) fn encode(scenes: &[Canvas], scale: f32) -> Result<Vec<u8>> {
    let samples = scenes.iter().step_by(scenes.len().div_ceil(5)).chain(scenes.last());
    let samples = samples.map(|scene| super::pixels(scene, scale)).collect::<Result<Vec<_>>>()?.concat();
    let palette = NeuQuant::new(8, usize::from(UNCHANGED), samples.as_flattened());
    // Finding a colour's nearest is slow, and the same few come again and again.
    let mut nearest = vec![UNCHANGED; 1 << 21];
    let mut index_of = |pixel: [u8; 4]| {
        let known =
            &mut nearest[pixel[..3].iter().fold(0, |key, &channel| key << 7 | usize::from(channel >> 1))];
        if *known == UNCHANGED {
            *known = palette.index_of(&pixel) as u8;
        }
        *known
    };
    let [width, height] = <[f32; 2]>::from(scenes[0].area().size() * scale).map(|side| side as u16);
    let mut encoder =
        gif::Encoder::new(Vec::new(), width, height, &palette.color_map_rgb()).map_err(Error::failure)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(Error::failure)?;
    let mut shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    let pictures = scenes
        .chunks(BATCH)
        .flat_map(|batch| batch.par_iter().map(|scene| super::pixels(scene, scale)).collect::<Vec<_>>());
    for (pixels, number) in pictures.zip(1..) {
        let change = |(index, shown): (u8, &mut u8)| {
            if std::mem::replace(shown, index) == index { UNCHANGED } else { index }
        };
        let frame = gif::Frame {
            width,
            height,
            delay: if number == scenes.len() { LAST_DELAY } else { FRAME_DELAY },
            buffer: pixels?.into_iter().map(&mut index_of).zip(&mut shown).map(change).collect(),
            transparent: Some(UNCHANGED),
            dispose: gif::DisposalMethod::Keep,
            ..Default::default()
        };
        encoder.write_frame(&frame).map_err(Error::failure)?;
    }
    encoder.into_inner().map_err(Error::failure)
}
