local status = obj.status or {}
if status.observedGeneration ~= obj.metadata.generation then
  return { status = "Progressing", message = "Waiting for the operator to see this spec." }
end

local conditions = { Ready = {}, Stalled = {} }
for _, condition in ipairs(status.conditions or {}) do
  conditions[condition.type] = condition
end

if conditions.Stalled.status == "True" then
  return { status = "Degraded", message = conditions.Stalled.message }
end
return { status = conditions.Ready.status == "True" and "Healthy" or "Progressing", message = conditions.Ready.message }
