import ast
import gettext
import json
import re
from string import Formatter

import pytest
from babel.messages.pofile import read_po
from conftest import ROOT, assert_refused

import make24

SOURCE = ROOT / "src/make24"
CALLS = [
    node
    for path in SOURCE.rglob("*.py")
    for node in ast.walk(ast.parse(path.read_bytes()))
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "N_")
    if isinstance(node.args[0], ast.Constant)
]


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("locale", ["zh_Hans", "zh_Hant"])
def test_every_message_is_translated_and_compiled(locale):
    compiled = gettext.translation("make24", SOURCE / "locale", [locale])
    with (SOURCE / "locale" / locale / "LC_MESSAGES/make24.po").open("rb") as file:
        written = {message.id: message.string for message in read_po(file) if message.id}
    assert written.keys() == {call.args[0].value for call in CALLS}
    for english, chinese in written.items():
        has_words = re.search("[a-z]", re.sub(r"\{\w+\}", "", english))
        assert re.search(r"[\u4e00-\u9fff]" if has_words else ".", chinese), english
        assert fields(chinese) == fields(english)
        assert compiled.gettext(english) == chinese


@pytest.mark.parametrize(
    ("arguments", "variables", "text"),
    [
        (["--lang", "zh-Hans"], {}, "无解"),
        (["--lang", "zh_TW"], {}, "無解"),
        ([], {"LANG": "zh_CN.UTF-8"}, "无解"),
        ([], {"LANG": "en_US.UTF-8", "LC_ALL": "zh_HK.UTF-8"}, "無解"),
        ([], {"LANGUAGE": "fr:zh_SG"}, "无解"),
        ([], {"LANG": "de_DE.UTF-8"}, "no solution"),
        (["--lang", "en"], {"LANG": "zh_CN.UTF-8"}, "no solution"),
    ],
)
def test_the_flag_or_the_locale_chooses(cli, arguments, variables, text):
    assert text in cli("solve", "1111", *arguments, **variables).stdout


def test_codes_never_change(cli):
    report = json.loads(cli("--lang", "zh-Hant", "check", "3*8", "--hand", "3388", "--json").stdout)
    assert (report["reason"], "漏用" in report["message"]) == ("wrong-numbers", True)
    assert_refused(cli("solve", "1111", "--lang", "fr"), "zh-Hans")


def test_the_library_speaks_only_when_asked():
    assert "留着 8" in make24.hints("3388", lang="zh-Hans")[0]
    assert "Keep the 8" in make24.hints("3388")[0]
