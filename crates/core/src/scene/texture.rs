//! Opaque pictures, such as wood.

use std::sync::{Arc, OnceLock};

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
    /// The most texels each way that every graphics card takes.
    pub const MAX_SIDE: usize = 4096;

    /// `texel` gives the red, green and blue at each column and row, row by row. Each side is kept
    /// from 1 to 4,096.
    pub fn new(size: [usize; 2], mut texel: impl FnMut(usize, usize) -> [u8; 3]) -> Self {
        let [width, height] = size.map(|side| side.clamp(1, Self::MAX_SIDE));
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
}
