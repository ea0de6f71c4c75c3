"""The model's work: reading memories, summarising conversations and writing the prose."""
