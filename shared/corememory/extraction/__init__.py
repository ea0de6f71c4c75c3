"""A memory and its surroundings in, claims out. Nothing here touches a store."""
