local status = obj.status or {}
if status.observedGeneration ~= obj.metadata.generation then
  return { status = "Progressing", message = "Waiting for the operator to see this backup." }
end

local message
for _, condition in ipairs(status.conditions or {}) do
  if condition.type == "Ready" then
    message = condition.message
  end
end

-- Retention removes every backup in the end, and its manifest may still be in Git.
local health = { Completed = "Healthy", Expired = "Healthy", Failed = "Degraded" }
return { status = health[status.phase] or "Progressing", message = message }
