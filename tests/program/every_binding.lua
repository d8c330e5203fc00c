-- Calls every function of the engine and of UE with arguments of every kind. Each frame is one round.
local world, gone = Application.new_world(), Application.new_world()
local function spawn(into) return World.spawn_unit(into, "rat") end
local FHat, UBody = UE.Struct("FHat", "int Size, TArray<FVector> Path"), UE.Class("UBody", "FHat Hat, UBody Friend")

local function make(into)
  local unit, hats, body = spawn(into), UE.TArray(FHat), UE.NewObject(UBody)
  hats:Add(FHat())
  return {
    into, unit, spawn(into), Unit.actor(unit, 1), Unit.camera(unit, "eye"), Unit.mover(unit), World.physics_world(into),
    World.load_level(into, "hall"), Application.resource_package("rats"), World.create_screen_gui(into),
    World.create_line_object(into), World.create_particles(into, "fire", Vector3.zero()), ActorBox(Unit.actor(unit, 1)),
    PhysicsWorld.make_raycast(World.physics_world(into), function() end, "all"), Vector3(1, 2, 3), Vector3(0 / 0, 1 / 0, 0),
    Vector3.zero(), Quaternion.identity(), Quaternion.from_elements(0, 0, 0, 0), Matrix4x4.identity(), Matrix4x4.zero(),
    Vector3Box(), QuaternionBox(), Matrix4x4Box(), hats, hats:GetRef(1), body, body.Hat, UBody, FHat, UE.FVector(1),
    UE.TMap("", FHat), UE.TSet(0), UE.TOptional(0), UE.FString("a"), UE.FName("a"), UE.TWeakObjectPtr(body),
    UE.TSoftObjectPtr("/Game/Hat"), UE.UAssetManager.GetIfValid():LoadAssetList({ "/Game/Hat" }), hats:Iterator(),
  }
end

local dead = make(gone)
Application.release_world(gone)
for _, value in ipairs(dead) do pcall(function() value:MarkAsGarbage() end) pcall(function() value:Clear() end) end
local plain = {
  0, 1, 2, 3, -1, 0.5, 300, 2 ^ 32, 2 ^ 53, 1 / 0, 0 / 0, true, false, "", "rat", "closest", "all", "x", "Size", "\255\0",
  "shape", "sphere", "size", "position", "int A", {}, { 1, "a" }, type, newproxy(), coroutine.create(type), scaleform, Unit,
}

local functions, seen = {}, { [Application.quit] = true }
local function gather(owner, prefix)
  for name, value in pairs(owner) do
    if not seen[value] and (type(value) == "function" or type(value) == "table") and value ~= scaleform then
      seen[value] = true
      if type(value) == "function" or getmetatable(value) then functions[#functions + 1] = { prefix .. name, value } end
      if type(value) == "table" then gather(value, prefix .. name .. ".") end
    end
  end
end
gather(stingray, "")
gather(UE, "UE.")
for _, name in ipairs({ "IsValid", "GetName", "MarkAsGarbage", "Copy", "CopyFrom", "Proceed", "CancelHandle", "ReleaseHandle", "WaitUntilComplete" }) do
  functions[#functions + 1] = { name, function(a, ...) return a[name](a, ...) end }
end
for name, operator in pairs({ "a + b", "a - b", "a * b", "a / b", "-a", "#a", "a == b", "a[b]", "tostring(a)", "pairs(a)(a)", "a(b)" }) do
  functions[#functions + 1] = { "operator " .. name, loadstring("local a, b = ... return " .. operator) }
end
functions[#functions + 1] = { "assignment", function(a, b, c) if type(a) == "userdata" then a[b] = c end end }
table.sort(functions, function(a, b) return a[1] < b[1] end)

-- The arguments with which each function last got furthest, so that the rounds work their way in.
local best, calls, finished = {}, 0, 0

function update()
  if not pcall(World.units, world) then world = Application.new_world() end
  local live = make(world)
  local function pick() return { math.random(8), math.random(100) } end
  local function value(choice)
    local pool = choice[1] == 1 and dead or choice[1] <= 5 and live or plain
    return pool[choice[2] % (#pool + 1)]
  end
  for _, each in ipairs(functions) do
    for _ = 1, 4 do
      local choices = { unpack(best[each] or { pick(), pick(), pick(), pick(), pick() }) }
      choices[choices[6] or math.random(5)] = pick()
      local ok, reason = pcall(each[2], value(choices[1]), value(choices[2]), value(choices[3]), value(choices[4]), value(choices[5]))
      local blamed = not ok and tonumber(tostring(reason):match("argument ([1-5]) "))
      choices[6], best[each] = blamed or nil, (ok or blamed) and choices or best[each]
      calls, finished = calls + 1, finished + (ok and 1 or 0)
    end
  end
end

function shutdown() print(#functions, calls, finished) end
