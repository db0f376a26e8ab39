"""The Streamlit app: pages, widgets and each visitor's state."""
