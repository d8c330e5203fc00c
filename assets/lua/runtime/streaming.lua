-- The asset manager and its delegates. Any delegate becomes one plain function, which Rust calls.
local native, _, entry_points, UE = ...
local concat, getmetatable, newproxy, pairs, setmetatable, type, unpack =
  table.concat, getmetatable, native.newproxy, pairs, setmetatable, type, native.unpack
local expect = native.expect

local function new_userdata(name, methods)
  local userdata = newproxy(true)
  local metatable = getmetatable(userdata)
  metatable.__index = methods
  function metatable.__tostring() return "[" .. name .. "]" end
  return userdata
end

local function lambda(body)
  expect(type(body) == "function", body, "the callback", "function")
  return body
end

-- It does not keep its owner alive, and does nothing once the owner has gone.
local function bound(owner, body)
  local id = native.object_id(owner)
  expect(id or type(owner) == "table", owner, "the callback's owner", "UObject")
  local weak = setmetatable({ not id and owner or nil }, { __mode = "v" })
  lambda(body)
  return function()
    local self = id and native.live_object(id) or weak[1]
    if self then return native.call(body, self) end
  end
end

local Delegate = {}

-- A delegate keeps its function in its own metatable, so that a cycle through it can be freed.
local function state_of(delegate, place)
  local metatable = getmetatable(delegate)
  expect(type(metatable) == "table" and metatable.__index == Delegate, delegate, place, "function, {owner, function} or FStreamableDelegate")
  return metatable
end

local SELF = "the delegate (call its methods with a colon)"
function Delegate:BindLambda(body) state_of(self, SELF).callback = lambda(body) end
function Delegate:BindUObject(owner, body) state_of(self, SELF).callback = bound(owner, body) end
function Delegate:Unbind() state_of(self, SELF).callback = nil end
function Delegate:IsBound() return state_of(self, SELF).callback ~= nil end
UE.FStreamableDelegate = setmetatable(Delegate, {
  __call = function() return new_userdata("FStreamableDelegate", Delegate) end,
})

local function callback_of(delegate)
  if delegate == nil or type(delegate) == "function" then
    return delegate
  elseif type(delegate) == "table" and (getmetatable(delegate) or {}).__index ~= Delegate then
    return bound(delegate[1], delegate[2])
  end
  return state_of(delegate, "the delegate of LoadAssetList").callback
end

local Manager = {}
local manager = new_userdata("UAssetManager", Manager)

local function each(self, list, what)
  expect(self == manager, self, "the manager (call its methods with a colon)", "UAssetManager")
  expect(type(list) == "table" or type(list) == "userdata", list, "the list of " .. what, "table or TArray")
  return pairs(list)
end

function Manager:LoadAssetList(paths, delegate, priority)
  local texts = {}
  for _, path in each(self, paths, "paths") do
    texts[#texts + 1] = native.path_of(path):gsub("\n", " ")
  end
  local callback = callback_of(delegate)
  expect(priority == nil or type(priority) == "number", priority, "the priority", "number")
  return #texts > 0 and native.request(concat(texts, "\n"), callback, priority or 0) or nil
end

function Manager:CreateCombinedHandle(handles)
  local list = {}
  for _, handle in each(self, handles, "handles") do
    list[#list + 1] = handle
  end
  return #list > 0 and native.combine(unpack(list)) or nil
end

UE.UAssetManager = Manager
function Manager.GetIfValid() return native.has_manager() and manager or nil end
UE.FSoftObjectPtr = UE.TSoftObjectPtr

function UE.AsyncLoadAsset(owner, soft, body)
  local id = native.object_id(owner)
  expect(id, owner, "the owner of AsyncLoadAsset", "UObject")
  native.request(native.path_of(soft):gsub("\n", " "), lambda(body), 0, id)
end

function entry_points.deliver_load() return native.call(native.next_load()) end

function entry_points.survey_assets()
  entry_points.sweep()
  native.survey_assets()
end
