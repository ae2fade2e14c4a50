"""Tables of depots or other things: what each column is, where each row lies, and their storage."""
