"""Turns results into HTML, maps, charts, workbooks and words, for any front end. It knows no Streamlit."""
