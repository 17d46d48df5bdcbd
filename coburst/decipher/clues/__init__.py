"""One file per clue. Each holds the paper's equation, if any, and the default method's measurements."""
