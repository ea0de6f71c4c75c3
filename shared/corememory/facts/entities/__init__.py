"""The people, places and things that memories name: the directory, listing, merging and forgetting."""
