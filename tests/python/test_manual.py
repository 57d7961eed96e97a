import re

import pytest
from support import ROOT


@pytest.mark.parametrize("page", ["docs/python.md", "sdk/README.md"])
def test_the_examples_run_in_order(page):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert len(examples) >= 2
    names = {"__name__": "__main__"}
    for number, example in enumerate(examples):
        exec(compile(example, f"example {number} of {page}", "exec"), names)  # noqa: S102
