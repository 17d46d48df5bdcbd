// This process's transactions that wait for another's lock on a stream.
SHOW TRANSACTIONS YIELD metaData, status
WHERE metaData.coburstLock = $stream AND metaData.pid = $pid AND status STARTS WITH 'Blocked'
RETURN status
