// Takes the place of the RETURN of a list of stories: their keys.
RETURN collect(story.key) AS keys
