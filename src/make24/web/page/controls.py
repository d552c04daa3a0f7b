"""The label of each control on the page, so that a message can name it in place of a flag."""

from make24.language import N_, _
from make24.teaching.paper.fields import FIELDS

_LABELS = {
    "teach.marking": {
        "worksheet": N_("The worksheet's PDF"),
        "answers": N_("The answers"),
        "sheet": N_("Sheet of the workbook"),
        "hand-column": N_("Column of the cards"),
        "answer-column": N_("Column of the answers"),
        "target-column": N_("Column of the targets"),
        "name-column": N_("Column of the names"),
        "encoding": N_("Encoding"),
        "book": N_("Class"),
        "lesson": N_("Lesson for these marks"),
    },
    "teach.class_lists": {"list": N_("Or a file of the list")},
    "teach.sheets": {field.name.replace("_", "-"): field.label for field in FIELDS if field.label}
    # These are known by the part of the form that holds them, or by a shorter name.
    | {
        "hands": N_("Your own hands"),
        "exclude": N_("Leave out the hands of earlier sheets"),
        "target": N_("Target"),
        "targets": N_("Target"),
    },
}


def labels_of(module: str) -> dict[str, str]:
    return {option: _(label) for option, label in _LABELS.get(module, {}).items()}


# Those that a teacher may choose, where the detected one garbles names.
ENCODINGS = {
    "utf-8": "UTF-8", "utf-16": "UTF-16", "gb18030": "GBK (简体中文)", "big5": "Big5 (繁體中文)",
    "cp932": "Shift JIS (日本語)", "cp949": "EUC-KR (한국어)", "cp1250": "Windows-1250",
    "cp1251": "Windows-1251", "cp1252": "Windows-1252",
}  # fmt: skip
