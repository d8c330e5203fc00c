//! The steps of a finding's story in their order, each of which can be visited.

use std::collections::BTreeSet;

use eframe::egui::{self, Ui};

use super::story::{self, Step};
use crate::capture::{Capture, Finding, FindingId, Frame, Moment, Related, Role, Site, Subject};
use crate::rules;
use crate::runner::{Anchor, Inquiry, Position, Reply};
use crate::text::words;
use crate::ui::scene::{Answered, Scene};
use crate::ui::widgets::{self, inquiry_ui};

const MOST_KEPT: usize = 3;

/// The rules that a later look at the heap finds. They point at where the thing began.
fn is_found_later(finding: &Finding) -> bool {
    use rules::{box_churn, dead_key, growth, kept_temp, leaked_handle, orphaned_handle};
    let later =
        [box_churn::RULE, dead_key::RULE, growth::RULE, kept_temp::RULE, leaked_handle::RULE, orphaned_handle::RULE];
    later.iter().any(|rule| rule.id == finding.diagnosis.rule)
}

/// For a finding that occurs at the running line.
pub fn position_of_use(capture: &Capture, id: FindingId, nth: u64) -> Option<Position> {
    let finding = &capture.findings[id.index()];
    let is_at_line = !is_found_later(finding) && finding.diagnosis.at.is_none() && finding.at.stack.is_some();
    let frame = capture.occurrence(id, nth).filter(|_| is_at_line && finding.at.frame == capture.found_in(id))?;
    Some(Position::at(frame, Anchor::Occurrence(id, nth)))
}

pub fn ui(ui: &mut Ui, scene: &Scene, id: FindingId) {
    let (capture, palette, finding) = (scene.capture, scene.palette, &scene.capture.findings[id.index()]);
    let (diagnosis, colour) = (&finding.diagnosis, palette.severity(finding.diagnosis.severity));
    let related = |Related { role, moment, note }: &Related| {
        let colour = if *role == Role::Ended { palette.warning } else { palette.good };
        Step::new(role.name(), *moment, colour, note).of(capture, diagnosis.subject)
    };
    let mut steps: Vec<Step> = diagnosis.related.iter().map(related).collect();
    let verb = rules::find(diagnosis.rule).map_or("Found", |rule| rule.verb);
    if is_found_later(finding) {
        steps.insert(0, Step::new(verb, finding.at, palette.good, "").of(capture, diagnosis.subject));
        let frame = capture.found_in(id);
        steps.push(Step {
            position: Some(Position::end_of(frame)),
            ..Step::new("Found", Moment::new(frame, Site::ENGINE), colour, "")
        });
    } else {
        let caught =
            if finding.caught() { "the script caught the error, which hides it but does not cure it" } else { "" };
        let step = Step::new(verb, finding.at, colour, caught);
        steps.push(Step { position: position_of_use(capture, id, 1).or(step.position), ..step });
    }
    let inquiry = kept_inquiry(id, finding);
    if let Some(Answered::Yes(Reply::Kept(kept), _)) =
        inquiry.filter(|_| scene.has_files).map(|it| scene.inquiries.about(it))
    {
        let mut told = BTreeSet::new();
        for kept in kept.iter().filter(|kept| told.insert(kept.line)).take(MOST_KEPT) {
            let (frame, note) = (kept.position.frame, format!("it went into {}", words::printable(&kept.holder)));
            let step = Step::new("Kept", Moment::new(frame, Site::ENGINE), palette.link, note);
            let is_earlier = |step: &Step| {
                step.moment.frame < frame
                    || step.moment.frame == frame && ["Made", "Spawned", "Kept"].contains(&&*step.verb)
            };
            let place = steps[..steps.len() - 1].iter().take_while(|step| is_earlier(step)).count();
            steps.insert(place, Step { position: Some(kept.position), line: Some(kept.line), ..step });
        }
    }
    story::ui(ui, scene, &steps);
    occurrences_ui(ui, scene, id);
    if let Some(inquiry) = inquiry
        && let Some(Reply::Kept(kept)) = inquiry_ui(ui, scene, inquiry, "Finding the statement that kept it")
        && kept.is_empty()
    {
        ui.weak("No statement of a script was seen to put it in its holder.");
    }
}

fn kept_inquiry(id: FindingId, finding: &Finding) -> Option<Inquiry> {
    let subject = finding.diagnosis.subject.filter(|_| !finding.held_by.paths.is_empty())?;
    let made =
        finding.diagnosis.related(Role::Made).map(|made| made.moment).or(is_found_later(finding).then_some(finding.at));
    let is_one_value = matches!(subject, Subject::Temp(_) | Subject::Handle(_) | Subject::Storage(_));
    is_one_value.then(|| Inquiry::Kept { finding: id, subject, since: made.map_or(Frame(0), |made| made.frame) })
}

fn occurrences_ui(ui: &mut Ui, scene: &Scene, id: FindingId) {
    let count = scene.capture.findings[id.index()].repeats.count;
    if count < 2 || position_of_use(scene.capture, id, 1).is_none() {
        return;
    }
    let key = ui.scope_id().with("occurrence");
    let mut nth: u64 = ui.data(|data| data.get_temp(key)).unwrap_or(2);
    ui.add_space(6.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.weak("Occurrence");
        for (sign, name, next) in [("−", "Previous occurrence", nth - 1), ("+", "Next occurrence", nth + 1)] {
            let button = ui.small_button(sign).on_hover_text(name);
            widgets::name(&button, name);
            nth = if button.clicked() { next } else { nth }.clamp(1, count);
        }
        widgets::name(&ui.add(egui::DragValue::new(&mut nth).range(1..=count)), "Occurrence");
        if let Some(position) = position_of_use(scene.capture, id, nth) {
            ui.weak(format!("of {}, frame {}", words::count(count), position.frame));
            story::go_ui(ui, scene, position, "Go to this occurrence");
        }
    });
    ui.data_mut(|data| data.insert_temp(key, nth));
}
