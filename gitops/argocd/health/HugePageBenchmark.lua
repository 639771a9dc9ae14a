local status = obj.status or {}
if status.observedGeneration ~= obj.metadata.generation then
  return { status = "Progressing", message = "Waiting for the operator to see this benchmark." }
end

-- Ready only says that it has finished.
local passed = {}
for _, condition in ipairs(status.conditions or {}) do
  if condition.type == "Passed" then
    passed = condition
  end
end

local health = { True = "Healthy", False = "Degraded" }
return { status = health[passed.status] or "Progressing", message = passed.message }
