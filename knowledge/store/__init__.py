"""The SQLite file and all that it keeps: versions, drafts, accounts, consultations and backups."""

#: Who signs what the program itself writes.
AUTHOR = "grainsage"
