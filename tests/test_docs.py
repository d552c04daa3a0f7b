"""The examples in the README and the docs run, but for those in NOT_RUN, and print what they show.

That covers the blocks marked pycon, console and sh. Those for Windows and nginx are not run here.
"""

import doctest
import gzip
import inspect
import json
import re
import shlex
import shutil
import subprocess

import httpx
import pytest
from conftest import ENVIRONMENT, MAKE24, ROOT, in_a_process, unavailable

import make24
from make24 import rewards
from make24.cli.generate import generate as generate_command

PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]

# A shell command that holds one of these is not run, for the reason beside it.
NOT_RUN = {
    "pip install": "It downloads and builds. .ci/run installs the package in several ways.",
    ".venv/bin/pytest": "It would run these tests again.",
    "make24 site": "It downloads with npm. The browser tests build the site once for all of them.",
    "--host 0.0.0.0": "It would open a server to the whole network.",
    "--host 10.0.0.3": "It needs a computer with that address.",
}
MANUALS_ADDRESS = "http://127.0.0.1:8024/"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_shell_examples(page, tmp_path):
    for sample in blocks(page, "csv"):
        for name in ("class.csv", "ticks.csv"):
            (tmp_path / name).write_text(sample, encoding="utf-8")
    for sample in blocks(page, "text"):
        for name in ("hands.txt", "pupils.txt"):
            (tmp_path / name).write_text(sample, encoding="utf-8")
    for example in "".join(blocks(page, "console")).split("$ make24 ")[1:]:
        command, _, shown = example.partition("\n")
        result = in_a_process(tmp_path, *shlex.split(command))
        assert result.returncode in (0, 1), result.stderr
        assert doctest.OutputChecker().check_output(shown, result.stdout, doctest.ELLIPSIS), (
            result.stdout
        )


COMMANDS = [
    line
    for page in sorted(PAGES)
    for block in blocks(page, "sh")
    for line in block.replace("\\\n", " ").splitlines()
]
RUNNABLE = [line for line in COMMANDS if line and not any(part in line for part in NOT_RUN)]
SERVERS = [line for line in RUNNABLE if line.startswith("make24 serve")]
REQUESTS = [line for line in RUNNABLE if line.startswith("curl")]


@pytest.mark.parametrize("part", NOT_RUN)
def test_each_exception_is_still_needed(part):
    assert any(part in line for line in COMMANDS)


@pytest.mark.parametrize("line", [line for line in RUNNABLE if line not in SERVERS + REQUESTS])
def test_shell_commands(line, tmp_path):
    if not shutil.which("bash"):
        unavailable("bash is not installed")
    reply = {"model": "a", "output": "<answer>4*6</answer>"}
    (tmp_path / "results.json").write_text(json.dumps([reply | {"nums": [4, 6]}] * 8))
    row = json.dumps(reply | {"input": "Use [4, 6] to write what equals 24."})
    (tmp_path / "run-1.jsonl.gz").write_bytes(gzip.compress(row.encode()))
    script = f'make24() {{ {shlex.join(MAKE24)} "$@"; }}; {line}'
    result = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script],
        cwd=tmp_path, env=ENVIRONMENT, capture_output=True, encoding="utf-8", timeout=300,
    )  # fmt: skip
    assert result.returncode == 0, result.stderr
    if line.startswith("make24 grade"):
        assert re.search(r"\b(\d) of \1 correct", result.stdout), result.stdout


@pytest.mark.parametrize("line", SERVERS)
def test_commands_that_serve(line, tmp_path):
    """On a free port and with a folder of its own, so that a user's server is left alone."""
    command = [*MAKE24, *shlex.split(line)[1:], "--port", "0", "--data", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT) as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline())[0]
            assert "<html" in httpx.get(address, trust_env=False, timeout=60).text
        finally:
            process.kill()


@pytest.mark.parametrize("line", REQUESTS)
def test_requests(line, server):
    if not shutil.which("curl"):
        unavailable("curl is not installed")
    _curl, address, *options = shlex.split(line)
    assert address.startswith(MANUALS_ADDRESS)
    address = address.replace(MANUALS_ADDRESS, server)
    command = ["curl", "--disable", "--fail-with-body", "--noproxy", "*", address, *options]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr
    assert json.loads(result.stdout)


def manual(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def names_in(text):
    return set(re.findall(r"`(\w+)[`=]", text))


def first_column(page, heading):
    table = re.search(rf"^\| {heading} \|.*?\n\n", manual(page), re.S | re.M)[0]
    return " ".join(row.split("|")[1] for row in table.strip().splitlines())


def keywords_of(function):
    parameters = inspect.signature(function).parameters.values()
    return {p.name for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)}


# Each call that the manual writes with the names of its parameters, such as `check(answer, hand)`.
CALLS = {
    (name, arguments)
    for page in PAGES
    for name, arguments in re.findall(r"`(?:make24\.)?(\w+)\((.*?)\)`", page.read_text("utf-8"))
    if name in make24.__all__
}
VALUES = {
    "hand": "1 2 3 4", "answer": "1*2*3*4", "reply": "1*2*3*4", "work": "1*2=2", "seed": 1,
    "count": 1, "distinct": "idea", "stage": 7, "max_turns": 5, "max_misses": 1,
}  # fmt: skip


def test_the_manual_shows_a_call_of_each_function():
    functions = {name for name in make24.__all__ if name.islower()}
    assert functions <= {name for name, _arguments in CALLS}


@pytest.mark.parametrize(("name", "arguments"), sorted(CALLS))
def test_a_parameter_has_the_name_that_the_manual_shows(name, arguments):
    names = re.findall(r"(?:^|, )(\w+)", arguments)
    assert getattr(make24, name)(**{each: VALUES[each] for each in names}) is not None


def test_the_options_that_the_manual_lists_are_keywords():
    library = manual("library.md")
    shared = names_in(first_column("library.md", "argument"))
    for name, arguments in CALLS:
        if "hand" in arguments:
            gives_no_words = {"lang"} if name in ("solve", "solutions") else set()
            assert shared - gives_no_words <= keywords_of(getattr(make24, name)), name
    dealing = names_in(re.search(r"`deal` also takes(.*?)\n\n", library, re.S)[1])
    assert (shared - {"lang"}) | dealing <= keywords_of(make24.deal)
    formats = names_in(re.search(r"`grade\(reply.* also takes(.*)", library)[1])
    assert formats <= keywords_of(make24.grade) & keywords_of(make24.progress)
    own_rules = names_in(re.search(r"\n(`fractions`.*?)Such rules", library, re.S)[1]) - {"Rules"}
    assert own_rules <= keywords_of(make24.Rules)
    scoring = names_in(first_column("evaluation.md", "option"))
    assert scoring <= keywords_of(rewards.trl_reward) & keywords_of(rewards.compute_score)
    assert all([shared, dealing, formats, own_rules, scoring])


def test_generate_has_a_keyword_for_each_option():
    left_out = re.search(r"There is no argument for(.*?)\n\n", manual("datasets.md"), re.S)[1]
    flags = [option.opts[0] for option in generate_command.params]
    names = {flag[2:].replace("-", "_") for flag in flags if f"`{flag}`" not in left_out}
    assert names - keywords_of(make24.generate) == {"with"}
    assert "with_" in keywords_of(make24.generate)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def anchors(page):
    """As GitHub makes them from the headings."""
    text = re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.S | re.M)
    headings = re.findall(r"^#+ (.*)", text, re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_anchors_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
    targets = [(page.parent / (name or page.name), anchor) for name, anchor in links]
    assert [(path.name, anchor) for path, anchor in targets if anchor not in anchors(path)] == []
