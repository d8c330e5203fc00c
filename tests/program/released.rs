//! What users stored with a released version still works. The files in `tests/released` are never written again.

use serde_json::Value;

use crate::{check, check_json, project, repository};

/// Later versions may add fields.
fn has_all_of(found: &Value, expected: &Value) -> bool {
    match (expected.as_object(), expected.as_array().zip(found.as_array())) {
        (Some(fields), _) => fields.iter().all(|(name, value)| has_all_of(&found[name], value)),
        (_, Some((items, own))) => {
            items.len() == own.len() && own.iter().zip(items).all(|(own, item)| has_all_of(own, item))
        }
        _ => found == expected,
    }
}

#[test]
fn captures_of_version_1_give_the_reports_that_they_gave() {
    let folder = repository().join("tests/released/capture-1");
    for name in ["first", "game", "mod", "unreal"] {
        let expected = serde_json::from_slice(&std::fs::read(folder.join(format!("{name}.json"))).unwrap()).unwrap();
        let report = check_json(&folder.join(format!("{name}.tenure")), &[]).json();
        assert!(has_all_of(&report, &expected), "{name}: {report:#}");
    }
    assert!(check(&folder.join("first.tenure"), &[]).stdout.contains("local moved = Vector3.length(Game.last)"));
}

#[test]
fn a_baseline_of_version_1_still_matches() {
    let baseline = repository().join("tests/released/baseline-1/first.json");
    let run = check(project(&[("main.lua", crate::gate::STALE)]).path(), &["--baseline", baseline.to_str().unwrap()]);
    assert!(run.status == 0 && run.stdout.contains("not shown: 2 in the baseline.") && run.stderr.is_empty());
}

#[test]
fn every_spelling_keeps_the_fingerprint_of_version_1() {
    let folder = repository().join("tests/released/baseline-1");
    let fingerprints = |document: &Value| {
        let findings = document["findings"].as_array().unwrap().iter();
        let mut all: Vec<String> = findings.map(|finding| finding["fingerprint"].to_string()).collect();
        all.sort();
        all
    };
    let baseline = serde_json::from_slice(&std::fs::read(folder.join("spellings.json")).unwrap()).unwrap();
    let scratch = tempfile::tempdir().unwrap();
    let capture = scratch.path().join("run.tenure");
    let live = check_json(&folder.join("spellings"), &["--frames", "2", "--record", capture.to_str().unwrap()]);
    assert_eq!(fingerprints(&live.json()), fingerprints(&baseline));
    assert_eq!(fingerprints(&check_json(&capture, &[]).json()), fingerprints(&baseline));
}
