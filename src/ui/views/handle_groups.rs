//! The live handles of one kind, counted by resource, by line or by holder.

use std::collections::BTreeMap;
use std::sync::Arc;

use eframe::egui::Ui;

use crate::capture::{HandleId, HandleKind, Site, Subject};
use crate::runner::{Inquiry, Reply};
use crate::ui::scene::{Scene, Selection};
use crate::ui::widgets::inquiry_ui;
use crate::ui::widgets::table::{Cell, Column, Table};

#[derive(Clone, Copy, PartialEq, Hash)]
enum By {
    Resource,
    Line,
    Holder,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Named(Arc<str>),
    Line(Site),
}

struct Row {
    group: Group,
    count: u64,
    oldest: HandleId,
}

#[derive(Default)]
pub struct HandleGroups {
    by: Option<By>,
    table: Table<Row>,
}

impl HandleGroups {
    pub fn is_chosen(&self) -> bool {
        self.by.is_some()
    }

    pub fn choices_ui(&mut self, ui: &mut Ui) {
        let groupings = [(By::Resource, "By resource"), (By::Line, "By line"), (By::Holder, "By holder")];
        ui.selectable_value(&mut self.by, None, "Each");
        for (by, name) in groupings {
            ui.selectable_value(&mut self.by, Some(by), name);
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, scene: &Scene, kind: HandleKind) {
        let Some(by) = self.by else { return };
        let census = match (by == By::Holder)
            .then(|| inquiry_ui(ui, scene, Inquiry::Census(scene.frame), "Finding the holders"))
        {
            Some(Some(Reply::Census(census))) => Some(census),
            Some(_) => return,
            None => None,
        };
        let text = |scene: &Scene, row: &Row| match &row.group {
            Group::Named(name) => Cell::Holder(name.to_string()),
            Group::Line(site) => Cell::Code(scene.capture.sources.code(*site).to_owned()),
        };
        let columns: [Column<Row>; 4] = [
            Column::wide(["Resource", "Code", "Nearest holder"][by as usize], text),
            Column::number("Alive", 52.0, |_, row| Cell::Count(row.count)),
            Column::number("Since", 44.0, |scene, row| Cell::Frame(scene.capture.handles[row.oldest].made.frame)),
            Column::place(if by == By::Line { "Line" } else { "First made at" }, |scene, row| {
                Cell::Site(scene.capture.handles[row.oldest].made.site)
            }),
        ];
        let unheld: Arc<str> = "(no script holds them)".into();
        self.table.refresh(scene, &columns, (by, kind, scene.inquiries.answers), || {
            let mut groups = BTreeMap::<Group, (u64, HandleId)>::new();
            for (id, record) in
                scene.capture.handles.alive_at(scene.frame).filter(|(_, it)| it.kind.index() == kind.index())
            {
                let group = match (by, census) {
                    (By::Line, _) => Group::Line(record.made.site.line()),
                    (_, Some(census)) => Group::Named(census.handles.get(&id).unwrap_or(&unheld).clone()),
                    (_, None) => Group::Named(record.resource.clone()),
                };
                groups.entry(group).or_insert((0, id)).0 += 1;
            }
            let mut rows: Vec<Row> =
                groups.into_iter().map(|(group, (count, oldest))| Row { group, count, oldest }).collect();
            rows.sort_by_key(|row| std::cmp::Reverse(row.count));
            rows
        });
        let title = format!("None is alive in frame {}", scene.frame);
        self.table.ui(ui, scene, &columns, |row| Selection::Subject(Subject::Handle(row.oldest)), (&title, ""));
    }
}
