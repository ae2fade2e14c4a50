"""A project's charts, map and exports, without Streamlit."""
