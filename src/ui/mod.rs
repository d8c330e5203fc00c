//! The window. It reads a capture and sends commands; it never waits for the worker.

mod details;
mod samples;
mod scene;
mod shell;
#[cfg(test)]
mod tests;
mod theme;
mod views;
mod widgets;

use eframe::egui;

use crate::runner::Launch;
use shell::app::App;
#[cfg(feature = "bench")]
pub use shell::driver::Driver;

const APP_ID: &str = "tenure";

/// Opens the window, on a project or on the start page, and returns when it is closed.
pub fn run(launch: Option<Launch>) -> eframe::Result {
    let viewport = egui::ViewportBuilder::default().with_title("Tenure").with_app_id(APP_ID);
    let viewport = viewport
        .with_inner_size([1600.0, 900.0])
        .with_min_inner_size([960.0, 560.0])
        .with_icon(eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png")).unwrap_or_default());
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let data_folder = eframe::storage_dir(APP_ID).unwrap_or_else(|| std::env::temp_dir().join(APP_ID));
    let create: eframe::AppCreator =
        Box::new(|creation| Ok(Box::new(App::restore(&creation.egui_ctx, creation.storage, data_folder, launch))));
    eframe::run_native(APP_ID, options, create)
}
