import re
from pathlib import Path

import pytest

import tankfold as tf

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_api_page_names_the_whole_api():
    page = (ROOT / "docs/api.md").read_text("utf-8")
    assert [name for name in tf.__all__ if not re.search(rf"`{name}\b", page)] == []


@pytest.mark.parametrize(
    "page", ["README.md", "docs/api.md", "docs/arena.md", "docs/rl.md", "docs/equity.md"]
)
def test_python_examples_run(page):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert examples
    for example in examples:
        exec(example, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        text = (page.parent / (file or page.name)).read_text("utf-8", "replace")
        headings = [
            re.sub(r"[^\w -]", "", line).strip().lower() for line in re.findall(r"^#+(.*)", text, re.M)
        ]
        assert not anchor or anchor.replace("-", " ") in [heading.replace("-", " ") for heading in headings]
