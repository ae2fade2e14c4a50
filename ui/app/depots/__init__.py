"""The pages of clustering projects."""
