"""Office files as rows of a pack's varieties or sites, and those tables as office files."""
