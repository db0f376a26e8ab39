"""The plain build, our baseline: `st.slider`, a scikit-learn refit and `st.plotly_chart`.

It is written with ordinary care: the data and the depth curve are cached, and each chart has
only a few traces. `?lesson=overfit` picks the second page.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from sklearn.metrics import confusion_matrix
from sklearn.tree import DecisionTreeClassifier

DATA = Path(__file__).parents[1] / "data"


@st.cache_data
def load(name):
    table = pd.read_csv(DATA / f"{name}.csv")
    return table.iloc[:, :-1], table.iloc[:, -1]


@st.cache_data
def depth_curve(X, y, X_test, y_test):
    models = [DecisionTreeClassifier(max_depth=d, random_state=0).fit(X, y) for d in range(1, 14)]
    return [m.score(X, y) for m in models], [m.score(X_test, y_test) for m in models]


def diagram(model):
    tree, nodes, edges = model.tree_, [], []

    def visit(node, x, depth):
        if tree.children_left[node] < 0:
            nodes.append((x, -depth, model.classes_[tree.value[node].argmax()]))
            return
        name = model.feature_names_in_[tree.feature[node]]
        nodes.append((x, -depth, f"{name} ≤ {tree.threshold[node]:.2f}"))
        for child, side in (tree.children_left[node], -1), (tree.children_right[node], 1):
            edges.extend([(x, -depth), (x + side / 2**depth, -depth - 1), (None, None)])
            visit(child, x + side / 2**depth, depth + 1)

    visit(0, 0, 0)
    (x, y, labels), (ex, ey) = zip(*nodes, strict=True), zip(*edges, strict=True)
    traces = [go.Scatter(x=ex, y=ey), go.Scatter(x=x, y=y, text=labels, mode="markers+text")]
    return go.Figure(traces, {"showlegend": False})


def grow():
    X, y = load("iris")
    X = X[["petal_width", "petal_length"]]
    step = st.slider("Step", 1, 7, 3)
    model = DecisionTreeClassifier(max_leaf_nodes=step + 1, random_state=0).fit(X, y)
    across, up = np.linspace(0.5, 7.5, 100), np.linspace(0, 2.7, 100)
    grid = pd.DataFrame({"petal_width": up.repeat(100), "petal_length": np.tile(across, 100)})
    shade = model.predict_proba(grid).argmax(axis=1).reshape(100, 100)
    plane = go.Figure(go.Heatmap(x=across, y=up, z=shade, opacity=0.3, showscale=False))
    for name, rows in X.groupby(y):
        plane.add_scatter(x=rows.petal_length, y=rows.petal_width, name=name, mode="markers")
    return [plane, diagram(model)], f"Training accuracy {model.score(X, y):.3f}"


def overfit():
    X, y = load("pima")
    rows = np.split(np.random.default_rng(0).permutation(len(y)), [537])
    X, y, X_test, y_test = (part.iloc[some] for some in rows for part in (X, y))
    depth = st.slider("max_depth", 1, 13, 4)
    model = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X, y)
    curves = go.Figure([go.Scatter(x0=1, y=scores) for scores in depth_curve(X, y, X_test, y_test)])
    curves.add_scatter(x=[depth] * 2, y=[model.score(X, y), model.score(X_test, y_test)])
    figures = [curves, diagram(model)]
    if "matrix" in st.query_params:
        counts = confusion_matrix(y_test, model.predict(X_test))
        figures.append(go.Figure(go.Heatmap(z=counts, texttemplate="%{z}")))
    return figures, f"Test accuracy {model.score(X_test, y_test):.3f}"


st.set_page_config(layout="wide")
figures, caption = overfit() if st.query_params.get("lesson") == "overfit" else grow()
for number, (column, figure) in enumerate(zip(st.columns(len(figures)), figures, strict=True)):
    column.plotly_chart(figure, key=f"chart{number}")
st.write(caption)
