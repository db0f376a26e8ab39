"""The entry point for `streamlit run app.py`."""

import streamlit as st

from treeviz.ui.privacy import lifespan
from treeviz.ui.routes import MIDDLEWARE, ROUTES
from treeviz.ui.server import main

app = st.App(main, routes=ROUTES, middleware=MIDDLEWARE, lifespan=lifespan)
