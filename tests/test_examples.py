import json

from tests.drive import ROOT


def test_the_notebook_is_stored_without_outputs_and_each_cell_displays_a_lesson():
    cells = json.loads((ROOT / "examples/your-model.ipynb").read_text("utf-8"))["cells"]
    names, titles = {}, []
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        assert not cell["outputs"]
        *lines, last = cell["source"]
        exec("".join(lines), names)
        shown = eval(last, names)
        assert shown._repr_html_().startswith("<iframe")
        titles.append(shown.scene.title)
    assert titles == ["Read", "Read", "Overfit", "Trees"]
