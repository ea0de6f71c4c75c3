"""A brief for a prompt: what must not be missed, then what bears on the focus, within a budget."""
