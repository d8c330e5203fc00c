--! prints started; incomplete; args --set limits.memory_mib=16
function update()
  print("started")
  local text = "x"
  while true do
    text = text .. text --! over-limit
  end
end
