// Hold a lock until this transaction ends. It is never committed, so a dead writer leaves nothing behind.
MERGE (lock:Coburst {key: $key})
SET lock:Lock
