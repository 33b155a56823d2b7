//! egui's meshes through piston's `tri_list_uv_c`, which blends colours that are not premultiplied.

use std::collections::HashMap;

use egui::epaint::{ImageData, Vertex};
use egui::{Color32, ColorImage, TextureId};
use piston_window::PistonWindow;
use piston_window::graphics::{DrawState, Graphics};
use piston_window::wgpu_graphics::{
    CreateTexture, Format, Texture, TextureContext, TextureSettings, UpdateTexture, WgpuGraphics,
};

use plyground_screens::Frame;

/// piston takes at most 1,023 vertices at a time.
const CHUNK: usize = 1023;

pub struct Textures {
    context: TextureContext,
    loaded: HashMap<TextureId, Texture>,
    /// Freed by the last frame, which may still have drawn with them.
    unwanted: Vec<TextureId>,
}

impl Textures {
    pub fn new(window: &PistonWindow) -> Self {
        Self { context: window.create_texture_context(), loaded: HashMap::new(), unwanted: Vec::new() }
    }

    pub fn update(&mut self, frame: &Frame) {
        for id in std::mem::replace(&mut self.unwanted, frame.freed_textures().collect()) {
            self.loaded.remove(&id);
        }
        for (id, change) in frame.texture_changes() {
            let ImageData::Color(image) = &change.image;
            let (bytes, size) = (texels(image), [image.width(), image.height()].map(|side| side as u32));
            match (change.pos, self.loaded.get_mut(&id)) {
                (Some(offset), Some(texture)) => {
                    let offset = offset.map(|start| start as u32);
                    texture.update(&mut self.context, Format::Rgba8, &bytes, offset, size).ok();
                }
                _ => self.loaded.extend(
                    Texture::create(&mut self.context, Format::Rgba8, &bytes, size, &TextureSettings::new())
                        .map(|texture| (id, texture)),
                ),
            }
        }
    }

    pub fn paint(&self, frame: &Frame, size: [u32; 2], graphics: &mut WgpuGraphics) {
        graphics.clear_color([0.0, 0.0, 0.0, 1.0]);
        let (mut places, mut uvs, mut colours) = (Vec::new(), Vec::new(), Vec::new());
        let place = |vertex: &Vertex| {
            [
                2.0 * vertex.pos.x * frame.scale / size[0] as f32 - 1.0,
                1.0 - 2.0 * vertex.pos.y * frame.scale / size[1] as f32,
            ]
        };
        for (mesh, [left, top, right, bottom]) in frame.meshes(size) {
            let Some(texture) = self.loaded.get(&mesh.texture_id) else { continue };
            graphics.tri_list_uv_c(
                &DrawState::new_alpha().scissor([left, top, right - left, bottom - top]),
                texture,
                |send| {
                    for chunk in mesh.indices.chunks(CHUNK) {
                        places.clear();
                        uvs.clear();
                        colours.clear();
                        for triangle in chunk.as_chunks::<3>().0 {
                            let corners = triangle.map(|index| &mesh.vertices[index as usize]);
                            places.extend(corners.map(place));
                            uvs.extend(corners.map(|corner| [corner.uv.x, corner.uv.y]));
                            colours.extend(straight(corners.map(|corner| corner.color)));
                        }
                        send(&places, &uvs, &colours);
                    }
                },
            );
        }
    }
}

/// A clear corner has no colour of its own and takes a neighbour's, or soft edges would turn dark.
fn straight(corners: [Color32; 3]) -> [[f32; 4]; 3] {
    let strongest = corners.into_iter().max_by_key(|corner| corner.a()).unwrap_or_default();
    corners.map(|corner| {
        let [red, green, blue, alpha] =
            if corner.a() == 0 { strongest } else { corner }.to_array().map(f32::from);
        [red / alpha.max(1.0), green / alpha.max(1.0), blue / alpha.max(1.0), f32::from(corner.a()) / 255.0]
    })
}

/// piston's textures decode sRGB, which this surface does not encode again, so they are encoded twice.
/// The only clear texels are those around white letters.
fn texels(image: &ColorImage) -> Vec<u8> {
    let encoded: [u8; 256] =
        std::array::from_fn(|value| egui::ecolor::gamma_u8_from_linear_f32(value as f32 / 255.0));
    let texel = |pixel: &Color32| {
        let [red, green, blue, alpha] =
            if pixel.a() == 0 { [255, 255, 255, 0] } else { pixel.to_srgba_unmultiplied() };
        [encoded[usize::from(red)], encoded[usize::from(green)], encoded[usize::from(blue)], alpha]
    };
    image.pixels().iter().flat_map(texel).collect()
}
