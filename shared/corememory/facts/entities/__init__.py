"""The people, places and things that memories name: the directory, listing and merging."""
