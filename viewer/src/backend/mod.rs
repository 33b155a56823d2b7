//! The window, and how triangles reach it through piston.
//!
//! It blends sRGB values as they are, which is what egui draws for, and what exports and pages do.

mod gpu;
mod input;
mod opening;
pub mod window;

use egui::epaint::{ImageDelta, Primitive};
use egui::{Mesh, Rect, TextureId};

use crate::app::Frame;

impl Frame {
    fn texture_changes(&self) -> impl Iterator<Item = (TextureId, &ImageDelta)> {
        self.textures.set.iter().flat_map(|(id, changes)| changes.iter().map(move |change| (*id, change)))
    }

    /// Each mesh with the pixels it may cover, as left, top, right and bottom, within `size`.
    pub(crate) fn meshes(&self, size: [u32; 2]) -> impl Iterator<Item = (&Mesh, [u32; 4])> {
        self.triangles.iter().filter_map(move |clipped| {
            let Primitive::Mesh(mesh) = &clipped.primitive else { return None };
            let Rect { min, max } = clipped.clip_rect * self.scale;
            let [left, top, right, bottom] = [(min.x, 0), (min.y, 1), (max.x, 0), (max.y, 1)]
                .map(|(edge, axis)| (edge.round() as u32).min(size[axis]));
            (left < right && top < bottom).then_some((mesh, [left, top, right, bottom]))
        })
    }
}
