"""The entry point for `streamlit run app.py`."""

import streamlit as st

from treeviz.ui.privacy import lifespan
from treeviz.ui.server import ROUTES, main

app = st.App(main, routes=ROUTES, lifespan=lifespan)
