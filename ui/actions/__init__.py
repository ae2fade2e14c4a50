"""What a user can do. Pages and commands read and write the store only through here."""
