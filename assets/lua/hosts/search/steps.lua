-- Calls a mod as its framework does: an error is recorded, and ends that one call.
local native, use = ...
local choices = use("choices")

local steps = {}

-- Called after each step that is not within another.
steps.after_each = function() end

local STEP_WORK = 10
local depth, failures = 0, 0

local function finish(step, failures_before, ok, ...)
  depth = depth - 1
  if not ok then
    -- After a stack overflow, the handler had no room to run.
    native.step_failed((...))
    failures = failures + 1
    if step.mod then step.mod.doubt = "an earlier call that was cut short" end
  end
  native.end_step(failures == failures_before and not step.is_part, depth > 0, step.place)
  if depth == 0 then
    steps.current = nil
    steps.after_each()
  end
  return ok, ...
end

-- A step has `what` it is, and may have its `mod`, its hook's `place`, a `doubt` about its
-- errors, and the `site` and `frame` of the call that it answers.
function steps.run(step, body, ...)
  if depth == 0 then
    local of_its_mod = step.mod and step.mod.doubt
    native.begin_step(step.what, step.doubt ~= nil and not step.is_any_time, step.doubt or of_its_mod or steps.doubt, step.site, step.frame)
    if choices.have_varied then native.stand_in_used("values, which differ from call to call,") end
    steps.current = step
  end
  depth, native.work = depth + 1, native.work + STEP_WORK
  return finish(step, failures, xpcall(native.call, native.step_failed, body, ...))
end

-- Events are called without `self`.
function steps.send(mod, event, ...)
  local body = rawget(mod.object, event)
  if body then steps.run({ what = mod.name .. "'s " .. event, mod = mod }, body, ...) end
end

-- A piece of the running step, such as one file of a mod, after whose error the step goes on.
function steps.part(what, body, ...)
  local outer = steps.current or {}
  return steps.run({ what = what, mod = outer.mod, place = outer.place, is_part = true }, body, ...)
end

-- A piece of the game's own work, whose errors and time do not count against the running step.
function steps.aside(what, body, ...)
  local failures_before = failures
  native.restart_clock()
  local ok, result = steps.run({ what = what }, body, ...)
  failures = failures_before
  return ok, result
end

return steps
