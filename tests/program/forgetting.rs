//! Long runs under a small budget: what is forgotten, and what must not be.

use serde_json::Value;

use crate::harness::{check_json, project};

fn report(script: &str, frames: &str, more: &[&str]) -> Value {
    let folder = project(&[("main.lua", script)]);
    check_json(folder.path(), &[&["--frames", frames, "--set", "history.budget_mib=1"], more].concat()).json()
}

fn findings<'a>(report: &'a Value, rule: &str) -> Vec<&'a Value> {
    report["findings"].as_array().unwrap().iter().filter(|finding| finding["rule"] == rule).collect()
}

#[test]
fn what_a_script_holds_keeps_its_story_however_many_die_after_it() {
    let script = "local world, frame = Application.new_world(), 0
        local unit, effect
        function update()
          frame = frame + 1
          if frame == 70 then
            unit, effect = World.spawn_unit(world, 'rat'), World.create_particles(world, 'smoke')
            World.destroy_unit(world, unit)
            World.destroy_particles(world, effect)
          end
          for i = 1, frame > 70 and 500 or 0 do World.destroy_unit(world, World.spawn_unit(world, 'shot')) end
          if frame == 120 then pcall(Unit.world, unit) end
          if frame == 120 then pcall(World.destroy_particles, world, effect) end
        end";
    let report = report(script, "120", &[]);
    let messages = Vec::from_iter(findings(&report, "dead-handle").iter().map(|it| it["message"].as_str().unwrap()));
    assert_eq!(messages.len(), 2, "{report}");
    assert!(messages.iter().all(|it| it.ends_with("was destroyed in frame 70 and used in frame 120")), "{messages:?}");
}

#[test]
fn an_effect_that_was_destroyed_long_ago_is_still_told_from_one_that_finished() {
    let script = "local world, frame = Application.new_world(), 0
        local finished, destroyed = World.create_particles(world, 'smoke'), World.create_particles(world, 'smoke')
        World.stop_spawning_particles(world, finished)
        World.destroy_particles(world, destroyed)
        function update()
          frame = frame + 1
          for _ = 1, 400 do World.destroy_particles(world, World.create_particles(world, 'spark')) end
        end
        function shutdown()
          print((pcall(World.destroy_particles, world, finished)), (pcall(World.destroy_particles, world, destroyed)))
        end";
    let report = report(script, "130", &[]);
    assert_eq!(report["output"][0], "true\tfalse");
    assert!(findings(&report, "dead-handle")[0]["message"].as_str().unwrap().contains("forgotten"), "{report}");
}

#[test]
fn a_refused_unload_counts_the_living_and_names_the_oldest_however_many_came_and_went() {
    let script = "local world, pack = Application.new_world(), Application.resource_package('lion')
        ResourcePackage.load(pack)
        ResourcePackage.flush(pack)
        local first = World.spawn_unit(world, 'lion')
        Second = World.spawn_unit(world, 'lion')
        for _ = 1, 100 do World.destroy_unit(world, World.spawn_unit(world, 'lion')) end
        Third, Fourth, Other = World.spawn_unit(world, 'lion'), World.spawn_unit(world, 'lion'), World.spawn_unit(world, 'rat')
        World.destroy_unit(world, first)
        pcall(ResourcePackage.unload, pack)";
    let report = report(script, "1", &[]);
    let finding = findings(&report, "unloaded-in-use")[0];
    assert!(finding["message"].as_str().unwrap().contains(" 2 "), "{finding}");
    assert_eq!(finding["related"][0]["line"], 5, "{finding}");
}

#[test]
fn names_are_swept_but_not_those_that_live_or_are_in_a_package() {
    let script = "local world, count = Application.new_world(), 0
        local keeper, pack = World.spawn_unit(world, 'keeper'), Application.resource_package('lion')
        ResourcePackage.load(pack)
        ResourcePackage.flush(pack)
        local lion = World.spawn_unit(world, 'lion')
        function update()
          for _ = 1, 1000 do
            count = count + 1
            World.destroy_unit(world, World.spawn_unit(world, 'name_' .. count))
          end
        end
        function shutdown()
          print(Unit.is_a(keeper, 'keeper'), ResourcePackage.can_unload(pack))
          World.destroy_unit(world, lion)
          print(ResourcePackage.can_unload(pack))
        end";
    let report = report(script, "30", &["--set", "limits.memory_mib=8"]);
    assert_eq!(report["output"], serde_json::json!(["true\tfalse", "true"]));
    assert!(findings(&report, "over-limit").is_empty());
}

#[test]
fn a_temporary_from_a_forgotten_frame_is_still_stale_and_forgotten_output_is_owned_up_to() {
    let script = "local frame, kept = 0, nil
        function update()
          frame = frame + 1
          for _ = 1, 20 do print(string.rep('x', 200)) end
          if frame == 4100 then kept = Vector3(1, 2, 3) end
          for _ = 1, 300 do
            local a, b = math.random() < 0.5 and Vector3(0, 0, 0), nil
            if math.random() < 0.5 then b = Quaternion.identity() end
          end
          if frame == 6000 then pcall(Vector3.length, kept) end
        end";
    let report = report(script, "6000", &["--set", "history.disk_mib=1"]);
    let message = findings(&report, "stale-temp")[0]["message"].as_str().unwrap();
    assert!(message.contains("is forgotten"), "{message}");
    assert!(report["output"][0].as_str().unwrap().starts_with("[Tenure forgot the first"));
}

#[test]
fn findings_past_the_allowance_for_searches_still_get_their_holders() {
    let line = |n| format!("U[{n}] = W:spawn_unit('rat') W:destroy_unit(U[{n}]) pcall(Unit.world, U[{n}])\n");
    let start = "W, U, Big = Application.new_world(), {}, {} for i = 1, 1e6 do Big[i] = i end\nfunction update()\n";
    let report = report(&format!("{start}{}update = nil end", String::from_iter((1..=40).map(line))), "3", &[]);
    let holders = findings(&report, "dead-handle").into_iter().map(|it| it["held_by"][0].as_str().unwrap().to_owned());
    assert!(holders.eq((1..=40).map(|n| format!("U[{n}]"))), "{report}");
}
