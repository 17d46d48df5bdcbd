// Store new terms.
UNWIND range(0, size($key) - 1) AS i
CREATE (:Term:Coburst {key: $key[i], stream: $stream, text: $text[i], display: $display[i], stories: $stories[i]})
