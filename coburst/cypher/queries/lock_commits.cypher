// Hold these locks until this transaction has ended, and leave nothing behind if it commits.
UNWIND $keys AS key
MERGE (lock:Coburst {key: key})
DELETE lock
