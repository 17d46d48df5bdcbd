"""The methods of Ge, Dubey and Xia as published, built from the same parts as the default ones."""
