// How many of the user's corrections involve a stream.
MATCH (correction:Correction:Coburst)
WHERE $stream IN [correction.stream, correction.targetStream]
RETURN count(correction) AS corrections
