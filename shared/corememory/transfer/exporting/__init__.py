"""A user's export: writing one, checking one and restoring one."""
