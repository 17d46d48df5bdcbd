// The decipherments and linkings whose streams have had stories added or corrected since.
MATCH (run:Run:Coburst)
UNWIND [0, 1] AS side
MATCH (stream:Stream:Coburst {name: [run.source, run.target][side]})
WHERE coalesce(stream.revision, 0) <> coalesce(run.revisions[side], 0)
RETURN run.kind AS kind, run.source AS source, run.target AS target, collect(stream.name) AS changed
ORDER BY kind, source, target
