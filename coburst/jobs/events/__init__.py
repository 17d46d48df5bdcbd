"""Events: grouping the stories of a span of days, and carrying the stored events over to the groups."""
