local status = obj.status or {}
if status.observedGeneration ~= obj.metadata.generation then
  return { status = "Progressing", message = "Waiting for the operator to see this spec." }
end

local conditions = { Ready = {}, Stalled = {}, BackupHealthy = {} }
for _, condition in ipairs(status.conditions or {}) do
  conditions[condition.type] = condition
end
local ready, backups = conditions.Ready, conditions.BackupHealthy

if conditions.Stalled.status == "True" then
  return { status = "Degraded", message = conditions.Stalled.message }
end
if ready.reason == "Suspended" or ready.reason == "Hibernated" then
  return { status = "Suspended", message = ready.message }
end
if ready.status ~= "True" then
  return { status = "Progressing", message = ready.message }
end
-- A store that is away must not fail the sync of an application whose database works.
if backups.status == "False" then
  return { status = "Healthy", message = ready.message .. " Backups: " .. backups.message }
end
return { status = "Healthy", message = ready.message }
