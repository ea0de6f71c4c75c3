"""The fold, which keeps derived state level with the memories. `run.py` has its steps in order."""
