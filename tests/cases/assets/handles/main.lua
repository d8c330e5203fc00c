--! prints order: urgent shared first again combined table; args --frames 40; says blocking-load: 52 ms
local manager = UE.UAssetManager.GetIfValid()
local function resident(name) return UE.TSoftObjectPtr("/Game/" .. name):IsValid() end
local order, kept, owner = {}, {}, { name = "table" }
local function load(name, label, priority)
  return manager:LoadAssetList({ "/Game/" .. name }, function()
    UE.CollectGarbage()
    assert(resident(name))
    order[#order + 1] = label
  end, priority)
end

local frame = 0
function update()
  frame = frame + 1
  if frame == 1 then
    kept.a = load("A", "first")
    load("B", "shared")
    load("B", "urgent", 100)
    assert(kept.a:GetProgress() == 0 and not kept.a:HasLoadCompleted() and kept.a:GetLoadedAsset() == nil)
  elseif frame == 15 then
    UE.CollectGarbage()
    assert(resident("A") and not resident("B") and kept.a:GetLoadedAssets()[1]:GetName() == "A")
    assert(load("A", "again"):HasLoadCompleted() and #order == 3)
    load("A", "cancelled while queued"):CancelHandle()
    kept.both = manager:CreateCombinedHandle({ load("C", "combined"), kept.a })
    assert(kept.both:GetProgress() == 0.5)
    kept.a = nil
    manager:CreateCombinedHandle({ kept.both }):CancelHandle()
  elseif frame == 25 then
    UE.CollectGarbage()
    assert(resident("A") and resident("C"))
    kept.both:ReleaseHandle()
    assert(not kept.both:IsActive() and not kept.both:WasCanceled())
    UE.CollectGarbage()
    assert(not resident("A") and not resident("C"))
    local handle = manager:LoadAssetList({ "/Game/D" }, { owner, function(self) order[#order + 1] = self.name end })
    handle:WaitUntilComplete() --! blocking-load
    assert(handle:GetLoadedAsset():IsA(UE.UTexture) and #order == 5)
    pcall(manager.LoadAssetList, manager, "/Game/A") --! wrong-type
    pcall(manager.LoadAssetList, manager, { 7 }) --! wrong-type
    pcall(manager.LoadAssetList, manager, { "/Game/A" }, "callback") --! wrong-type
    pcall(manager.CreateCombinedHandle, manager, { {} }) --! wrong-type
  end
end
function shutdown() print("order: " .. table.concat(order, " ")) end
