//! How the time of `tenure check` grows when there is ten times as much of one thing.

use super::{Result, checked, project, summary, timed};

/// A name, the smaller count, and for a count the script, its `assets.sjson` and the number of frames.
type Case = (&'static str, u32, fn(u32) -> (String, String, u32));

const CASES: [Case; 13] = [
    ("live handles", 40_000, |count| {
        let script =
            format!("W, U = Application.new_world(), {{}} for i = 1, {count} / 2 do U[i] = W:spawn_unit('rat') end");
        (
            script + " function update(dt) W:update(dt) end function shutdown() Application.release_world(W) end",
            String::new(),
            60,
        )
    }),
    ("frames", 10_000, |count| {
        (
            "function update(dt) Box = Box or Vector3Box() Box:store(Vector3(dt, 0, 0)) end".to_owned(),
            String::new(),
            count,
        )
    }),
    ("findings", 900, |count| {
        let line = "U = W:spawn_unit('rat') W:destroy_unit(U) pcall(Unit.world, U)\n";
        ("W = Application.new_world()\n".to_owned() + &line.repeat(count as usize), String::new(), 1)
    }),
    ("findings and the heap together", 900, |count| {
        let line = |number| {
            format!("U[{number}] = W:spawn_unit('rat') W:destroy_unit(U[{number}]) pcall(Unit.world, U[{number}])\n")
        };
        (
            "W, U = Application.new_world(), {}\n".to_owned() + &(0..count / 2).map(line).collect::<String>(),
            String::new(),
            1,
        )
    }),
    ("distinct findings, one in each frame", 500, |count| {
        let function = |number| format!("F[{number}] = function() pcall(Unit.world, U[{number}]) end\n");
        let start = format!("for i = 1, {count} do U[i] = W:spawn_unit('rat') W:destroy_unit(U[i]) end\n");
        let functions: String = (1..=count).map(function).collect();
        let update = "function update() N = N + 1 F[N]() end";
        (
            format!("W, U, F, N = Application.new_world(), {{}}, {{}}, 0 {start}{functions}{update}"),
            String::new(),
            count,
        )
    }),
    ("the heap", 100_000, |count| {
        (format!("Heap = {{}} for i = 1, {count} do Heap[i] = {{ i }} end function update() end"), String::new(), 60)
    }),
    ("a heap of objects", 50_000, |count| {
        let object = "setmetatable({ at = { i }, draw = print }, Class)";
        (
            format!("Heap, Class = {{}}, {{}} for i = 1, {count} do Heap[i] = {object} end function update() end"),
            String::new(),
            60,
        )
    }),
    ("refused unloads, beside as many units", 5000, |count| {
        let package = "P = Application.resource_package('lion') ResourcePackage.load(P) ResourcePackage.flush(P)";
        let units =
            format!("W, U = Application.new_world(), {{}} for i = 1, {count} do U[i] = W:spawn_unit('rat') end");
        let unloads = format!("L = W:spawn_unit('lion') for i = 1, {count} do pcall(ResourcePackage.unload, P) end");
        (format!("{package} {units} {unloads}"), String::new(), 1)
    }),
    ("unloads, beside as many units", 5000, |count| {
        let cycle = "local p = Application.resource_package('zoo') \
            ResourcePackage.load(p) ResourcePackage.flush(p) Application.release_resource_package(p)";
        let units =
            format!("W, U = Application.new_world(), {{}} for i = 1, {count} do U[i] = W:spawn_unit('rat') end");
        (format!("{units} for i = 1, {count} do {cycle} end"), String::new(), 1)
    }),
    ("missing assets", 2000, |count| {
        let asset = |number| format!("\"/Game/A{number}\" = {{ type = \"Texture2D\" bytes = 100 }}\n");
        let script = format!("for i = 1, {count} do UE.UObject.Load('/Game/B' .. i) end");
        (script, (1..=count).map(asset).collect(), 1)
    }),
    ("loaded assets", 5000, |count| {
        let asset = |number| format!("\"/Game/A{number}\" = {{ type = \"Texture2D\" bytes = 100 }}\n");
        let load = "L[i] = UE.UAssetManager.GetIfValid():LoadAssetList({ '/Game/A' .. i }, function() end)";
        (format!("L = {{}} for i = 1, {count} do {load} end"), (1..=count).map(asset).collect(), 120)
    }),
    ("assets that load with one", 5000, |count| {
        let asset = |number: u32| {
            let children = Vec::from_iter(
                (2 * number..=2 * number + 1).filter(|it| *it <= count).map(|it| format!("\"/Game/A{it}\"")),
            );
            format!(
                "\"/Game/A{number}\" = {{ type = \"Material\" bytes = 100 hard = {{ Parts = [{}] }} }}\n",
                children.join(" ")
            )
        };
        ("Root = UE.UObject.Load('/Game/A1')".to_owned(), (1..=count).map(asset).collect(), 120)
    }),
    ("map entries", 100_000, |count| {
        (
            format!(
                "M = UE.TMap(0, UE.FVector) for i = 1, {count} do M:FindOrAdd(i).X = i end for i = 1, {count} do M:Remove(i) end"
            ),
            String::new(),
            1,
        )
    }),
];

/// Each class has the four hooks of an extension's life.
fn hooks(count: u32) -> Result<tempfile::TempDir> {
    let hook = |number: u32| {
        let method = ["init", "update", "set_target", "destroy"][number as usize % 4];
        let body = "if self.is_on then mod.height = Unit.world_position(unit, 1).z end";
        format!("mod:hook_safe('Class{}Extension', '{method}', function(self, unit) {body} end)\n", number / 4)
    };
    let folder = project(&("local mod = get_mod('M')\n".to_owned() + &(0..count).map(hook).collect::<String>()))?;
    std::fs::write(
        folder.path().join("M.mod"),
        "return { run = function() new_mod('M', { mod_script = 'main' }) end }",
    )?;
    Ok(folder)
}

/// Each package takes the four units of its own folder.
fn wildcards(count: u32) -> Result<tempfile::TempDir> {
    let load = "ResourcePackage.load(Application.resource_package('p' .. i))";
    let folder = project(&format!("for i = 1, {count} do {load} end"))?;
    for number in 1..=count {
        std::fs::write(folder.path().join(format!("p{number}.package")), format!("unit = [\"u{number}/*\"]"))?;
        let units = folder.path().join(format!("u{number}"));
        std::fs::create_dir(&units)?;
        (0..4).try_for_each(|unit| std::fs::write(units.join(format!("{unit}.unit")), ""))?;
    }
    Ok(folder)
}

fn modules(count: u32) -> Result<tempfile::TempDir> {
    let folder = project(&format!("for i = 1, {count} do require('m' .. i) end"))?;
    for number in 1..=count {
        std::fs::write(folder.path().join(format!("m{number}.lua")), "return { f = function() end }")?;
    }
    Ok(folder)
}

fn compare(name: &str, count: u32, seconds: impl Fn(u32) -> Result<f64>) -> Result<()> {
    let rounds = (0..5).map(|_| Ok((seconds(count)?, seconds(count * 10)?))).collect::<Result<Vec<_>>>()?;
    let (small, large) = (summary(rounds.iter().map(|it| it.0), 2), summary(rounds.iter().map(|it| it.1), 2));
    println!(
        "{name}: {count} take {small} s, ten times as many {large} s; ratio {}",
        summary(rounds.iter().map(|it| it.1 / it.0), 1)
    );
    Ok(())
}

pub fn run() -> Result<()> {
    let of_many_files = [
        ("a mod's hooks", 100, hooks as fn(u32) -> Result<tempfile::TempDir>),
        ("packages with wildcards", 300, wildcards),
        ("required files", 500, modules),
    ];
    for (name, count, make) in of_many_files {
        compare(name, count, |count| {
            let folder = make(count)?;
            Ok(timed(|| checked(folder.path(), 300, false))?.1)
        })?;
    }
    for (name, count, make) in CASES {
        let seconds = |count| -> Result<f64> {
            let (script, assets, frames) = make(count);
            let folder = project(&script)?;
            std::fs::write(folder.path().join("assets.sjson"), assets)?;
            Ok(timed(|| checked(folder.path(), frames, true))?.1)
        };
        compare(name, count, seconds)?;
    }
    Ok(())
}
