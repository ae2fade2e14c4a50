"""The checks that stand between a pack that loads and a pack that is published."""
