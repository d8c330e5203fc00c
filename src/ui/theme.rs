//! Every colour and font. One colour for each type and load state, the same in every view.

#![allow(clippy::disallowed_methods)]

use std::sync::Arc;

use eframe::egui::{self, Color32, FontFamily, FontId, Stroke, TextStyle, Theme, vec2};

use crate::capture::{Access, HandleKind, HookState, LoadState, Made, Severity, TempKind, UserdataKind};

pub const ROW_HEIGHT: f32 = 20.0;

pub struct Palette {
    pub background: Color32,
    pub panel: Color32,
    pub raised: Color32,
    pub line: Color32,
    pub strong: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    pub selected: Color32,
    pub link: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
    pub neutral: Color32,
    /// Where a script stands.
    pub standing: Color32,
    /// Told apart at a glance: blue, violet, teal, gold, pink, lime, grey.
    pub series: [Color32; 7],
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Palette = Palette {
    background: rgb(0x0d0d0d),
    panel: rgb(0x171717),
    raised: rgb(0x212121),
    line: rgb(0x2c2c2c),
    strong: rgb(0xffffff),
    text: rgb(0xcfcfcf),
    weak: rgb(0x939090),
    accent: rgb(0x186add),
    on_accent: rgb(0xffffff),
    selected: rgb(0x17345d),
    link: rgb(0x5aa7ff),
    good: rgb(0x00da7e),
    warning: rgb(0xff7a0c),
    error: rgb(0xff4d5e),
    neutral: rgb(0x566274),
    standing: rgb(0xffd54a),
    series: [rgb(0x4da3ff), rgb(0xb88cff), rgb(0x38c7ae), rgb(0xd9b84a), rgb(0xf078b4), rgb(0x9ccc52), rgb(0x9aa4b2)],
};

const LIGHT: Palette = Palette {
    background: rgb(0xffffff),
    panel: rgb(0xf4f4f5),
    raised: rgb(0xe7e7e9),
    line: rgb(0xd9d9dc),
    strong: rgb(0x000000),
    text: rgb(0x2a2a2c),
    weak: rgb(0x67676c),
    accent: rgb(0x186add),
    on_accent: rgb(0xffffff),
    selected: rgb(0xd0e2fb),
    link: rgb(0x125cc6),
    good: rgb(0x008a50),
    warning: rgb(0xc85a00),
    error: rgb(0xd0213a),
    neutral: rgb(0x9aa6b8),
    standing: rgb(0xc79500),
    series: [rgb(0x2b82e6), rgb(0x8a55e0), rgb(0x0f9a84), rgb(0xa8820a), rgb(0xd0468c), rgb(0x669a1a), rgb(0x6b7686)],
};

pub fn palette(ui: &egui::Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

impl Palette {
    pub fn hook_state(&self, state: HookState) -> Color32 {
        [self.error, self.warning, self.weak, self.good][state as usize]
    }

    pub fn severity(&self, severity: Severity) -> Color32 {
        match severity {
            Severity::Error => self.error,
            Severity::Warning => self.warning,
            Severity::Note => self.weak,
        }
    }

    pub fn temp(&self, kind: TempKind) -> Color32 {
        self.series[kind as usize]
    }

    /// A box has the colour of what it holds.
    pub fn userdata(&self, kind: UserdataKind) -> Color32 {
        match kind {
            UserdataKind::Value => self.good,
            _ => self.series.get(kind as usize).copied().unwrap_or(self.neutral),
        }
    }

    pub fn handle(&self, kind: HandleKind) -> Color32 {
        match kind {
            HandleKind::Unit => self.good,
            HandleKind::Actor => self.userdata(UserdataKind::ActorBox),
            HandleKind::Level => self.series[4],
            HandleKind::Package => self.series[6],
            HandleKind::Object => self.series[1],
            HandleKind::Other(_) => self.series[2],
            HandleKind::World => self.userdata(UserdataKind::World),
        }
    }

    pub fn made(&self, made: Made) -> Color32 {
        match made {
            Made::Handle(kind) => self.handle(kind),
            Made::Userdata(_, kind) => self.userdata(kind),
        }
    }

    pub fn access(&self, access: Access) -> Color32 {
        match access {
            Access::New => self.series[6],
            Access::Copy => self.series[3],
            Access::Reference => self.series[0],
            Access::ConstReference => self.series[1],
        }
    }

    pub fn load_state(&self, state: LoadState) -> Color32 {
        match state {
            LoadState::Queued => self.neutral,
            LoadState::Loading => self.series[0],
            LoadState::Resident => self.tint(self.good, 0.55),
            LoadState::Unreferenced => self.series[3],
            LoadState::Freed => self.weak,
            LoadState::Failed => self.error,
        }
    }

    /// A colour faded toward the background, and still opaque.
    pub fn tint(&self, colour: Color32, strength: f32) -> Color32 {
        self.background.lerp_to_gamma(colour, strength)
    }
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn small() -> FontId {
    FontId::proportional(11.5)
}

pub fn code() -> FontId {
    FontId::monospace(11.5)
}

pub fn install(context: &egui::Context) {
    context.set_fonts(fonts());
    for (theme, palette) in [(Theme::Dark, &DARK), (Theme::Light, &LIGHT)] {
        context.style_mut_of(theme, |style| apply(style, palette));
    }
}

fn fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (name, family, weight) in [("Inter", FontFamily::Proportional, 400.0), ("Inter bold", bold(0.0).family, 620.0)]
    {
        let coords = egui::epaint::text::VariationCoords::new([(b"wght", weight)]);
        let data = egui::FontData::from_static(damascene_fonts_inter::INTER_VARIABLE);
        fonts.font_data.insert(name.to_owned(), Arc::new(data.tweak(egui::FontTweak { coords, ..Default::default() })));
        fonts.families.insert(family, [name.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    fonts
}

fn apply(style: &mut egui::Style, palette: &Palette) {
    let body = FontId::proportional(12.5);
    style.text_styles.extend([
        (TextStyle::Body, body.clone()),
        (TextStyle::Button, body),
        (TextStyle::Small, small()),
        (TextStyle::Heading, bold(16.0)),
        (TextStyle::Monospace, code()),
    ]);
    style.spacing.item_spacing = vec2(8.0, 5.0);
    style.spacing.button_padding = vec2(8.0, 3.0);
    style.spacing.interact_size.y = ROW_HEIGHT;
    style.spacing.slider_rail_height = 4.0;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.25;

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill) = (palette.panel, palette.panel);
    visuals.window_stroke = Stroke::new(1.0, palette.line);
    (visuals.extreme_bg_color, visuals.faint_bg_color) = (palette.background, palette.tint(palette.panel, 0.7));
    (visuals.hyperlink_color, visuals.weak_text_color) = (palette.link, Some(palette.weak));
    (visuals.warn_fg_color, visuals.error_fg_color) = (palette.warning, palette.error);
    (visuals.selection.bg_fill, visuals.selection.stroke) = (palette.selected, Stroke::new(1.0, palette.strong));
    (visuals.slider_trailing_fill, visuals.handle_shape) = (true, egui::style::HandleShape::Circle);
    let widgets = &mut visuals.widgets;
    for (state, fill, text) in [
        (&mut widgets.noninteractive, palette.panel, palette.text),
        (&mut widgets.inactive, palette.raised, palette.text),
        (&mut widgets.hovered, palette.line, palette.strong),
        (&mut widgets.active, palette.line, palette.strong),
        (&mut widgets.open, palette.raised, palette.strong),
    ] {
        (state.bg_fill, state.weak_bg_fill, state.fg_stroke.color) = (fill, fill, text);
        (state.corner_radius, state.expansion) = (4.into(), 0.0);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, palette.line);
    widgets.hovered.bg_stroke = Stroke::new(1.0, palette.neutral);
    widgets.active.bg_stroke = Stroke::new(1.0, palette.link);
}
