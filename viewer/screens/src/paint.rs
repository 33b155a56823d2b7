//! Shading and lettering that every screen uses.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, vec2};

use crate::theme::BACKDROP;

/// A rectangle with a colour for each corner: the two at the top, and then the two at the bottom.
pub fn shaded(painter: &Painter, area: Rect, colours: [Color32; 4]) {
    let mut mesh = Mesh::default();
    let corners = [area.left_top(), area.right_top(), area.left_bottom(), area.right_bottom()];
    for (corner, colour) in corners.into_iter().zip(colours) {
        mesh.colored_vertex(corner, colour);
    }
    mesh.indices.extend([0, 1, 2, 2, 1, 3]);
    painter.add(mesh);
}

/// One line of text, cut short with an ellipsis beyond `width`.
pub fn fitted(
    painter: &Painter,
    (place, anchor): (Pos2, Align2),
    text: &str,
    font: FontId,
    colour: Color32,
    width: f32,
) -> Rect {
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font, colour);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width.max(1.0));
    let galley = painter.layout_job(job);
    let area = anchor.anchor_size(place, galley.size());
    painter.galley(area.min, galley, colour);
    area
}

/// Text that wraps within `area`, from its top left. Returns where it ends.
pub fn paragraph(painter: &Painter, area: Rect, text: &str, font: FontId, colour: Color32) -> f32 {
    let galley = painter.layout(text.to_owned(), font, colour, area.width().max(1.0));
    let bottom = area.top() + galley.size().y;
    painter.galley(area.min, galley, colour);
    bottom
}

/// Text on a dark rounded patch, to be read over anything.
pub fn tag(painter: &Painter, (place, anchor): (Pos2, Align2), text: &str, font: FontId, colour: Color32) {
    let galley = painter.layout_no_wrap(text.to_owned(), font, colour);
    let area = anchor.anchor_size(place, galley.size() + vec2(16.0, 8.0));
    painter.rect_filled(area, 8.0, BACKDROP.gamma_multiply(0.82));
    painter.galley(area.min + vec2(8.0, 4.0), galley, colour);
}
