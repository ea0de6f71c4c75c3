"""What a Firebase project needs in order to run Core Memory: rules, indexes, settings and a codebase."""
