-- A node has no spec, so there is no generation to wait for.
local healthy = { reason = "Probing", message = "Waiting for the operator to inspect this node." }
for _, condition in ipairs((obj.status or {}).conditions or {}) do
  if condition.type == "Healthy" then
    healthy = condition
  end
end

if healthy.status == "False" or healthy.reason == "ProbeFailed" then
  return { status = "Degraded", message = healthy.message }
end
if healthy.reason == "Probing" or healthy.reason == "NodeNotReady" then
  return { status = "Progressing", message = healthy.message }
end
-- This includes a node that is never probed and has no warning.
return { status = "Healthy", message = healthy.message }
