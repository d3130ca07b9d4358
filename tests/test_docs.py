"""What the prose of the README and the docs names must exist. `test_examples.py` runs their fenced blocks."""

import inspect
import re
import shlex

import manual
import pytest

import tankfold as tf

pages = pytest.mark.parametrize("page", manual.PAGES)


def spans(page):
    return re.findall(r"`([^`\n]+)`", manual.prose(page))


def anchors(path):
    headings = re.findall(r"^#+ +(.*)", manual.prose(path.name), re.MULTILINE)
    words = (re.sub(r"\]\([^)]*\)|[^\w -]", "", heading) for heading in headings)
    return {heading.lower().replace(" ", "-") for heading in words}


def test_the_api_page_names_the_whole_api():
    assert [name for name in tf.__all__ if not re.search(rf"`{name}\b", manual.prose("api.md"))] == []


def test_the_api_page_gives_the_real_parameters():
    """All of them, with the keyword-only ones after the star, unless the list ends in dots."""
    first_column = " ".join(re.findall(r"^\| ([^|]*)", manual.prose("api.md"), re.MULTILINE))
    for name, listed in re.findall(r"`(\w+)\(([^`]*)\)`", first_column):
        if name in tf.__all__ and inspect.isfunction(function := getattr(tf, name)):
            parameters = inspect.signature(function).parameters.values()
            bare = [one.replace(annotation=one.empty, default=one.empty) for one in parameters]
            real, shown = str(inspect.Signature(bare))[1:-1].split(", "), listed.split(", ")
            if shown[-1] == "...":
                assert set(shown[:-1]) <= set(real), name
            else:
                assert shown == real, name


def test_the_readme_links_to_every_page():
    assert [page for page in manual.PAGES if f"(docs/{page})" not in manual.prose("README.md")] == [
        "README.md"
    ]


@pages
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", manual.prose(page)):
        target = manual.PAGES[page].parent / (file or page)
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


@pages
def test_files_of_the_project_exist(page):
    for path in re.findall(r"\b(?:tests|scripts|benchmarks)/[a-z0-9_./-]*", " ".join(spans(page))):
        assert (manual.ROOT / path).exists(), path


@pages
def test_python_names_exist(page):
    names = re.findall(r"(?<![\w/.])(?:tf|tankfold)\.(\w+)", " ".join(spans(page)))
    assert set(names) <= set(tf.__all__)


@pages
def test_flags_exist(page):
    """A flag that follows a command or a script is one of its own. A lone one is of a command on the page."""
    commands = [one.line for block in manual.blocks(page) for one in block.commands]
    scripts = re.findall(r"\b(?:scripts|benchmarks)/\w+\.py", " ".join(spans(page)))
    on_the_page = set().union(*map(flags_of, [*commands, *scripts, *spans(page)]))
    unknown = [
        f"{flag} in `{span}`"
        for span in spans(page)
        for flag in re.findall(r"(?<![\w-])--[a-z][\w-]*", span)
        if flag not in (flags_of(span) or on_the_page) and not span.startswith(("pip ", "git "))
    ]
    assert unknown == []


def flags_of(span):
    if script := re.search(r"\b(?:scripts|benchmarks)/\w+\.py", span):
        return set(re.findall(r'"(--[\w-]+)"', (manual.ROOT / script[0]).read_text("utf-8")))
    _, name, _ = manual.resolve(re.sub("^(tankfold|python run.py) ", "", span).split())
    return manual.flags(name) if name else set()


@pages
def test_whole_commands_in_prose_are_understood(page):
    """Those with a value, that is, and no placeholder in capitals."""
    for span in spans(page):
        if re.fullmatch(r"tankfold .* --\S+ \d[^A-Z]*", span) and not re.search(r" [A-Z]+\b", span):
            manual.parse(shlex.split(span)[1:])
