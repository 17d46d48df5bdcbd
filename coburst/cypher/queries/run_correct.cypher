// Note the source terms whose results corrections have changed since a decipherment wrote them.
MATCH (run:Run:Coburst {key: $key})
WITH run, coalesce(run.corrected, []) AS earlier
SET run.corrected = earlier + [text IN $texts WHERE NOT text IN earlier]
