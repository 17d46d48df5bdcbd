// The likely alignments of one stream's bursts with another's.
MATCH (source:Burst:Coburst)-[result:ALIGNS_WITH]->(target)
WHERE source.stream = $source AND source.start IS NOT NULL AND target.stream = $target AND result.score >= 0.5
RETURN collect(source.key) AS source, collect(target.key) AS target
