-- Mods name their files by the place that they have in a game: under `Mods`, or from version 3.1 on `ue4ss/Mods`.

---@type Native, fun(name: string): any
local native = ...

local paths = {}

---@type Ue4ssMod[]
local mods = {}

--- A repository is seldom named as its mod is, so a mod that is alone answers to any name.
---@param path any
---@return any
function paths.in_project(path)
  local name, rest = ("/" .. tostring(path)):gsub("\\+", "/"):match("/[Mm]ods/([^/]+)/(.*)")
  for _, mod in ipairs(name and mods or {}) do
    if mod.name:lower() == name:lower() or not mods[2] and name ~= "shared" then return (mod.folder or "") .. rest end
  end
  return path
end

---@param all Ue4ssMod[]
---@param current fun(): Ue4ssMod
function paths.install(all, current)
  mods = all
  for library, names in pairs({ io = { "open", "lines" }, os = { "remove", "rename" } }) do
    for _, name in ipairs(names) do
      local body = _G[library][name]
      _G[library][name] = function(path, other, ...)
        return body(paths.in_project(path), name == "rename" and paths.in_project(other) or other, ...)
      end
    end
  end

  -- Mods ask the shell for their folder or its files, and count on an answer. The sandbox tells that it refused.
  local popen, answer = _G.io.popen, {}
  function answer.read() return "." end
  function answer.lines() return function() end end
  function answer.close() return true end
  rawset(_G.io, "popen", function(...) return popen(...) or answer end)

  -- Mods find their folder by taking a script's path apart. Two of our functions lie between them and this call.
  local getinfo = debug.getinfo
  _G.debug.getinfo = native.in_c_function(function(target, ...)
    local info, mod = getinfo(type(target) == "number" and target + 2 or target, ...), current()
    local folder = "@" .. (mod.folder or "")
    if info and info.source and info.source:sub(1, #folder) == folder then
      info.source = "@ue4ss/Mods/" .. mod.name .. "/" .. info.source:sub(#folder + 1)
    end
    return info
  end)
end

return paths
