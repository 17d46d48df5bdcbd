// Append tokens to a stream's vocabulary.
CREATE (:Vocabulary:Coburst {key: $key, stream: $stream, first: $first, spellings: $spellings})
