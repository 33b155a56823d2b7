//! Colours, lettering, and a few strokes that every screen uses.

use std::sync::Arc;

use egui::{
    Align2, Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Mesh, Painter,
    Pos2, Rect, Stroke, TextStyle, Visuals, vec2,
};

pub const BACKDROP: Color32 = Color32::from_rgb(21, 25, 32);
pub const PANEL: Color32 = Color32::from_rgb(32, 38, 48);
pub const RAISED: Color32 = Color32::from_rgb(47, 55, 69);
pub const INK: Color32 = Color32::from_rgb(235, 238, 243);
pub const MUTED: Color32 = Color32::from_rgb(152, 162, 178);
pub const GOLD: Color32 = Color32::from_rgb(246, 195, 84);
pub const BLUE: Color32 = Color32::from_rgb(52, 120, 206);

pub fn plain(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn install(context: &Context) {
    let mut fonts = FontDefinitions::empty();
    for (name, face) in [("plain", dejavu::sans::regular()), ("bold", dejavu::sans::bold())] {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(face)));
    }
    for (family, name) in
        [(FontFamily::Proportional, "plain"), (FontFamily::Monospace, "plain"), (bold(0.0).family, "bold")]
    {
        fonts.families.insert(family, vec![name.to_owned()]);
    }
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Body, plain(14.0)),
            (TextStyle::Button, plain(14.0)),
            (TextStyle::Small, plain(12.0)),
        ]);
        (style.spacing.button_padding, style.spacing.item_spacing) = (vec2(10.0, 5.0), vec2(8.0, 6.0));
        style.spacing.interact_size.y = 26.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.interaction.selectable_labels = false;
        style.visuals = visuals();
    });
}

fn visuals() -> Visuals {
    let mut visuals = Visuals::dark();
    (visuals.window_fill, visuals.window_stroke, visuals.extreme_bg_color) =
        (PANEL, Stroke::new(1.0, RAISED), BACKDROP);
    (visuals.selection.bg_fill, visuals.selection.stroke.color, visuals.slider_trailing_fill) =
        (BLUE, INK, true);
    let (widgets, lit) = (&mut visuals.widgets, Color32::from_rgb(66, 77, 96));
    widgets.noninteractive.bg_stroke.color = RAISED;
    for (widget, fill) in [
        (&mut widgets.noninteractive, PANEL),
        (&mut widgets.inactive, RAISED),
        (&mut widgets.hovered, lit),
        (&mut widgets.open, lit),
        (&mut widgets.active, BLUE),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color, widget.corner_radius) =
            (fill, fill, INK, CornerRadius::same(6));
    }
    visuals
}

/// A rectangle that fades from `top` to `bottom`.
pub fn gradient(painter: &Painter, area: Rect, top: Color32, bottom: Color32) {
    shaded(painter, area, [top, top, bottom, bottom]);
}

/// A rectangle with a colour for each corner: the two at the top, and then the two at the bottom.
pub fn shaded(painter: &Painter, area: Rect, colours: [Color32; 4]) {
    let mut mesh = Mesh::default();
    let corners = [area.left_top(), area.right_top(), area.left_bottom(), area.right_bottom()];
    corners.into_iter().zip(colours).for_each(|(corner, colour)| mesh.colored_vertex(corner, colour));
    mesh.indices.extend([0, 1, 2, 2, 1, 3]);
    painter.add(mesh);
}

/// `colour` towards white for an `amount` above 0, and towards black below.
pub fn lit(colour: Color32, amount: f32) -> Color32 {
    colour.lerp_to_gamma(if amount > 0.0 { Color32::WHITE } else { Color32::BLACK }, amount.abs().min(1.0))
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
