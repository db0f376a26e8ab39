import subprocess
import sys

import pytest

FIRST_PAGE = """
import sys
from streamlit.testing.v1 import AppTest

app = AppTest.from_string("from treeviz.ui.server import main; main()").run(timeout=60)
print(len(app.exception), app.sidebar.selectbox[0].label, "pandas" in sys.modules)
"""


@pytest.mark.slow
def test_the_first_lesson_does_not_wait_for_pandas():
    said = subprocess.run([sys.executable, "-c", FIRST_PAGE], capture_output=True, text=True)
    assert said.stdout.split() == ["0", "Data", "False"], said.stderr
