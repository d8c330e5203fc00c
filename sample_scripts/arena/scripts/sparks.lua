-- A pool of sparks: boxes made once, and a rewind after each batch to keep the temp buffer small.
local Sparks = {}
Sparks.__index = Sparks

local BATCH = 60

function Sparks.new(count)
  local self = setmetatable({ next = 1 }, Sparks)
  for i = 1, count do
    self[i] = { position = Vector3Box(), velocity = Vector3Box() }
  end
  return self
end

function Sparks:burst(position)
  for _ = 1, 10 do
    local spark = self[self.next]
    spark.position:store(position)
    spark.velocity:store(math.random() * 4 - 2, math.random() * 4 - 2, 5)
    self.next = self.next % #self + 1
  end
end

function Sparks:update(dt)
  local gravity = Vector3(0, 0, -9.8)
  local mark = Script.temp_byte_count()
  for i, spark in ipairs(self) do
    local velocity = spark.velocity:unbox() + gravity * dt
    spark.velocity:store(velocity)
    spark.position:store(spark.position:unbox() + velocity * dt)
    if i % BATCH == 0 then
      Script.set_temp_byte_count(mark)
    end
  end
end

return Sparks
