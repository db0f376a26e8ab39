import re
from collections import Counter
from pathlib import Path

import pytest

import treeviz
from treeviz.player import script

DECLARED = re.compile(r"^(?:export )?(?:async )?(?:const|let|class|function) (\w+)", re.MULTILINE)


@pytest.mark.parametrize("host", ["ui", "site"])
def test_no_name_is_declared_twice_in_the_joined_script(host):
    files = Path(treeviz.__file__).with_name(host).glob("*.js")
    joined = script(*(file.read_text("utf-8") for file in files if file.name != "worker.js"))
    names = Counter(DECLARED.findall(joined))
    assert names["Player"] == 1
    assert [name for name, times in names.items() if times > 1] == []
