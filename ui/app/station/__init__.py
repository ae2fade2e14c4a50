"""The pages on which staff work for a village and keep the catalogue."""
