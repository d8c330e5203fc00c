//! The details of an asset: its sizes, why it is in memory, and the story of its stay.

use eframe::egui::{self, RichText, Ui};

use super::parts::{fact_ui, facts_ui, section_ui, text_fact_ui, title_ui};
use super::story::{self, Step};
use super::subjects::findings_ui;
use super::{load_time, weight};
use crate::capture::{
    AssetChange, AssetEvent, AssetId, Assets, Frame, Hold, LoadState, Presence, Site, SizeSource, Subject,
};
use crate::text::{Name, words};
use crate::ui::scene::{Action, Scene, Selection};
use crate::ui::widgets;

const MOST_LISTED: usize = 30;

pub fn ui(ui: &mut Ui, scene: &Scene, id: AssetId) {
    let (assets, palette) = (&scene.capture.assets, scene.palette);
    let Some(record) = assets.get(id) else { return };
    title_ui(ui, record.leaf(), palette.strong, &record.kind);
    ui.add(egui::Label::new(RichText::new(words::printable(&record.name)).weak()).selectable(true));
    match &record.presence {
        Presence::Present => sizes_ui(ui, scene, id),
        Presence::Missing => drop(ui.colored_label(palette.error, "It is named, but the project has no such asset.")),
        Presence::Unreadable(reason) => drop(ui.colored_label(palette.error, words::printable(reason))),
    }
    if record.presence == Presence::Present && id.index() < assets.catalog.records.len() {
        let is_pinned = scene.pinned.contains(&id);
        let (name, hint) = if is_pinned {
            ("Let go", "It is freed by the next collection, if nothing else holds it.")
        } else {
            ("Load this", "Runs frames until it has loaded, with all that it refers to hard.")
        };
        if ui.add_enabled(scene.is_live, egui::Button::new(name)).on_hover_text(hint).clicked() {
            scene.actions.push(Action::Load(id, !is_pinned));
        }
    }
    holders_ui(ui, scene, id);
    load_time::ui(ui, scene, id);
    weight::savings_ui(ui, scene, id);
    stay_ui(ui, scene, id);
    findings_ui(ui, scene, |finding| finding.diagnosis.subject == Some(Subject::Asset(id)));
}

fn sizes_ui(ui: &mut Ui, scene: &Scene, id: AssetId) {
    let (assets, record) = (&scene.capture.assets, &scene.capture.assets[id]);
    facts_ui(ui, "asset", |ui| {
        let state =
            assets.state_at(id, scene.frame).map(|(state, since)| format!("{} since frame {since}", state.name()));
        let state = if scene.frame < assets.remembered_from { Some("forgotten".to_owned()) } else { state };
        text_fact_ui(ui, &format!("in frame {}", scene.frame), state.unwrap_or_else(|| "not loaded".to_owned()));
        let (name, size) = match record.size_source {
            SizeSource::OnDisk => ("on disk", words::file_size(record.bytes)),
            SizeSource::Declared => ("declared size", words::file_size(record.bytes)),
            SizeSource::Unknown if record.kind == "package" => {
                ("size", "unknown, so loading is assumed to take 30 frames".to_owned())
            }
            SizeSource::Unknown => ("size", "unknown".to_owned()),
        };
        text_fact_ui(ui, name, size);
        weight::facts_of_load_ui(ui, scene, id);
    });
}

fn asset_link_ui(ui: &mut Ui, scene: &Scene, text: &str, asset: AssetId) {
    if ui.link(words::printable(text)).on_hover_text(&scene.capture.assets[asset].name).clicked() {
        scene.select(Selection::Subject(Subject::Asset(asset)));
    }
}

/// A Stingray resource is held by the packages that list it, and a package by its load.
fn package_holds(assets: &Assets, id: AssetId, frame: Frame) -> Vec<Hold> {
    let is_loaded = |asset: AssetId| assets.state_at(asset, frame).is_some_and(|(state, _)| state != LoadState::Freed);
    let mut packages =
        assets.groups.iter().filter(|(package, _)| assets[**package].kind == "package" && is_loaded(**package));
    let Some((&package, _)) = packages.find(|(package, parts)| **package == id || parts.contains(&id)) else {
        return Vec::new();
    };
    let request = assets
        .events_until(package, frame)
        .iter()
        .rfind(|event| event.change == AssetChange::Became(LoadState::Queued));
    let site = request.map_or(Site::ENGINE, |event| event.moment.site);
    let holder = if site == Site::ENGINE { "the engine" } else { "a script" }.to_owned();
    let load = Hold { holder, how: Name("loaded, and not unloaded"), site, asset: None };
    let listing =
        Hold { holder: assets[package].name.clone(), how: Name("package"), site: Site::ENGINE, asset: Some(package) };
    [load].into_iter().chain((package != id).then_some(listing)).collect()
}

pub fn holders_ui(ui: &mut Ui, scene: &Scene, id: AssetId) {
    let assets = &scene.capture.assets;
    let Some((state, _)) = assets.state_at(id, scene.frame).filter(|(state, _)| state.is_in_memory()) else { return };
    section_ui(ui, "Why it is in memory");
    let of_packages = package_holds(assets, id, scene.frame);
    let chain =
        Some(assets.chain(id, scene.frame)).filter(|chain| !chain.is_empty()).unwrap_or(of_packages.iter().collect());
    if chain.is_empty() {
        let reason = if state == LoadState::Unreferenced {
            "Nothing holds it. The next collection frees it."
        } else {
            "Autoload never unloads."
        };
        return drop(ui.weak(reason));
    }
    facts_ui(ui, "holders", |ui| {
        for Hold { holder, how, site, asset } in chain {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 6.0;
                widgets::swatch_ui(ui, scene.palette.good);
                match asset {
                    Some(asset) => asset_link_ui(ui, scene, holder, *asset),
                    None => drop(ui.label(words::printable(holder))),
                }
                ui.weak(how.as_str());
                if *site != Site::ENGINE {
                    widgets::site_link_ui(ui, scene, *site);
                }
            });
        }
        ui.horizontal(|ui| {
            widgets::swatch_ui(ui, scene.palette.strong);
            ui.label(assets[id].leaf());
        });
    });
}

/// The stay in memory that the cursor is in, or else the nearest. Without one, who could load it.
fn stay_ui(ui: &mut Ui, scene: &Scene, id: AssetId) {
    let (assets, palette) = (&scene.capture.assets, scene.palette);
    let step = |event: &AssetEvent| {
        let (verb, colour, note) = match event.change {
            AssetChange::Became(LoadState::Loading) => return None,
            AssetChange::Became(LoadState::Queued) => ("requested", palette.neutral, String::new()),
            AssetChange::Became(state) => (state.name(), palette.load_state(state), String::new()),
            AssetChange::Flushed => ("flushed", palette.good, String::new()),
            AssetChange::CalledBack => ("called back", palette.good, String::new()),
            AssetChange::Released => ("handle released", palette.warning, String::new()),
            AssetChange::Stalled { ms } => {
                ("stalled", palette.error, format!("the frame waited {}", words::duration_ms(ms)))
            }
        };
        Some(Step::new(verb, event.moment, colour, note))
    };
    let is_request = |event: &AssetEvent| event.change == AssetChange::Became(LoadState::Queued);
    let start = assets.events_until(id, scene.frame).iter().rposition(is_request).unwrap_or(0);
    let stay =
        assets.events(id)[start..].iter().enumerate().take_while(|(place, event)| *place == 0 || !is_request(event));
    story::ui(ui, scene, &stay.filter_map(|(_, event)| step(event)).take(MOST_LISTED).collect::<Vec<_>>());

    for (place, (referrer, reference)) in assets.catalog.referrers(id).take(MOST_LISTED).enumerate() {
        if place == 0 {
            section_ui(ui, &format!("Referred to by {}", words::count(assets.catalog.referrers(id).len() as u64)));
        }
        let text = crate::report::assets::place(&assets[referrer], reference);
        fact_ui(ui, reference.kind(), |ui| {
            asset_link_ui(ui, scene, text.rsplit('/').next().unwrap_or_default(), referrer)
        });
    }
}
