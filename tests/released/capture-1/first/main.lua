-- A little of everything that a capture holds.
local world = Application.new_world()
local FItem = UE.Struct("FItem", "FName Name, int Count")
local items, frame = UE.TArray(FItem), 0
items:Add(FItem())
Game = { rats = {}, boxes = {} }

function init()
  Game.package = Application.resource_package("zoo")
  ResourcePackage.load(Game.package)
  Game.hat = UE.NewObject(UE.UObject)
  Game.gui = World.create_screen_gui(world)
end

function update(dt)
  frame = frame + 1
  Game.boxes[frame] = Vector3Box(frame, 0, 0)
  if frame == 1 then
    Game.rats[1] = World.spawn_unit(world, "rat")
    Unit.set_data(Game.rats[1], "home", { name = "cellar", at = Vector3(1, 2, 3), dry = false, holes = 2 })
    Game.last = Unit.world_position(Game.rats[1], 1)
  elseif frame == 2 then
    local moved = Vector3.length(Game.last)
  elseif frame == 3 then
    World.destroy_unit(world, Game.rats[1])
    pcall(Unit.name, Game.rats[1])
    items:Get(1).Count = 2
    ResourcePackage.flush(Game.package)
    print("état", frame)
  end
end

function Game.restart() end
