// The day on which each translation between two streams first became more likely right than wrong.
MATCH (finds:Finds:Coburst {key: $key})
RETURN finds.sources AS source, finds.targets AS target, [day IN finds.days | toString(day)] AS first_found
