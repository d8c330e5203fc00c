-- Every way of reaching a binding is traced to its own line.
--! prints done
local kept = {}
local make = Vector3
local function varargs(...) local v = Vector3(...) return v end --! made stale-temp
local function tail() return Vector3.up() end

function init()
  local one = Vector3(1, 1, 1)
  kept[1] = make(1, 2, 3) --! made stale-temp
  kept[2] = one + one --! made stale-temp
  kept[3] = -one --! made stale-temp
  kept[4] = varargs(1, 2, 3)
  kept[5] = tail() --! made stale-temp
  kept[6] = select(2, pcall(Vector3.zero)) --! made stale-temp
  kept[7] = coroutine.wrap(function()
    local v = Vector3.left() --! made stale-temp
    coroutine.yield(v)
  end)()
  table.sort({ 1, 2 }, function()
    kept[8] = Vector3.down() --! made stale-temp
    return false
  end)
  for _ = 1, 50 do
    kept[9] = loadstring("local v = Vector3.right() return v")() --! made stale-temp
    collectgarbage()
  end
end

function update()
  for _, v in ipairs(kept) do
    assert(not pcall(Vector3.length, v)) --! stale-temp
  end
  print("done")
end

function render() return Vector3.length(kept[1]) end --! stale-temp
