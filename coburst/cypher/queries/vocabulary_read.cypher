// A stream's tokens, in the order of their ids.
MATCH (part:Vocabulary:Coburst {stream: $stream})
RETURN part.spellings AS spellings
ORDER BY part.first
