"""All that leans on Streamlit's internals. README.md lists the pieces, and how to take a new release."""
