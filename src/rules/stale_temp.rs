//! A temporary used after the buffer was reset or rewound past it.

use super::rule::{Fault, Rule};
use crate::capture::{Frame, Moment, Role, Severity, Site, SlotStory, Subject, TempId, TempKind, TempValue};

pub const RULE: Rule = Rule {
    id: "stale-temp",
    severity: Severity::Error,
    verb: "Used",
    explanation: "Vectors, quaternions, colours and matrices point into a buffer that the engine resets every \
        frame. One that is kept longer points at whatever took its slot, and a release build reads that \
        without complaint.",
};

/// Where a temporary came from and what ended it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Origin {
    pub id: TempId,
    pub kind: TempKind,
    pub site: Site,
    pub slot: u32,
    pub rewound_by: Option<Site>,
    pub value: Option<TempValue>,
}

pub fn used(origin: &Origin, now: Frame, slot: SlotStory) -> Fault {
    let (name, made) = (origin.kind.name(), origin.id.frame);
    let title = format!("Stale {name}");
    let fault = match origin.rewound_by {
        Some(_) if made == now => RULE
            .diagnose(
                title,
                format!("{name} was used after the temp buffer was rewound past it, in frame {now}"),
                format!("make it before the mark, or carry it across the rewind in a {name}Box"),
            )
            .example("box:store(result)\nScript.set_temp_byte_count(mark)\nresult = box:unbox()"),
        _ => RULE
            .diagnose(
                title,
                format!("{name} made in frame {made} was used in frame {now}"),
                format!("keep it in a {name}Box: store() now, unbox() next frame"),
            )
            .example(format!(
                "self.kept = {name}Box() -- once\nself.kept:store(value)\nlocal later = self.kept:unbox()"
            )),
    };
    let (ended, note) = match origin.rewound_by {
        Some(site) => (Moment::new(made, site), "the temp buffer was rewound past it"),
        None => (Moment::new(made.next(), Site::ENGINE), "the temp buffer was reset as the frame began"),
    };
    let mut fault = fault
        .step(Role::Made, Moment::new(made, origin.site), "")
        .step(Role::Ended, ended, note)
        .about(Subject::Temp(origin.id));
    fault.slot = Some(slot);
    fault
}

pub fn forgotten(remembered_from: Frame, now: Frame) -> Fault {
    RULE.diagnose(
        "Stale temporary",
        format!(
            "a temporary made before frame {remembered_from} was used in frame {now}; where it was made is forgotten"
        ),
        "keep it in a box; a larger history.disk_mib remembers more frames",
    )
}
