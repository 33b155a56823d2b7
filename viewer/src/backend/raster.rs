//! egui's meshes drawn by the CPU, for export with no display.

use std::collections::HashMap;

use egui::epaint::{ImageData, Vertex};
use egui::{ColorImage, Pos2, TextureId};

use crate::app::Frame;

#[derive(Default)]
pub struct Raster {
    textures: HashMap<TextureId, ColorImage>,
}

/// Opaque RGBA, row by row.
pub type Pixels = Vec<[u8; 4]>;

impl Raster {
    /// Takes the frame's changes to textures. Every frame must pass through here.
    pub fn update(&mut self, frame: &Frame) {
        for (id, change) in frame.texture_changes() {
            let ImageData::Color(image) = &change.image;
            let Some(([left, top], texture)) = change.pos.zip(self.textures.get_mut(&id)) else {
                self.textures.insert(id, ColorImage::clone(image));
                continue;
            };
            let width = texture.width();
            for (row, pixels) in image.pixels().chunks(image.width().max(1)).enumerate() {
                texture.pixels_mut()[(top + row) * width + left..][..pixels.len()].copy_from_slice(pixels);
            }
        }
    }

    pub fn paint(&self, frame: &Frame, size: [u32; 2]) -> Pixels {
        let mut pixels = vec![[0, 0, 0, 255]; size[0] as usize * size[1] as usize];
        for (mesh, clip) in frame.meshes(size) {
            let Some(texture) = self.textures.get(&mesh.texture_id) else { continue };
            for triangle in mesh.triangles() {
                let corners = triangle
                    .map(|index| mesh.vertices[index as usize])
                    .map(|corner| Vertex { pos: corner.pos * frame.scale, ..corner });
                fill(corners, texture, clip, size[0] as usize, &mut pixels);
            }
        }
        pixels
    }
}

/// Colour and texture coordinates.
type Attributes = [f32; 6];

/// Covers the pixels whose centres lie in the triangle. One on an edge goes to just one of the two
/// triangles there, since both work the edge out alike.
fn fill(
    mut corners: [Vertex; 3],
    texture: &ColorImage,
    [left, top, right, bottom]: [u32; 4],
    width: usize,
    pixels: &mut Pixels,
) {
    corners.sort_by(|one, other| one.pos.y.total_cmp(&other.pos.y));
    let [high, middle, low] = corners.map(|corner| corner.pos);
    let (short, long) = (middle - high, low - high);
    let area = short.x * long.y - short.y * long.x;
    if area.abs() < 1e-6 {
        return;
    }
    let [origin, second, third]: [Attributes; 3] = corners.map(|corner| {
        let [red, green, blue, alpha] = corner.color.to_array().map(f32::from);
        [red, green, blue, alpha, corner.uv.x, corner.uv.y]
    });
    let per_x: Attributes = std::array::from_fn(|at| {
        ((second[at] - origin[at]) * long.y - (third[at] - origin[at]) * short.y) / area
    });
    let per_y: Attributes = std::array::from_fn(|at| {
        ((third[at] - origin[at]) * short.x - (second[at] - origin[at]) * long.x) / area
    });
    let is_textured = corners.iter().any(|corner| corner.uv != corners[0].uv);
    let is_flat = !is_textured
        && corners.iter().all(|corner| corner.color == corners[0].color && corner.color.is_opaque());
    let first_at = |edge: f32, least: u32, most: u32| ((edge - 0.5).ceil() as u32).clamp(least, most);
    for row in first_at(high.y, top, bottom)..first_at(low.y, top, bottom) {
        let y = row as f32 + 0.5;
        let across = |from: Pos2, to: Pos2| from.x + (y - from.y) * (to.x - from.x) / (to.y - from.y);
        let ends = (across(high, low), if y < middle.y { across(high, middle) } else { across(middle, low) });
        let (start, end) =
            (first_at(ends.0.min(ends.1), left, right), first_at(ends.0.max(ends.1), left, right));
        let span = &mut pixels[row as usize * width..][start as usize..end.max(start) as usize];
        if is_flat {
            span.fill(corners[0].color.to_array());
            continue;
        }
        let mut here: Attributes = std::array::from_fn(|at| {
            origin[at] + per_x[at] * (start as f32 + 0.5 - high.x) + per_y[at] * (y - high.y)
        });
        for pixel in span {
            let texel = if is_textured { sample(texture, here[4], here[5]) } else { [1.0; 4] };
            let through = 1.0 - here[3] * texel[3] / 255.0;
            (0..3).for_each(|channel| {
                pixel[channel] =
                    (here[channel] * texel[channel] + f32::from(pixel[channel]) * through + 0.5) as u8
            });
            here = std::array::from_fn(|at| here[at] + per_x[at]);
        }
    }
}

/// Between the four nearest texels, from 0 to 1.
fn sample(texture: &ColorImage, u: f32, v: f32) -> [f32; 4] {
    let (width, height) = (texture.width(), texture.height());
    let (x, y) = (
        (u * width as f32 - 0.5).clamp(0.0, (width - 1) as f32),
        (v * height as f32 - 0.5).clamp(0.0, (height - 1) as f32),
    );
    let (column, row) = (x as usize, y as usize);
    let texel = |right: usize, down: usize| {
        texture.pixels()[(row + down).min(height - 1) * width + (column + right).min(width - 1)]
            .to_array()
            .map(f32::from)
    };
    let mix = |from: [f32; 4], to: [f32; 4], share: f32| {
        std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share)
    };
    let (across, down) = (x - column as f32, y - row as f32);
    mix(mix(texel(0, 0), texel(1, 0), across), mix(texel(0, 1), texel(1, 1), across), down)
        .map(|value: f32| value / 255.0)
}
