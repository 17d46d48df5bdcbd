// The pairs that the user has accepted or rejected. A correction holds in both directions.
MATCH (correction:Correction:Coburst)
WHERE [correction.stream, correction.targetStream] IN [[$source, $target], [$target, $source]]
WITH correction, CASE correction.stream
  WHEN $source THEN [correction.source, correction.target, correction.targetDisplay]
  ELSE [correction.target, correction.source, correction.sourceDisplay]
END AS pair
RETURN collect(pair[0]) AS source, collect(pair[1]) AS target, collect(pair[2]) AS target_display,
  collect(correction.accepted) AS accepted,
  [each IN collect(correction) | CASE each.preferredStream WHEN $target THEN each.preferred END] AS preferred
