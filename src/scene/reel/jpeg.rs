//! Textures as a reel stores them.

use zune_jpeg::zune_core::bytestream::ZCursor;

use crate::scene::Texture;
use crate::{Error, Result};

const QUALITY: u8 = 82;

pub(super) fn encode(texture: &Texture) -> Result<Vec<u8>> {
    let (mut bytes, [width, height]) = (Vec::new(), texture.size().map(|side| side as u16));
    jpeg_encoder::Encoder::new(&mut bytes, QUALITY)
        .encode(texture.texels().as_flattened(), width, height, jpeg_encoder::ColorType::Rgb)
        .map_err(Error::failure)?;
    Ok(bytes)
}

pub(super) fn decode(bytes: &[u8]) -> Option<Texture> {
    let options = zune_jpeg::zune_core::options::DecoderOptions::default();
    let options = options.set_max_width(Texture::MAX_SIDE).set_max_height(Texture::MAX_SIDE);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    let (channels, (width, height)) = (decoder.decode().ok()?, decoder.output_dimensions()?);
    let rgb = channels.as_chunks::<3>().0;
    (!rgb.is_empty() && rgb.len() == width * height)
        .then(|| Texture::new([width, height], |column, row| rgb[row * width + column]))
}
