-- The template projects' boot script. These files are Tenure's own, and follow the Appkit's manual.
local SimpleProject = require "core/appkit/lua/simple_project"

local named = stingray.Application.settings().script_data
local script = named and named.project_script or "script/lua/project"
if not stingray.Script.exists(script) and stingray.Script.exists("scripts/lua/project") then
  script = "scripts/lua/project"
end
require(script)
SimpleProject.extension_project = SimpleProject.extension_project or rawget(_G, "Project")

function init() SimpleProject.init() end
function update(dt) SimpleProject.update(dt) end
function render() SimpleProject.render() end
function shutdown() SimpleProject.shutdown() end
