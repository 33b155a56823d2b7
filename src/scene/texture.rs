//! Opaque pictures, such as wood.

use std::sync::{Arc, OnceLock};

use zune_jpeg::zune_core::bytestream::ZCursor;

use crate::error::{Error, Result};

/// The most texels each way that every graphics card takes.
const MAX_SIDE: usize = 4096;

const JPEG_QUALITY: u8 = 82;

/// An opaque picture. Pages and replay files hold it as a JPEG, so it suits soft detail.
#[derive(Debug, Clone)]
pub struct Texture(Arc<Texels>);

#[derive(Debug)]
struct Texels {
    size: [usize; 2],
    rgb: Vec<[u8; 3]>,
    halved: OnceLock<Texture>,
}

/// A texture equals its clones, and no other.
impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Texture {
    /// `texel` gives the red, green and blue at each column and row, row by row. Each side is kept
    /// from 1 to 4,096.
    pub fn new(size: [usize; 2], mut texel: impl FnMut(usize, usize) -> [u8; 3]) -> Self {
        let [width, height] = size.map(|side| side.clamp(1, MAX_SIDE));
        let rgb = (0..width * height).map(|index| texel(index % width, index / width)).collect();
        Self(Arc::new(Texels { size: [width, height], rgb, halved: OnceLock::new() }))
    }

    /// The columns and the rows.
    pub fn size(&self) -> [usize; 2] {
        self.0.size
    }

    /// Row by row.
    pub fn texels(&self) -> &[[u8; 3]] {
        &self.0.rgb
    }

    /// A key for caches, which is unique for as long as a clone of the texture lives.
    pub fn key(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// The mipmap level with one or two texels for each of `pixels` across.
    pub fn for_width(&self, pixels: f32) -> &Self {
        let [width, height] = self.size();
        if width.min(height) < 2 || (width / 2) as f32 <= pixels {
            return self;
        }
        let mean = |column: usize, row: usize| {
            let four = [0, 1, width, width + 1].map(|offset| self.0.rgb[2 * (row * width + column) + offset]);
            [0, 1, 2].map(|channel| {
                four.iter().map(|texel| u16::from(texel[channel])).sum::<u16>().div_ceil(4) as u8
            })
        };
        self.0.halved.get_or_init(|| Self::new([width / 2, height / 2], mean)).for_width(pixels)
    }

    pub(super) fn to_jpeg(&self) -> Result<Vec<u8>> {
        let (mut bytes, [width, height]) = (Vec::new(), self.size().map(|side| side as u16));
        jpeg_encoder::Encoder::new(&mut bytes, JPEG_QUALITY)
            .encode(self.texels().as_flattened(), width, height, jpeg_encoder::ColorType::Rgb)
            .map_err(Error::failure)?;
        Ok(bytes)
    }

    pub(super) fn from_jpeg(bytes: &[u8]) -> Option<Self> {
        let options = zune_jpeg::zune_core::options::DecoderOptions::default();
        let options = options.set_max_width(MAX_SIDE).set_max_height(MAX_SIDE);
        let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), options);
        let (channels, (width, height)) = (decoder.decode().ok()?, decoder.output_dimensions()?);
        let rgb = channels.as_chunks::<3>().0;
        (!rgb.is_empty() && rgb.len() == width * height)
            .then(|| Self::new([width, height], |column, row| rgb[row * width + column]))
    }
}
