// Takes the place of the RETURN of a list of events: how many they are, and the keys and sizes of some.
WITH collect(event) AS events
RETURN size(events) AS total, [event IN events[$from..coalesce($to, size(events))] | [event.key, event.stories]] AS page
