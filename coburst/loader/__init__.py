"""From stories to a burst network: cut, find terms, detect bursts, build edges."""
