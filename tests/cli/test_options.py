"""Each option changes its command's result. One that cannot gets a warning, or is refused."""

import io
import json
import re
import warnings

import click
import pytest
from conftest import FILES, ROOT, assert_refused
from openpyxl import Workbook
from pypdf import PdfReader

import make24
from make24.cli import COMMANDS
from make24.cli import make24 as program
from make24.engine.model.operators import OPERATORS, WORDS
from make24.engine.model.presets import PRESETS
from make24.engine.search import engine_name
from make24.web.page.config import config

HARD = "2 3 5 7 11 13 17 19 23 -t 199999991"
RULES = "--rules countdown | --ops +- | --allow factorial | --in-order | --faces 10"
DEALING = """--stage 3 | --level 5 | --cards 5 | --any | --technique divide | --target 7 | --seed 2
    | --values 1-3 | --deck decimals | --rules countdown > --large 4 | --rules countdown | --ops +-
    | --faces 1"""
ABOUT_A_HAND = " | ".join(
    f"8 Q 1 4 > {use}"
    for use in f"{RULES} | --target 7 | --json | --lang zh | --timeout 0".split("|")
).replace("8 Q 1 4 >  --allow", "1111 > --allow")
# A command's usual words, then a use of each option. Before a >, both runs get more words.
USES = {
    "solve": ("", f"""J 5 5 1 --json > {RULES.replace("| ", "| J 5 5 1 --json > ")}
        | 1456 > --target 7 | 1456 > --all | 1456 > --distinct form | 1456 --all > --limit 1
        | 1111 > --closest | 1456 > --notation rpn | 1456 --json > --notation rpn | 1456 > --json
        | {HARD} > --timeout 0 | {HARD} > --memory 1 | 1111 > --lang zh"""),
    "check": ("", """4*6 > --hand 4,6 | 4*6 --hand 4,6 > --target 7 | 4*6 --hand 4,6 > --json
        | 4*6 --hand 4,6 > --lang zh | 4*6 --hand 4,6 > --ops + | 4*6 --hand 6,4 > --in-order
        | 4*6 --hand 4,6,1 > --rules countdown | 4! --hand 4 > --allow factorial
        | K+14 --hand K,14 > --faces 10 | none --hand 1,2,3,4,5,6,7 > --timeout 0"""),
    "hint": ("", ABOUT_A_HAND),
    "rate": ("", ABOUT_A_HAND),
    "reach": ("J 2 3", f"""{RULES} | --targets 1-5 | --show | --notation rpn | --json | --lang zh
        | --json --show > --notation rpn | --show > --timeout 0
        | 4 5 6 7 --targets 1-99999 > --memory 1"""),
    "deal": ("--seed 1 --count 8", f"""{DEALING} | --count 2 | --allow factorial | --in-order
        | --json | --timeout 0 | --rules krypto --faces 1 > --lang zh"""),
    "play": ("--seed 1", f"""{DEALING} | --rounds 1 | --allow power | --in-order
        | --lang zh"""),
    "census": ("--cards 3", f"""{RULES} | --cards 2 | --values 1-5 | --targets 1-9
        | --output out.csv | --json | --lang zh
        | --cards 6 --values 12-13 -t 99991 --allow power,factorial,root > --memory 1"""),
    "generate": ("--count 9 --seed 1", f"""{RULES} | --output other.csv
        | --count 2 | --cards 3 | --values 1-5 | --targets 7 | --level 5 | --seed 2 | --lang zh
        | --exclude hands.txt | --exclude utf7.txt > --encoding utf-7
        | --impossible 0.5 | --layout sft > --no-think
        | --split test
        | --split test > --test-share 0.5 | --layout trl | --layout trl > --prompt {{numbers}}
        | --layout sft > --trace dfs | --with level"""),
    "grade": ("", f"""{RULES} | --output out.csv | --worksheet sheet.txt
        | --worksheet sheet.txt > --name-column other
        | --hand-column other > --hand-pattern (?P<numbers>7.*) | --by name | --book b.json
        | --book b.json > --date 2020-01-02 | --strict | --plain | --thinking | --pass-at 1
        | --target 7 | --lang zh | --hand-column other | --answer-column other
        | --target-column goal2 | answers.xlsx > --sheet S | answers.csv > --encoding utf-7
        | --timeout 0 | --json"""),
    "worksheet": ("", f"""--tiers 1,5 | --stage 3 | --times-tables
        | --answers steps | --link http://a.test | --link http://a.test > --no-hints
        | {RULES} | --output other.pdf | --count 2
        | --questions out.csv | --level 5 | --target 7 | --targets 1-9 | --cards 3 | --values 1-5
        | --deck decimals | --rules countdown > --large 4 | --must-use / | --decoys 1
        | --hands hands.txt | --hands hands.txt > --exclude utf7.txt --encoding utf-7
        | --hands utf7.txt > --encoding utf-7 | --hand 1234 --targets 1-5 | --versions 2 | --seed 2
        | --title T | --lang zh
        | --style numbers | --no-stars | --duplex | --paper letter | --timeout 0
        | --book b.json | --book b.json > --date 2020-01-02"""),
    "book": ("class.json", """--output out.xlsx | --json | --lang zh | --list list.txt
        | --list list.txt > --encoding utf-7 | --merge copy.json | --remove-lesson 1
        | --rename Ben Benny | --pin Ben support | --output out.pdf > --pupil Ben"""),
}  # fmt: skip
# Words that a run gets too, unless it has one of those after them.
UNLESS = {
    "generate": {"-o out.jsonl": "--output"},
    "grade": {"class.csv": "answers.xlsx answers.csv"},
    "worksheet": {"-o out.pdf": "--output", "--count 3 --seed 1": "--hand --hands"},
}
# Other tests cover these, since they need a terminal, npm, a server, workers or a term.
ELSEWHERE = {
    "hint": "--all", "play": "--clock", "site": "--output --lang",
    "serve": "--host --port --data --no-browser --lang", "census": "--jobs --scheduler",
    "generate": "--jobs --scheduler", "grade": "--jobs --scheduler --lesson",
    "book": "--place --undo --new-key", "worksheet": "--lesson",
}  # fmt: skip
CASES = [(name, use.strip()) for name, (_, uses) in USES.items() for use in uses.split("|")]
ANSWERS = """name,cards,answer,other,goal2
A,4 6 1,4*6,1 7 8,1
A,6 4,4*6 = 24,1 7 8,1
B,4,4!,1 7 8,1
B,K 14,K+14,1 7 8,1
B,1 2 3 4 5 6 7,no solution,1 7 8,1
"""


@pytest.fixture(scope="module")
def workbook():
    """Its first sheet has a right answer, and its sheet S a wrong one."""
    book, file = Workbook(), io.BytesIO()
    for sheet, answer in [(book.active, "4*6"), (book.create_sheet("S"), "4+6")]:
        sheet.append(["cards", "answer"])
        sheet.append(["4 6", answer])
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("name", COMMANDS)
def test_each_option_has_a_case(name):
    used = {use.rpartition(" > ")[2].split()[0] for command, use in CASES if command == name}
    for option in program.get_command(None, name).params:
        if isinstance(option, click.Option):
            assert option.opts[0] in used or option.opts[0] in ELSEWHERE.get(name, "").split()


@pytest.mark.parametrize(("name", "use"), CASES, ids=[" ".join(case) for case in CASES])
def test_an_option_is_obeyed(cli, tmp_path, workbook, name, use):
    def result(words):
        (tmp_path / "class.csv").write_text(ANSWERS)
        (tmp_path / "class.json").write_bytes((ROOT / "tests/cases/book-1.json").read_bytes())
        (tmp_path / "hands.txt").write_text("7 8 10 13\n1 2 3 4\n4 6 1 1\n")
        (tmp_path / "copy.json").write_bytes((tmp_path / "class.json").read_bytes())
        (tmp_path / "list.txt").write_text("Mei Lin\nBen+AG4-y\n")
        (tmp_path / "sheet.txt").write_text("4 6 1\n6 4\n4\nK 14\n1 2 3 4 5 6 7\n")
        # In UTF-7, which no detector guesses, +ADE- is the digit 1.
        (tmp_path / "utf7.txt").write_text("+ADE- 2 3 4\n")
        (tmp_path / "answers.csv").write_text("cards,answer\n1 4 6,+ADE-*4*6\n")
        (tmp_path / "answers.xlsx").write_bytes(workbook)
        given = words.split()
        for usual, others in UNLESS.get(name, {}).items():
            given = given if set(others.split()) & set(given) else usual.split() + given
        run = cli(name, *USES[name][0].split(), *given, stdin="skip\n" * 12)
        files = {path.name: content(path) for path in tmp_path.iterdir()}
        for path in tmp_path.iterdir():
            path.unlink()
        return run.returncode, re.sub(r"\d+:\d\d", "", run.stdout), run.stderr, files

    if HARD in use and engine_name() != "native":
        pytest.skip("too slow on the Python engine")
    both, _, option = use.rpartition(" > ")
    without, with_it = result(both), result(f"{both} {option}")
    assert without != with_it
    # A refusal or a warning would differ too, and show nothing about the option.
    status, _output, errors, _files = with_it
    assert status != 2, errors
    assert "has no effect" not in errors


def content(path):
    """A PDF's own bytes differ from run to run, and its footer repeats the options."""
    if path.suffix != ".pdf":
        return path.read_bytes()
    pages = PdfReader(path).pages
    return [(p.mediabox, re.sub("make24 worksheet.*", "", p.extract_text())) for p in pages]


@pytest.mark.parametrize("word", WORDS)
def test_each_house_rule_goes_through_every_command(cli, tmp_path, word):
    """With a puzzle that cannot be solved without the rule."""
    row, rules = OPERATORS[WORDS[word]], ["--allow", word]
    assert row.label and row.hint
    cards, targets = "5 4", ["--targets", "-20-2000"]
    with_it, without = (
        json.loads(cli("reach", cards, *targets, "--json", *r).stdout) for r in (rules, [])
    )
    target = min(set(with_it["reachable"]) - set(without["reachable"]))
    puzzle = [cards, "-t", target, *rules]
    answer = json.loads(cli("solve", *puzzle, "--json").stdout)["solutions"][0]["expression"]
    assert cli("check", answer, "--hand", *puzzle).returncode == 0
    assert cli("check", answer, "--hand", *puzzle[:3]).returncode == 1
    assert row.hint in cli("hint", *puzzle).stdout
    assert "house rule" in cli("rate", *puzzle).stdout
    status = json.loads(cli("solve", 1, "-t", 77, "--json", *rules).stdout)["status"]
    assert status == ("impossible" if row.is_finite else "not-found")
    dealing = ["--values", "4-5", "--cards", 2, "-t", target, "--rules", "classic", *rules]
    for command in (
        "deal",
        "play",
        "census",
        "worksheet -o a.pdf --count 1",
        "generate -o a.csv --count 1",
    ):
        assert cli(*command.split(), *dealing).returncode == 0, command
    assert cli("grade", "a.csv", "--answer-column", "solution").stdout.startswith("1 of 1")


def test_a_new_preset_needs_only_its_row(monkeypatch):
    preset = PRESETS["classic"]._replace(rules=make24.Rules("new", zero=False))
    monkeypatch.setitem(PRESETS, "new", preset)
    assert make24.difficulty(make24.deal(1, rules="new", level=2)).level == 2
    assert "new" in config()["choices"]["rules"]


def test_faces_reach_a_census_a_dataset_and_a_deal(cli, tmp_path):
    assert json.loads(cli("census", "--faces", 10, "--json").stdout)["solvable"] == 566
    cli("generate", "-o", "a.jsonl", "--count", 300, "--faces", 1)
    rows = map(json.loads, (tmp_path / "a.jsonl").read_text().splitlines())
    assert max(max(row["nums"]) for row in rows) == 10
    assert json.loads(cli("deal", "--faces", 10, "--json").stdout)["faces"] == 10


@pytest.mark.parametrize(
    ("command", "option"),
    [
        ("deal --seed 1 --rules countdown", "--faces 10"),
        ("deal --seed 1 --deck fractions", "--faces 1"),
        ("play --seed 1 --rounds 1 --rules krypto", "--faces 10"),
        ("census --cards 2 --rules krypto", "--faces 10"),
        ("generate -o out.jsonl --count 5 --seed 1 --rules krypto", "--faces 10"),
        ("generate -o out.jsonl --count 5 --seed 1", "--encoding utf-8"),
        ("generate -o out.jsonl --count 5 --seed 1", "--test-share 0.2"),
        ("generate -o out.jsonl --count 5 --seed 1 --impossible 1", "--level 2"),
        ("worksheet -o out.pdf --count 2 --seed 1", "--encoding utf-8"),
        ("worksheet -o out.pdf --count 2 --seed 1 --rules train", "--faces 10"),
        ("generate -o out.jsonl --count 5 --seed 1", "--trace dfs"),
        ("generate -o out.jsonl --count 5 --seed 1 --layout trl --in-order", "--trace bfs"),
        ("generate -o out.jsonl --count 5 --seed 1", "--no-think"),
        ("generate -o out.jsonl --count 5 --seed 1", "--prompt Go"),
        ("generate -o out.jsonl --count 5 --seed 1 --values 1-9", "--faces 10"),
        ("deal --seed 1 --values 1-9 --json", "--faces 10"),
        ("deal --seed 1", "--large 0"),
        ("deal --seed 1 --stage 1", "--cards 2"),
        ("deal --seed 1 --stage 1", "--ops +"),
        ("deal --seed 1 --stage 1", "--large 0"),
        ("deal --seed 1 --stage 1", "--rules whole"),
        ("deal --seed 1 --stage 1", "--values 1-9"),
        ("deal --seed 1 --stage 1", "--faces 10"),
        ("play --seed 1 --rounds 1 --stage 14", "--target 24"),
        ("play --seed 1 --rounds 1", "--clock"),
        ("hint 3388 --json", "--all"),
        ("worksheet -o out.pdf --count 2 --seed 1", "--no-hints"),
        ("worksheet -o out.pdf --count 2 --seed 1 --stage 1", "--targets 3-10"),
        ("worksheet -o out.pdf --count 2 --seed 1 --tiers 1,2", "--versions 2"),
        ("worksheet -o out.pdf --hand 1234 --targets 1-5", "--no-stars"),
        ("worksheet -o out.pdf --hand 1234 --targets 1-5", "--seed 1"),
        ("grade class.csv", "--sheet x"),
        (f"grade {FILES / 'array.json'}", "--sheet x"),
        (f"grade {FILES / 'excel-habits.xlsx'}", "--encoding utf-8"),
    ],
)
def test_an_option_with_no_effect_gets_one_line(cli, tmp_path, command, option):
    def result(words):
        run = cli(*words.split(), stdin="skip\n")
        files = [content(path) for path in tmp_path.glob("out.*")]
        return (run.returncode, re.sub(r"\d+:\d\d", "", run.stdout), files), run.stderr.splitlines()

    (tmp_path / "class.csv").write_text(ANSWERS)
    (plain, said), (warned, lines) = result(command), result(f"{command} {option}")
    assert (warned, plain[0]) == (plain, 0)
    [warning] = [line for line in lines if line not in said]
    assert warning.startswith(f"{option.split()[0]} has no effect.")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("deal --stage 1 --cards 5", "leave out --cards"),
        ("deal --stage 1 --rules classic", "leave out --rules"),
        ("deal --stage 1 --target 5", "leave out --target"),
        ("deal --stage 1 --ops +-", "leave out --ops"),
        ("deal --stage 9 --faces 10", "leave out --faces"),
        ("play --stage 1 --in-order", "leave out --in-order"),
        ("deal --large 2", "large ones"),
        ("deal --any --level 2", "no level"),
        ("worksheet -o out.pdf --stage 1 --level 2", "leave out --level"),
        ("worksheet -o out.pdf --hand 1234 --rules countdown --large 1", "leave out --large"),
        ("worksheet -o out.pdf --target 5 --targets 1-9", "leave out --target"),
        ("worksheet -o out.pdf --tiers 1,2 --versions 3", "leave out --versions"),
        ("worksheet -o out.pdf --output other.pdf", "only once"),
    ],
)
def test_options_that_contradict_each_other_are_refused(cli, tmp_path, command, cause):
    assert_refused(cli(*command.split()), cause)
    assert list(tmp_path.iterdir()) == []


def rows(**options):
    return list(make24.generate(3, **options))


@pytest.mark.parametrize(
    ("call", "options", "name", "value"),
    [
        (make24.deal, {"rules": "krypto"}, "faces", 10),
        (make24.deal, {"stage": 1}, "cards", 2),
        (rows, {}, "trace", "dfs"),
        (rows, {}, "no_think", True),
        (rows, {}, "test_share", 0.5),
        (rows, {}, "prompt", "{numbers}"),
    ],
)
def test_an_argument_with_no_effect_warns_its_caller(call, options, name, value):
    with warnings.catch_warnings(action="error"):
        plain = call(seed=1, **options)
    with pytest.warns(UserWarning, match=f"^{name} has no effect") as caught:
        assert call(seed=1, **options, **{name: value}) == plain
    assert [warning.filename for warning in caught] == [__file__]


def test_a_cluster_has_no_use_for_jobs(cli):
    run = cli("census", "--cards", 2, "--scheduler", "127.0.0.1:port", "--jobs", 2)
    assert run.stderr.startswith("--jobs has no effect.")
