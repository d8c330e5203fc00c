-- No hook runs inside a finaliser, so there the call itself is refused.
--! prints started; incomplete; args --set limits.memory_mib=4; says over-limit: limits.memory_mib
local function name_packages()
  for i = 1, 50000 do Application.resource_package("p" .. i) end --! over-limit
  -- To come this far is a finding that is not expected.
  Unit.world(nil)
end
print("started")
if newproxy then
  getmetatable(newproxy(true)).__gc = name_packages
else
  setmetatable({}, { __gc = name_packages })
end
collectgarbage()
