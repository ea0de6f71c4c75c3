"""What plain English and a contact's fields say, found without a model."""
