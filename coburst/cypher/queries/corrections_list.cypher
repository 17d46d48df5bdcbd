// The corrections between two streams, whichever way round they were made.
MATCH (correction:Correction:Coburst)
WHERE [correction.stream, correction.targetStream] IN [[$source, $target], [$target, $source]]
RETURN collect(correction {.*, made: toString(correction.made)}) AS corrections
