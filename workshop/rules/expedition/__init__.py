"""Star Expedition: a co-operative trick-taking campaign."""
