"""The label of each control on the page, so that a message can name it in place of a flag."""

from make24.language import N_, _

_LABELS = {
    "marking": {
        "worksheet": N_("The worksheet's PDF"),
        "answers": N_("The answers"),
        "sheet": N_("Sheet of the workbook"),
        "hand-column": N_("Column of the cards"),
        "answer-column": N_("Column of the answers"),
        "target-column": N_("Column of the targets"),
        "encoding": N_("Encoding"),
    },
    "sheets": {
        "hands": N_("Your own hands"),
        "hand": N_("One hand for every target"),
        "exclude": N_("Leave out the hands of earlier sheets"),
        "count": N_("Hands"),
        "level": N_("Level"),
        "cards": N_("Cards in a hand"),
        "tiers": N_("Tiers"),
        "versions": N_("Versions"),
        "times-tables": N_("Times tables only, with no trick"),
        "values": N_("Card range"),
        "large": N_("Large tiles"),
        "deck": N_("Deck"),
        "must-use": N_("Each hand needs"),
        "decoys": N_("Hands with no solution"),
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
