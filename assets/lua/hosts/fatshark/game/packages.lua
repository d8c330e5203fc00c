-- Both games' package managers. Each reference has an engine handle of its own, so that a finding
-- names the line and the reference that hold a package, or dropped it.
local native, use = ...
local steps, stand_ins, habits = use("steps"), use("/stand_ins/guessing"), use("host/habits")
local families = use("families")

local packages = {}

-- While it is set, no load in the background finishes.
packages.are_held = false

-- While it is set, what was dropped stays loaded.
packages.are_kept = false

-- Oldest first.
local requests, dropped, count = {}, {}, 0

-- By the site of a load and the package's name: whether the mod has ever released such a load.
local was_released = {}

local function text(value, what)
  if stand_ins.name_of(value) then return "stand-in " .. stand_ins.name_of(value) end
  return type(value) == "string" and value or error(what .. " must be a string, but is " .. tostring(value), 0)
end

local function find(name, reference, condition)
  for place, request in ipairs(requests) do
    local is_named = request.name == name and (reference == nil or request.reference == reference)
    if is_named and (not condition or condition(request)) then return request, place end
  end
end

local function is_ready(request) return request.is_ready end
local function is_pending(request) return not request.is_ready end

local function make_ready(request)
  ResourcePackage.flush(request.handle)
  request.is_ready = true
end

function packages.request(name, reference, callback)
  name, reference = text(name, "the package's name"), text(reference, "the reference's name")
  local handle = Application.resource_package(name)
  -- An address would differ from run to run.
  native.name_reference(handle, (string.gsub(reference, ": 0x%x+", "")))
  ResourcePackage.load(handle)
  count = count + 1
  local hook = steps.current and steps.current.entry
  local is_a_views = hook and hook.family and hook.family.lifespan == "view" and hook.role == "beginning"
  local request = {
    view = is_a_views and families.life_of(hook.family), id = count, name = name, reference = reference, handle = handle, callback = callback,
    site = native.here(), frame = native.frame(), mod = steps.current and steps.current.mod,
  }
  if find(name, nil, is_ready) then make_ready(request) end
  requests[#requests + 1] = request
  request.loaded_at, was_released[request.site] = request.site, was_released[request.site] or {}
  was_released[request.site][name] = was_released[request.site][name] or false
  request.root = ("load %d, by the reference %q"):format(count, reference)
  native.roots[request.root], native.roots["callback of " .. request.root] = handle, callback
  return request
end

local function take_callback(request)
  local callback = request.callback
  request.callback, native.roots["callback of " .. request.root] = nil, nil
  return callback
end

-- Blocks, and calls back at once.
function packages.finish(request)
  make_ready(request)
  local callback = take_callback(request)
  if callback then callback() end
end

function packages.drop(request, is_by_the_framework)
  for place, other in ipairs(requests) do
    if other == request then table.remove(requests, place) end
  end
  take_callback(request)
  if not is_by_the_framework then was_released[request.loaded_at][request.name] = true end
  native.roots[request.root] = nil
  request.site, request.mod = native.here(), steps.current and steps.current.mod
  dropped[#dropped + 1] = request
  if habits.unloads_when_unused then packages.unload_dropped() end
end

local function release(request)
  native.on_behalf_of(request.site)
  Application.release_resource_package(request.handle)
end

-- Vermintide waits until nothing uses a package. Darktide does not, and crashes.
function packages.unload_dropped()
  if packages.are_kept or not dropped[1] then return end
  local waiting = dropped
  dropped = {}
  for _, request in ipairs(waiting) do
    if not habits.unloads_when_unused then
      steps.run({ what = "unloading " .. request.name, mod = request.mod }, release, request)
    elseif ResourcePackage.can_unload(request.handle) then
      Application.release_resource_package(request.handle)
    else
      dropped[#dropped + 1] = request
    end
  end
end
steps.after_each = packages.unload_dropped

-- The frameworks call back for `load_package` just before mods update, and the games for their own loads later.
function packages.update(is_for_the_framework)
  packages.unload_dropped()
  for _, request in ipairs({ unpack(requests) }) do
    local is_wanted = find(request.name, nil, function(other) return other == request end)
    if is_wanted and not request.is_ready and not packages.are_held and ResourcePackage.has_loaded(request.handle) then
      make_ready(request)
    end
    local callback = request.is_ready and request.is_the_frameworks == is_for_the_framework and take_callback(request)
    if callback then
      local what = "the callback of the load of " .. request.name
      local step = { what = what, mod = request.mod, site = request.site, frame = request.frame }
      steps.run(step, callback, IS_DARKTIDE and request.id or nil)
    end
  end
end

-- Sets what was dropped aside, and gives a function that unloads it.
function packages.set_aside()
  local aside = dropped
  dropped = {}
  return function()
    _G.table.append(dropped, aside)
    packages.unload_dropped()
  end
end

-- A player may open a view any number of times.
local function report_piles()
  for _, first in ipairs(requests) do
    local pile = {}
    for _, other in ipairs(first.view and requests or {}) do
      if other.view and other.site == first.site and other.name == first.name then pile[#pile + 1] = other end
    end
    if pile[1] == first and pile[#pile].view ~= first.view then native.report_piled_up(first.handle, #pile) end
  end
end

function packages.sum_up()
  -- Only the tour calls hooks about as often as the game does.
  if use("choices").is_tour then report_piles() end
  for site, by_name in pairs(was_released) do
    if not _G.table.contains(by_name, false) then native.note_released(site) end
  end
end

-- A level's own units are in its package. Any package of a mod's may hold them too, for all that is known.
for _, name in ipairs({ "spawn_unit", "spawn_unit_ex" }) do
  local spawn = _G.World[name]
  _G.World[name] = function(...)
    local _, resource = ...
    local folder = type(resource) == "string" and not requests[1] and string.match(resource, habits.levels_folder)
    if folder then native.report_levels_unit(resource, folder) end
    return spawn(...)
  end
end

function packages.are_loading()
  for _, request in ipairs(requests) do
    if not request.is_ready then return true end
  end
end

local Manager = {}
packages.Manager = Manager

function Manager:has_loaded(name, reference) return find(name, reference, is_ready) ~= nil end
function Manager:is_loading(name, reference) return find(name, not IS_DARKTIDE and reference or nil, is_pending) ~= nil end

function Manager:reference_count(name, reference)
  local references = 0
  find(name, reference, function() references = references + 1 end)
  -- Vermintide keeps no count for a reference that holds nothing.
  return (references > 0 or IS_DARKTIDE or not find(name)) and references or nil
end

local function with_id(id)
  for _, request in ipairs(requests) do
    if request.id == id then return request end
  end
end

if IS_DARKTIDE then
  function Manager:load(name, reference, callback) return packages.request(name, reference or "", callback).id end
  function Manager:package_is_known(name) return find(name) ~= nil end
  function Manager:is_loading_now(name) return self:is_loading(name) end
  function Manager:has_loaded_id(id) return with_id(id) ~= nil and with_id(id).is_ready == true end

  function Manager:release(id)
    if stand_ins.name_of(id) then return end
    packages.drop(with_id(id) or error("no load has the id " .. tostring(id) .. ": was it released already?", 0))
  end
else
  function Manager:load(name, reference, callback, is_asynchronous)
    local request = packages.request(name, reference, callback)
    -- The blocking load that brings a package in never calls back.
    local is_first = find(request.name) == request
    if is_first and not is_asynchronous then take_callback(request) end
    if request.is_ready or not is_asynchronous then packages.finish(request) end
  end

  function Manager:unload(name, reference)
    name, reference = text(name, "the package's name"), text(reference, "the reference's name")
    packages.drop(find(name, reference) or error("the reference '" .. reference .. "' does not hold " .. name, 0))
  end
end

return packages
