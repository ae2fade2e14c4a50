"""The Streamlit pages. They lay things out and call the layers below."""
