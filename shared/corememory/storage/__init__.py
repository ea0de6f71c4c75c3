"""One user's part of the store, and the bookkeeping that every package shares: markers, paging and jobs."""
