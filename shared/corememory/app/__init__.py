"""What an app says that it remembers: its own profile fields, its topics and its templates."""
