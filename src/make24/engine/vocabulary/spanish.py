"""The Spanish headings that make24 reads. `table.py` says what each field means."""

from make24.engine.vocabulary.table import Vocabulary

SPANISH = Vocabulary(
    class_heading="^(?:clase|grupo)$",
    id_heading=r"^nombre de usuario$|\bcorreo\b",
    # In French, "nombre de" counts something.
    name_heading=r"\bnombres?\b(?! d[e'’](?!l? ?(?:la )?(?:alumn|estudiante)))|\bapellidos?\b"
    "|^(?:alumn[oa]|estudiante)s?$",
    other_heading=r"\b(?:marca temporal|marca de tiempo|fecha|hora)\b",
    pupil_word=r"\b(?:del? (?:la )?)?(?:alumn[oa]|estudiante)s?(?: a)?\b",
    other_person=r"\b(?:padre|madre|profesor|docente|apoderado)",
    list_name="nombres?(?:completo|y?apellidos?)?|apellidos?y?nombres?",
    list_surname="(?:primer|segundo)?apellidos?(?:paterno|materno|[12])?",
    list_first_name="nombredepila",
    list_school_id="matricula|numerodeid",
    list_login="(?:nombrede)?usuario",
    list_email="(?:direccionde)?correo(?:electronico)?",
    list_group="clase|grupos?|seccion|curso",
    list_detail="sexo|genero|fechadenacimiento",
    gender="niñ[oa]",
    list_remark=r"\d+ (?:alumn[oa]s|estudiantes)|lista de.*|promedio",
)
