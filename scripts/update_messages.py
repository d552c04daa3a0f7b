"""Brings each .po file in line with the source, then compiles it. Rerun it after translating."""

from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_dir

PACKAGE = Path(__file__).parent.parent / "src/make24"


def main():
    template = Catalog()
    for _file, _line, message, *_rest in extract_from_dir(
        PACKAGE, keywords={"_": None, "N_": None}
    ):
        template.add(message)
    for path in PACKAGE.glob("locale/*/LC_MESSAGES/make24.po"):
        with path.open("rb") as file:
            catalogue = pofile.read_po(file)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            pofile.write_po(file, catalogue, width=100, ignore_obsolete=True)
        with path.with_suffix(".mo").open("wb") as file:
            mofile.write_mo(file, catalogue)
        for message in catalogue:
            if not message.string:
                print(f"{catalogue.locale} lacks: {message.id}")


if __name__ == "__main__":
    main()
