// Takes the place of a search's RETURN: the keys of its stories, by day, stream and outlet.
WITH toString(story.date) AS date, story.stream AS stream, story.source AS outlet, collect(story.key) AS keys
RETURN collect([date, stream, outlet, keys]) AS groups
