"""A user's background jobs: the record of them, and running them."""
