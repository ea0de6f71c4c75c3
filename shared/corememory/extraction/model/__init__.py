"""The prompts by which a model reads, judges and summarises, and what its replies hold."""
