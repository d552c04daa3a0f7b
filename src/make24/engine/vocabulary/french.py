"""The French headings that make24 reads. `table.py` says what each field means."""

from make24.engine.vocabulary.table import Vocabulary

FRENCH = Vocabulary(
    class_heading="^classe$",
    id_heading="^nom d.utilisateur$|courriel",
    name_heading=r"\bpr[ée]noms?\b|\bnoms?\b|^[ée]l[èe]ves?$",
    other_heading=r"\b(?:horodat\w+|heure)\b",
    pupil_word=r"\b(?:de l |des |d )?(?:eleve|etudiant|enfant)e?s?\b",
    other_person=r"\b(?:pere|mere|responsable|tuteur|professeur|enseignant)",
    list_name="noms?(?:complet|(?:et)?prenoms?)?|prenoms?(?:et)?noms?",
    list_surname="nomdefamille",
    list_first_name="prenoms?",
    list_school_id="matricule|numerodidentification",
    list_login="identifiant|nomdutilisateur",
    list_email="(?:adresse)?(?:de)?(?:courriel|e?mail)",
    list_group="classe|groupes?",
    list_row_number="numero",
    list_detail="sexe|datedenaissance",
    gender="fille|garçon",
    list_remark=r"\d+ [ée]l[èe]ves|liste de.*|classe \d.*|moyenne|effectif\b.*",
)
