// The commands that are writing.
SHOW TRANSACTIONS YIELD metaData
WHERE metaData.coburstLock IS NOT NULL
RETURN metaData.pid AS pid
