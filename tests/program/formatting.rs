//! Comments, blank lines, line breaks and optional commas change no verdict.

use std::collections::BTreeSet;
use std::path::Path;

use emmylua_parser::{LexerConfig, LuaLanguageLevel, LuaLexer, LuaTokenKind as Kind, Reader};
use serde_json::{Value, json};

use crate::properties::seeds;
use crate::{check_json, project, repository};

/// Each line depends on one of the questions that Tenure asks about a script's syntax.
const MOD: &str = r#"local mod = get_mod("M")
local kept, sizes = nil, { rat = 1, Managers = 2 }
local defaults = { ScriptUnit = false }
Counter = 0
mod:hook_safe("Projectile", "on_hit", function(self, unit, hit_pos, targets)
  local reach = Vector3.length(self.hit_position)
  local aim = self.aim_rotation:unbox()
  local health = ScriptUnit.extension(unit, "health_system")
  local current, most = health:range(unit)
  for index, target_unit in pairs(self.neighbours) do
    Unit.world(target_unit)
  end
  if current < most and self.charge > 0 and #targets == 0 then
    Counter = Counter + reach
  end
  self.mine = self.mine or Quaternion.forward(aim).x
  kept = hit_pos
  mod.last = { unit = unit, position = self.anything }
end)
mod:hook_safe("Projectile", "weigh", function(self, breed_name)
  mod.weight = sizes[breed_name] + 1
end)
mod:hook_safe("Projectile", "slip", function(self, unit)
  self:update()
  mod.helpr(unit, defaults)
end)
mod:hook_safe("Hud", "draw", function()
  local position = mod.last and POSITION_LOOKUP[mod.last.unit]
  mod.x = mod.last and position.x
end)
mod:command("where", "", function()
  print(Managers.player:local_player().player_unit ~= nil)
end)
function mod.update()
  if kept then
    Vector3.length(kept)
  end
end"#;

const GAME: &str = r#"local plugin = require("core/wwise/lua/sound")
local slips = {
  function()
    local version = plugin.version()
    assert(version == 3, "too old")
  end,
  function()
    local volume = plugin.volume
    return volume > 3
  end,
  function() SoundCallbacks.play() end,
  function() Later.start() end,
  function() World.spawn_unt(Application.new_world(), "rat") end,
  function() Later = {} end
}
local frame = 0
function update()
  frame = frame + 1
  return slips[frame] and slips[frame]()
end"#;

/// Code about names of the script, of the kinds that would mislead a reader of text.
fn comment(names: &[&str], random: &mut fastrand::Rng) -> String {
    let forms = ["self.@:unbox()", "@[1]", "@.pos", "@ = 1", "function @(a)", "self.@ = {}", "@ < 2", "@()", "end"];
    let code = random.choice(forms).unwrap().replace('@', random.choice(names).unwrap());
    random.choice([format!(" -- {code}\n"), format!(" --[[ {code} ]] "), format!(" --[=[\n{code}\n]=]\n")]).unwrap()
}

fn reformat(source: &str, random: &mut fastrand::Rng) -> String {
    let tokens = LuaLexer::new(Reader::new(source), LexerConfig::new(LuaLanguageLevel::LuaJIT), None).tokenize();
    let tokens = tokens.iter().map(|token| (token.kind, &source[token.range.start_offset..token.range.end_offset()]));
    let tokens: Vec<_> =
        tokens.filter(|(kind, _)| !matches!(kind, Kind::TkShortComment | Kind::TkLongComment)).collect();
    let names: Vec<&str> = tokens.iter().filter(|(kind, _)| *kind == Kind::TkName).map(|(_, text)| *text).collect();
    let is_code = |(_, text): &&(Kind, &str)| !text.trim().is_empty();
    let (mut text, mut last, one_in) = (String::new(), "", random.u8(2..12));
    for (place, token) in tokens.iter().enumerate() {
        let next = tokens[place + 1..].iter().find(is_code).map_or("", |(_, text)| text);
        if token.1 == "," && next == "}" {
            continue;
        } else if token.1 == "}" && last != "{" && random.bool() {
            text += ",";
        }
        text += token.1;
        last = if is_code(&token) { token.1 } else { last };
        // Lua refuses a call whose bracket starts a line.
        if next != "(" && random.u8(..one_in) == 0 {
            text += &if random.bool() { comment(&names, random) } else { "\n".repeat(random.usize(1..6)) };
        }
    }
    text
}

/// All that does not name a line. Findings are a set, since two on one line are counted as one.
fn verdict(files: &[(String, String)]) -> Value {
    let files: Vec<_> = files.iter().map(|(path, text)| (&**path, text)).collect();
    let run = check_json(project(&files).path(), &["--frames", "40", "--runs", "2"]);
    let (report, none) = (run.json(), Vec::new());
    let describe = |it: &Value| format!("{} {} {} {}", it["severity"], it["rule"], it["message"], it["help"]);
    let findings: BTreeSet<String> = report["findings"].as_array().unwrap().iter().map(describe).collect();
    let hooks = report["mods"]["hooks"].as_array().unwrap_or(&none).iter().map(|hook| [&hook["name"], &hook["state"]]);
    let coverage = ["functions", "ran", "branches"].map(|key| &report["coverage"][key]);
    json!([run.status, report["output"], findings, Vec::from_iter(hooks), coverage])
}

fn files_of(folder: &Path) -> Vec<(String, String)> {
    let files = walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| path.strip_prefix(folder).unwrap().to_str().unwrap().to_owned();
    files.map(|file| (name(file.path()), std::fs::read_to_string(file.path()).unwrap())).collect()
}

#[test]
fn formatting_changes_no_verdict() {
    let description = "return { run = function() new_mod('M', { mod_script = 'M/m' }) end }";
    let owned = |(path, text): (&str, &str)| (path.to_owned(), text.to_owned());
    let mut projects =
        vec![[("M.mod", description), ("m.lua", MOD)].map(owned).to_vec(), vec![owned(("main.lua", GAME))]];
    for sample in ["mod_kept_unit", "mod_kept_position", "mod_early_spawn", "calling_mistakes"] {
        projects.push(files_of(&repository().join("sample_scripts").join(sample)));
    }
    for original in projects {
        let expected = verdict(&original);
        assert_eq!(expected[0], 1, "{expected:#}");
        for seed in seeds(6) {
            let (mut files, mut random) = (original.clone(), fastrand::Rng::with_seed(seed));
            for (_, text) in &mut files {
                *text = reformat(text, &mut random);
            }
            assert_eq!(verdict(&files), expected, "seed {seed}: {}", files[files.len() - 1].1);
        }
    }
}
