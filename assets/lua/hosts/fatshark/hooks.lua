-- The framework's hooks: the chains that they form when a script calls the hooked function.
local native, use = ...
local stand_ins, steps, entries, globals = use("/stand_ins/guessing"), use("steps"), use("entries"), use("game/globals")
local checkout = use("game/checkout")

local hooks = {}

-- While it is set, hooking a function again replaces the mod's hook, as a reloaded file needs.
hooks.is_reloading = false

-- By table and key: the original, and the entries that hook it, oldest first.
local chains = {}

local function is_on(entry) return entry.is_enabled and entry.mod.is_enabled end

local function run_from(chain, last, ...)
  for place = last, 1, -1 do
    local entry = chain[place]
    if entry.style == "hook" and is_on(entry) then
      return entry.body(function(...) return run_from(chain, place - 1, ...) end, ...)
    end
  end
  for place = #chain, 1, -1 do
    if chain[place].style == "hook_origin" and is_on(chain[place]) then return chain[place].body(...) end
  end
  return chain.original(...)
end

local function pack(...) return { n = select("#", ...), ... } end

local function chain_of(owner, key, name)
  chains[owner] = chains[owner] or {}
  if not chains[owner][key] then
    local original = rawget(owner, key) or stand_ins.name_of(owner) and stand_ins.field(owner, key) or owner[key]
    local chain = { original = original or stand_ins.new(name) }
    chains[owner][key] = chain
    rawset(owner, key, function(...)
      local results = pack(run_from(chain, #chain, ...))
      for _, entry in ipairs(chain) do
        if entry.style == "hook_safe" and is_on(entry) then steps.part("hook " .. entry.name, entry.body, ...) end
      end
      return unpack(results, 1, results.n)
    end)
  end
  return chains[owner][key]
end

local function name_of(owner)
  local name = owner == _G and "_G" or stand_ins.name_of(owner) or rawget(owner, "__class_name")
  if name then return name end
  for global, value in next, _G do
    if value == owner and type(global) == "string" and (not name or global < name) then name = global end
  end
  return name or "table"
end

-- The owner is a table or a global's name, and is left out for a global function.
local function locate(owner, key, body)
  if type(owner) == "string" and type(key) ~= "string" then return _G, owner, key end
  if type(owner) == "string" then owner = rawget(_G.CLASS, owner) or globals.named(owner) end
  if type(owner) ~= "table" then error("a hook needs a table or a class's name, but got " .. tostring(owner), 0) end
  return owner, stand_ins.name_of(key) or key, body
end

local function own_entry(mod, chain)
  for _, entry in ipairs(chain) do
    if entry.mod == mod then return entry end
  end
end

-- The frameworks log it and go on (their hooks.lua).
local function refuse(reason) steps.part("hooking", error, reason, 0) end

local function has_origin(chain)
  for _, entry in ipairs(chain) do
    if entry.style == "hook_origin" then return true end
  end
end

-- Others may have functions that we do not know of.
local function is_a_mods(owner)
  for _, value in next, not stand_ins.name_of(owner) and not checkout.is_real(owner) and owner ~= _G and owner or {} do
    if type(value) == "function" and native.is_a_mods(native.site_of(value)) then return true end
  end
end

function hooks.add(mod, style, ...)
  local owner, key, body = locate(...)
  local class_name = name_of(owner)
  local name = (owner == _G and "" or class_name .. ".") .. tostring(key)
  if type(body) ~= "function" then error("the hook on " .. name .. " must be a function, but is " .. tostring(body), 0) end
  if not checkout.check_hook(owner, class_name, tostring(key)) then return end
  if is_a_mods(owner) and owner[key] == nil then return refuse("there is no function " .. name .. " to hook") end
  local chain = chain_of(owner, key, name)
  local earlier = own_entry(mod, chain)
  if earlier then
    if hooks.is_reloading or mod.allows_rehooking then return entries.set_body(earlier, body) end
    return print("[" .. mod.name .. "] " .. name .. " is hooked already, so the new hook is ignored")
  end
  if style == "hook_origin" and has_origin(chain) then return refuse(name .. " has a hook_origin already") end
  -- Made-up arguments are for the hook alone, so what it calls next does nothing.
  local first = style == "hook" and getmetatable(stand_ins.new(name))
  local entry = entries.add({
    mod = mod, kind = "hook", style = style, name = name, body = body, is_enabled = true,
    class = owner ~= _G and owner or nil, class_name = class_name, method = tostring(key),
    leading = first and { setmetatable({}, first) } or nil,
  })
  if owner == getmetatable(mod.object) then table.insert(entry.leading, mod.object) end
  if first then first.key = entry.parameters[1] end
  function entry.is_active() return entry.is_enabled end
  chain[#chain + 1] = entry
end

function hooks.switch(mod, is_enabled, ...)
  local owner, key = locate(...)
  local entry = own_entry(mod, chains[owner] and chains[owner][key] or {})
  if entry then entry.is_enabled = is_enabled end
end

function hooks.switch_all(mod, is_enabled)
  for _, entry in ipairs(entries.all) do
    if entry.mod == mod and entry.style then entry.is_enabled = is_enabled end
  end
end

function hooks.remove_all()
  for _, by_key in pairs(chains) do
    for _, chain in pairs(by_key) do
      for place = #chain, 1, -1 do chain[place] = nil end
    end
  end
  globals.forget_patches()
end

function hooks.on_require(mod, path, body)
  -- A later one takes its place, for the instances that are still to come (DMF's hooks.lua).
  if mod.patched[path] and not hooks.is_reloading then return entries.set_body(mod.patched[path], body) end
  local name = "require " .. tostring(path):match("[^/]*$")
  local entry = entries.add({ mod = mod, kind = "hook", name = name, body = body, role = "when required" })
  mod.patched[path] = entry
  globals.patch(path, function(instance)
    steps.run({ what = "hook " .. entry.name, mod = mod, place = entry.place }, entry.body, instance)
  end)
end

return hooks
