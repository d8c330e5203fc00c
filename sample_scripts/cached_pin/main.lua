-- Cached output
-- A splash screen is long gone, and its texture is still in memory.
--
-- No findings. Play past frame 60, and click the texture in Assets: the node's cached output holds
-- it. It is freed only after its owner dies, in frame 150.

local UMenu = UE.Class("UMenu", "UTexture2D Shown")
local menu = UE.NewObject(UMenu, nil, "Menu")
local frame = 0

function init()
  UE.AsyncLoadAsset(menu, UE.TSoftObjectPtr("/Game/Intro/T_Splash"), function(texture)
    menu.Shown = texture
  end)
end

function update(dt)
  frame = frame + 1
  if frame == 40 then
    menu.Shown = nil
  elseif frame == 150 then
    menu:MarkAsGarbage()
  end
end
