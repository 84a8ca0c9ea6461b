import re
import shlex
from pathlib import Path

import pytest

from kmeans_gui.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def examples(language):
    texts = (page.read_text(encoding="utf-8") for page in PAGES)
    return [code for text in texts for code in re.findall(f"```{language}\n(.*?)```", text, re.S)]


@pytest.mark.parametrize("code", examples("python"), ids=lambda code: code.split("\n")[2][:30])
def test_python_examples(code, qapp):
    before = set(qapp.topLevelWidgets())
    exec(code, {})
    for window in set(qapp.topLevelWidgets()) - before:
        window.close()


def test_command_line_examples(tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)
    lines = [line for code in examples("sh") for line in code.splitlines()]
    commands = [shlex.split(line)[1:] for line in lines if line.startswith("kmeans-gui ")]
    assert commands and [main(command) for command in commands] == [0] * len(commands)


def test_ci_runs_the_readmes_test_command():
    (command,) = (code.strip() for code in examples("sh") if "bin/pytest" in code)
    assert command in (ROOT / ".ci" / "run").read_text()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\(([^)]+)", page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
