"""One file per clue. Each holds the paper's equation, where it has one, and the default method's measurements."""
