//! A game's scene in the window.

mod triangles;

use std::collections::HashMap;

use egui::epaint::TextShape;
use egui::{Color32, ColorImage, Mesh, Painter, Rect, TextureHandle, TextureOptions, pos2, vec2};
use plyground::scene::{Canvas, Mark, Placement, Shape, Sprite, Texture};

use crate::theme;
use triangles::{Triangles, colour};

/// A cache that outgrows this starts afresh: every size of window brings its own entries.
const MAX_MESHES: usize = 2000;
const MAX_TEXTURES: usize = 32;

/// What has been made ready for the graphics card. Each entry holds its source, which keeps its key unique.
#[derive(Default)]
pub struct Scenes {
    /// By sprite, scale and pixels for a point. One with text, an image or a clip has no mesh.
    meshes: HashMap<(usize, [u32; 2]), (Sprite, Option<Mesh>)>,
    textures: HashMap<usize, (Texture, TextureHandle)>,
}

impl Scenes {
    /// Shows `canvas` with its origin at the upper left of `area`, and nothing outside that.
    pub fn paint(&mut self, painter: &Painter, area: Rect, canvas: &Canvas) {
        if self.meshes.len() > MAX_MESHES || self.textures.len() > MAX_TEXTURES {
            *self = Self::default();
        }
        let mut pass = Pass {
            cache: self,
            triangles: Triangles::new(painter.pixels_per_point()),
            mesh: Mesh::default(),
        };
        let painter = painter.with_clip_rect(area);
        pass.shapes(&painter, canvas.shapes(), Placement::new(area.min, 1.0));
        pass.flush(&painter);
    }

    /// Shows what `draw` draws in the window's own coordinates.
    pub fn draw<R>(&mut self, painter: &Painter, draw: impl FnOnce(&mut Canvas) -> R) -> R {
        let mut canvas = Canvas::new(painter.clip_rect().max.to_vec2());
        let result = draw(&mut canvas);
        self.paint(painter, canvas.area(), &canvas);
        result
    }
}

struct Pass<'s> {
    cache: &'s mut Scenes,
    triangles: Triangles,
    /// Outlines that wait to be sent together.
    mesh: Mesh,
}

impl Pass<'_> {
    fn flush(&mut self, painter: &Painter) {
        if !self.mesh.is_empty() {
            painter.add(std::mem::take(&mut self.mesh));
        }
    }

    fn shapes(&mut self, painter: &Painter, shapes: &[Shape], placement: Placement) {
        for shape in shapes {
            match shape {
                Shape::Mark(Mark::Text { at, align, size, bold, colour: ink, text, .. }) => {
                    self.flush(painter);
                    // A font is made for each size, so one that is scaled keeps to half points.
                    let size = ((2.0 * size * placement.scale).round() / 2.0).clamp(1.0, 400.0);
                    let font = if *bold { theme::bold(size) } else { theme::plain(size) };
                    let galley = painter.layout_no_wrap(text.clone(), font, colour(*ink));
                    let offset = egui::emath::Rot2::from_angle(placement.angle)
                        * vec2(align * galley.size().x, plyground::scene::Font::ASCENT * size);
                    painter.add(
                        TextShape::new(placement.point(*at) - offset, galley, Color32::WHITE)
                            .with_angle(placement.angle),
                    );
                }
                Shape::Mark(mark) => self.triangles.add(mark, placement, &mut self.mesh),
                Shape::Image(texture, area) => self.image(painter, texture, *area, placement),
                Shape::Placed(sprite, inner) => self.sprite(painter, sprite, placement.then(*inner)),
                Shape::Clipped(sprite, area) => {
                    self.flush(painter);
                    let inner = painter.with_clip_rect(placement.bounds(*area));
                    self.shapes(&inner, sprite.shapes(), placement);
                    self.flush(&inner);
                }
            }
        }
    }

    fn sprite(&mut self, painter: &Painter, sprite: &Sprite, placement: Placement) {
        let Some(key) = sprite.key().filter(|_| placement.angle == 0.0) else {
            return self.shapes(painter, sprite.shapes(), placement);
        };
        let size = [placement.scale, self.triangles.pixels_per_point].map(f32::to_bits);
        let (_, cached) = self.cache.meshes.entry((key, size)).or_insert_with(|| {
            let mut mesh = Mesh::default();
            let is_whole = self.triangles.add_all(
                sprite.shapes(),
                Placement::new(pos2(0.0, 0.0), placement.scale),
                &mut mesh,
            );
            (sprite.clone(), is_whole.then_some(mesh))
        });
        let Some(cached) = cached else { return self.shapes(painter, sprite.shapes(), placement) };
        let (first, shift) = (self.mesh.vertices.len() as u32, placement.origin.to_vec2());
        self.mesh.indices.extend(cached.indices.iter().map(|index| first + index));
        self.mesh.vertices.extend(
            cached.vertices.iter().map(|&vertex| egui::epaint::Vertex { pos: vertex.pos + shift, ..vertex }),
        );
    }

    fn image(&mut self, painter: &Painter, texture: &Texture, area: Rect, placement: Placement) {
        self.flush(painter);
        let texture = texture.for_width(area.width() * placement.scale * self.triangles.pixels_per_point);
        let (_, handle) = self.cache.textures.entry(texture.key()).or_insert_with(|| {
            let image = ColorImage::from_rgb(texture.size(), texture.texels().as_flattened());
            (texture.clone(), painter.ctx().load_texture("scene", image, TextureOptions::LINEAR))
        });
        let mut mesh = Mesh::with_texture(handle.id());
        mesh.add_rect_with_uv(area, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        for vertex in &mut mesh.vertices {
            vertex.pos = placement.point(vertex.pos);
        }
        painter.add(mesh);
    }
}
