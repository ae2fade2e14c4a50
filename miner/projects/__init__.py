"""Mining a project: tiers, profiles and rules from a register."""
