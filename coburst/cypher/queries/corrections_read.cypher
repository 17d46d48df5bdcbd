// The pairs that the user has accepted or rejected.
MATCH (correction:Correction:Coburst {stream: $source, targetStream: $target})
RETURN collect(correction.source) AS source, collect(correction.target) AS target,
  collect(correction.targetDisplay) AS target_display, collect(correction.accepted) AS accepted
