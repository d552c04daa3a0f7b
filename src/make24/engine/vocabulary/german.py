"""The German headings that make24 reads. `table.py` says what each field means."""

from make24.engine.vocabulary.table import Vocabulary

GERMAN = Vocabulary(
    class_heading="^klasse$",
    id_heading="^(?:be)?nutzername$",
    name_heading=r"\b(?:vor|nach|familien|zu|ruf|schüler)namen?\b|^schüler(?:in)?$",
    other_heading=r"\b(?:zeitstempel|datum|(?:uhr|start|end|fertigstellungs)?zeit)\b",
    pupil_word=r"\b(?:de[sr] )?(?:schuler(?: ?in(?:nen)?\b|s\b)?|kind(?:es|er)?\b)",
    other_person=r"\b(?:eltern|mutter|vater|erziehungs|(?:klassen)?lehr)",
    list_name="namen|vollstandigername|(?:nach)?name(?:und)?vorname|vor(?:name)?(?:und)?nachname",
    list_surname="(?:nach|familien|zu)name",
    list_first_name="vornamen?",
    list_other_name="rufname",
    list_school_id="idnummer|matrikelnummer",
    list_login="(?:be)?nutzername|anmeldename",
    list_email="emailadresse",
    list_group="klasse|gruppen?",
    list_row_number="nummer|lfdnr",
    list_detail="geschlecht|geburtsdatum",
    gender="w|männlich|weiblich",
    list_remark=r"\d+ schüler\w*|klassenliste.*|klasse \d.*|(?:gesamt|summe|anzahl)\b.*",
)
