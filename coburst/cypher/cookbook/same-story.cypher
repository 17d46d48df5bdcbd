// A day's stories beside those that report the same events in another language. Needs `coburst link`.
MATCH (story:Story:Coburst {stream: $stream, date: date($date)})-[link:SAME_STORY]-(other:Story)
WHERE link.score >= 0.5
RETURN story.title AS title, other.title AS counterpart, other.date AS date, max(link.score) AS score
ORDER BY score DESC, title
LIMIT 100
