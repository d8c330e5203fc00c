-- How a host's files find each other. Scripts hook and replace whatever they like, so ours see the globals as they
-- were before.

---@type Native
local native = ...

---@param libraries string[] The tables among the globals to copy too.
---@param folders string[] Where in `hosts` a name is looked for. One that starts with a slash is in assets/lua.
---@param aliases table<string, string> What a name's first folder stands for.
---@return fun(name: string): any use
---@return table globals
return function(libraries, folders, aliases)
  local own, used, match, gsub, ipairs = {}, {}, string.match, string.gsub, ipairs
  for name, value in pairs(_G) do own[name] = value end
  for _, name in ipairs(libraries) do
    own[name] = {}
    for key, value in pairs(_G[name]) do own[name][key] = value end
  end

  ---@param name string
  ---@return string?
  local function path_of(name)
    local whole = match(gsub(name, "^%a+/", aliases) .. ".lua", "^/(.*)")
    for _, folder in ipairs(folders) do
      local path = "hosts/" .. folder .. "/" .. name .. ".lua"
      whole = whole or native.own_script(path) and path
    end
    return whole
  end

  local function use(name)
    local path = path_of(name) or name
    used[path] = used[path] or native.setfenv(native.load_own(path), own)(native, use) or true
    return used[path]
  end
  return use, own
end
