// What the search found, by id or by stream and text. The names themselves are matched in memory.
MATCH (found:Entity|Event|Term)
WHERE found:Coburst AND coalesce(found.id, [found.stream, found.text]) IN $found
RETURN coalesce(found.name, found.title, found.display) AS name, found.stories AS stories
ORDER BY stories DESC
