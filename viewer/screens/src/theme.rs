//! The colours and fonts, and egui's widgets in them.

use egui::{Color32, Context, CornerRadius, FontFamily, FontId, Stroke, TextStyle, Visuals, vec2};

pub use plyground::scene::palette::{BACKDROP, BLUE, GOLD, INK, MUTED, PANEL, RAISED, lit};

pub fn plain(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn install(context: &Context) {
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // A slow frame between the press and the release must not lose the click.
        options.input_options.max_click_duration = f64::INFINITY;
        // Finding the bounds of every mesh costs more than it saves: long lists draw only their visible rows.
        options.tessellation_options.coarse_tessellation_culling = false;
    });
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
