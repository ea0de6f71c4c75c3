"""What the owner and their clients set outright. With the memories, it is the only truth."""
