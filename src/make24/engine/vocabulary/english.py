"""The English words that make24 reads. `table.py` says what each field means."""

from make24.engine.vocabulary.table import Vocabulary

_CANNOT = r"(?:cannot|can t|can not|cant|could not|couldn t)"
_REACH = r"(?:make|get|reach|obtain|achieve|form|create|produce|solve|do|equal|be)\b"
_THING = r"(?:solutions?|answers?|expressions?|equations?|ways?|combinations?|arrangements?)\b"

_IT, _THEN = "(?: it| that| this| the result)?", "(?:that|then|(?<=, ))"
_VERB = "add|plus|sum of|multipl|times|product|subtract|minus|tak[ei]|difference|divid|quotient"
_STEPS = {
    # "Then adding 4 and 1" adds both to what came before.
    "(?:add|(?<!then )adding|sum of) {} (?:and|to) {}": r"\1+\2",
    "(?:multiply(?:ing)?|product of) {} (?:and|by|with) {}": r"\1*\2",
    "(?:subtract(?:ing)?|take|taking) {} (?:away )?from {}": r"\2-\1",
    "difference (?:of|between) {} and {}": r"\1~\2",
    "(?:divid(?:e|ing)|quotient of) {} (?:by|and) {}": r"\1/\2",
    f"(?:add|adding|{_THEN} ?plus) {{}}": r"_+\1",
    f"(?:subtract(?:ing)?|tak(?:e|ing) away|{_THEN} ?minus) {{}}": r"_-\1",
    f"(?:multiply(?:ing)?{_IT} by|{_THEN} ?(?:times|multiplied by)) {{}}": r"_*\1",
    f"(?:divid(?:e|ing){_IT}|{_THEN} ?divided) by {{}}": r"_/\1",
}

ENGLISH = Vocabulary(
    # Letters and small words
    and_word="and",
    or_word=r"or\b",
    yes=("yes", "y", "on"),
    no=("no", "n"),
    range_word="to",
    commands={
        "back": "back", "u": "undo", "undo": "undo", "h": "hint", "hint": "hint",
        "s": "skip", "skip": "skip", "next": "skip", "pass": "skip", "n": "none",
        "d": "declare", "declare": "declare", "?": "help", "help": "help",
        "q": "quit", "quit": "quit", "exit": "quit",
    },

    # Hands and answers
    card_names={"ace": 1, "jack": 11, "queen": 12, "king": 13},
    target_label="target",
    operators={"plus": "+", "minus": "-", "times": "*", "multiplied by": "*", "divided by": "÷"},
    other_signs={"equals": "=", "and": ";", "then": ";", "so": ";", "finally": ";"},
    step_word="step",
    step_number=r"step ?\d{1,2}(?: ?[:.)]| [-–—] )",
    answer_label="(?:the |my )?(?:final )?(?:answer|solution|expression|steps)(?: is)?",
    answer_label_stem="answer|solution|expression|steps",

    # "No solution", and no answer
    denial=(
        r"\b(?:no|not any|isn t any?|isn t a|is not a|(?:not|t) have an?y?|none of the)"
        rf" (?:\w+ ){{0,3}}{_THING}"
        r"|\b(?:impossible|unsolvable|insoluble|unreachable|unachievable|unattainable|infeasible)\b"
        r"|\b(?:not|isn t) (?:\w+ ){0,3}(?:possible|solvable|achievable|reachable|feasible)\b"
        rf"|\b{_CANNOT} (?:\w+ly )?{_REACH}|{_THING} (?:does not|doesn t|do not) exist"
        r"|(?:^|answer |answer is )none$"
    ),
    doubt=(
        r"\b(?:maybe|perhaps|probably|possibly|might|may|likely|unsure|sure|guess|if|unless|whether"
        r"|but|although|except|else|otherwise|either|yet|false|wrong|untrue|assume|suppose|say"
        r"|know)\b"
        r"|\b(?:not|t|never|no) (?:\w+ ){0,4}(?:impossible|unsolvable|think|believe|true)\b"
        r"|\bwithout (?!repeat|reus|using (?:a|any|the same) (?:number|card))"
        r"|\bor (?:not|no|there|it|the|is)\b|^or\b"
        rf"|\b(?:other|more|further|unique|simple|easy|obvious) {_THING}"
        r"|\bthere (?:is|are|exists?) (?:an?|one|some) |\bthat (?:fails|is not)\b"
        rf"|\bi {_CANNOT} (?:do|solve)\b|\blet (?:me|us|s) |\b(?:will|ll) try\b"
        r"|\btry (?:again|another|a different|something)|\b(?:this|that) (?:path|branch|approach)\b"
        r"|\bi have no\b|\bso far\b|\bnothing is\b|\bat this time\b|\bright now\b"
        rf"|\b(?:request|query|server|service|model|api|file) {_CANNOT}"
        r"|\bbe (?:determined|processed|fulfilled|answered)\b"
        r"|\banswer (?:was )?(?:given|provided|generated|returned)\b"
        r"|\bfor me\b|\bto (?:answer|say|tell|help)\b|^divi\w+ by zero"
        r"|\b(?:only|just) (?:addition|subtraction|multiplication|division)(?: and \w+)?$"
    ),
    failure=(
        r"\b(?:not|[a-z]+n t|incorrect|invalid|fails?|failed|however|wait|too|give up|mistake"
        r"|more than once)\b"
    ),
    sign_off=(
        r"\b(?:let me know|feel free|hope th(?:is|at) helps|us(?:es|ed|ing) (?:\w+ ){0,8}once"
        r"|(?:would you like|do you want|if you (?:d like|would like|want|have|need))"
        r"(?: me)?(?: to try| to see)?(?: anything else| any)?"
        r"(?: another| other| more| further| a different)?)\b"
    ),
    blank=(
        "i?(?:dont|donot)know(?:how)?|i?(?:have)?noidea|idk|dunno|(?:im)?notsure|pass"
        "|skip(?:ped)?|blank|empty|unanswered|notanswered|noresponse|na"
    ),
    apology="sorry",

    # Headings of the columns about a pupil
    version_heading=r"\b(?:version|variant)\b",
    class_heading=r"\b(?:class|group)\b",
    id_heading=r"\b(?:id|e-?mail|username|student n(?:o|umber))\b",
    name_heading=(
        r"(?:\b|(?<=sur)|(?<=fore)|(?<=first)|(?<=last))name\b|^(?:pupil|student|child)s?$"
    ),
    other_heading=(
        r"\b(?:time|timestamp|date|datetime|total|comments?)\b"
        "|^(?:submitted|started|completed|created|received|sent)(?:[ _](?:at|on))?$"
    ),
    mark_heading=r"^(?:points|feedback|score|grade) ?[-:]|(?:score|feedback|marks?|points)[\])]?$",

    # Whole headings of a class list
    pupil_word=r"\b(?:of (?:the )?)?(?:student|pupil|child(?:ren)?|learner|kid)(?: ?s\b)?",
    other_person=(
        r"\b(?:parent|guardian|mother|father|carer|contact|emergency|teacher|tutor(?! ?group)"
        "|instructor)"
    ),
    list_name=(
        "(?:your)?(?:full|legal|official|display|sortable|participant|member)?names?"
        "|(?:last|sur|family)(?:name)?(?:and)?(?:first|fore|given)(?:name)?"
        "|(?:first|firstname|name)(?:and)?(?:last|sur)(?:name)?"
    ),
    list_surname="(?:legal)?(?:surnames?|last(?:name)?|familyname|lname)",
    list_first_name="(?:legal)?(?:first(?:names?)?|(?:fore|given|christian)names?|fname)",
    list_other_name="(?:preferred|chosen|middle|nick|english|chinese)(?:first|last|sur)?names?",
    list_school_id=(
        "sis(?:user)?id|id(?:number|no)|upn|(?:admission|adm|roll|registration|reg|candidate"
        "|enroll?ment|matric(?:ulation)?)(?:number|no|id)"
    ),
    list_id="(?:user|local|state|unique|orgdefined|integration|participant)?id|code",
    list_login="(?:sis)?log[io]n(?:id|name)?|username|account|userprincipalname",
    list_email="(?:school)?e?mail(?:address|id)?",
    list_seat="(?:seat|class|register)(?:number|no)",
    list_group=(
        "(?:class|section|group)(?:name|e?s)?|form|homeroom"
        "|(?:tutor|reg|registration|form|class)group"
    ),
    list_row_number="(?:s|sl|sr|serial|row)?(?:no|nr|num|number|n)|#|row|index",
    list_role="role",
    list_detail="gender|sex|age|dob|dateofbirth|birthday|phone|notes?|score|grade|year",

    # Cells and lines of a class list
    gender="[mf]|(?:fe)?male|boy|girl",
    pupil_detail=r"(?:(?:class|year|grade|form|group|section) ?)?\d{1,2} ?[a-z]{0,2}",
    staff_role="teacher|instructor|owner|organi[sz]er|(?:non-editing|co-?) ?teacher|ta",
    list_remark=(
        r"(?:total\W{1,3})?\d+ (?:pupils?|students?|children|learners?|boys|girls)\b.*"
        r"|(?:(?:class|grand|overall|group) )?(?:totals?|average|count)"
        r"(?: (?:pupils|students|children|score))?(?:\W{1,3}\d.*|:)?"
        r"|(?:(?:total )?number of )?(?:pupils|students|children|boys|girls)(?:\W{1,3}\d.*|:)?"
        r"|.*\b(?:class ?list|roster|register|(?:pupil|student|name) list|list of)\b.*"
        r"|(?:class|year|grade|form|room|period|section|group) (?:\d[^:,]*|[a-z])"
        r"|.*['’]s class|(?:printed|exported|generated|updated)\b.*|page \d+(?: of \d+)?"
        r"|(?:date|school|term|notes?) ?:.*|date|(?:max )?points|test student|student, test"
    ),
    points_row="points possible",
    name_suffix=r"(?:jr|sr|ii|iii|iv)\.?",

    # Headings of questions
    question_word=r"\b(?:question|problem|puzzle|answer|no\.?)",
    nth_question=r"\bq[_.]?(\d{1,4})(?!\d)|^q (\d{1,4})(?=$| ?[.:)])",
    points="points?|pts?|marks?",
    named_version=r"(?i:\b(?:version|variant|sheet)) ?([A-Z]{1,2})\b",
    version_word="version|variant",
    before_target=r"\b(?:makes?|making|get|reach|target(?: is)?|equals?)",
    after_target="[ -]game|[ -]point",
    counted_cards="numbers|cards|digits|tiles",

    # Whole headings
    hand_columns=("numbers", "nums", "hand", "cards", "puzzles", "puzzle"),
    answer_columns=("answers?",),
    reply_columns=(
        (
            "(?:full|final|raw)?(?:model|llm|assistant|generated|raw)?"
            "(?:response|completion|output|generation|prediction)s?(?:text)?"
        ),
        "repl(?:y|ies)", "preds?", "samples", "(?:filtered)?resps",
        "(?:model|llm|generated|predicted)(?:answer|solution|reply|text)s?",
    ),
    question_columns=(r"question(?:no\.?|number)?", "q"),
    target_columns=("target", "goal"),
    result_columns=(
        "(?:expected|desired|final|correct|gold|true|goal|target)?(?:results?|value|answer)",
        "targets", "tgt", "expected", "objective", "aim", "groundtruth", "gt", "gold", "label",
    ),
    rules_columns=("rules",),
    ops_columns=("ops",),
    allow_columns=("allow",),
    in_order_columns=("inorder",),
    faces_columns=("faces",),
    version_columns=("version",),
    card_word="cards?|nums?|numbers?|[nc]",
    card_index="[a-f]",

    # Rows
    total_label="(?:class|grand|overall|group)?(?:totals?|sum|average|mean)(?:score|correct)?",
    anonymous=("anonymous",),

    # A teacher's own marks
    tick="right|correct",
    cross="wrong|incorrect",
    absent="abs(?:ent)?|away|ill|sick|excused",
    not_handed_in="missing|nothandedin",
    out_of="(?:out)?of",
    months={
        "jan": 1, "feb": 2, "mar": 3, "apr": 4, "may": 5, "jun": 6,
        "jul": 7, "aug": 8, "sep": 9, "oct": 10, "nov": 11, "dec": 12,
    },
    total_heading="(?:total)?(?:scores?|marks?|points)|total|(?:total|number)?(?:correct|right)",
    most_heading="outof|max(?:imum)?(?:score|marks?|points)?|(?:points)?possible",

    # The headings that services write
    moodle_surname="surname|last name",
    moodle_first_name="first name",
    moodle_response="response",
    forms_start_time="start time",
    forms_completion_time="completion time",
    forms_account="name",
    forms_name="name",

    # The final answer of a reply
    final_labels=(
        r"answer(?<!check the answer)(?<!checking the answer)(?<!verify the answer)"
        r"""(?<!verifying the answer)[*_"' ]{0,4}[:：](?: ?\})?""",
        r"answer(?:(?<=[#*][* ]answer)|(?<=[#*][* ]final answer))\**\r?\n",  # a heading
    ),
    final_line_label=r"answer\W{0,4}[:：]",
    final_word="final ",
    answer_word="answer",
    bare_denial=r"no solution\.?",
    placeholder="(?:your )?(?:answer|expression)(?: here)?",
    example=r"example|e\.g\.|such as|like(?: this)?",
    lead_in=r"\b(?:is|be|get|have|use|so|thus|hence|therefore)\b,?",
    alternative=r"or\b|otherwise|unless",
    reason="because|since|as|which|where|check|verif",

    # The work in a reply
    numbers_left="left|remaining",
    wish=(
        r"\b(?:need|want|goal|aim|since|because|if|suppose|could|would|might|something"
        r"|such as|like|notice|note|know|think|factor|multiples? of|looking for|backwards?|ideal)"
    ),
    lack=(
        r"\b(?:need|want|make|making|get|getting|form|create|obtain|find|requires?|have|no"
        r"|can't use)\b[^.!\d]{0,25}(\d+)"
    ),
    would=r"would\b",
    next_clause="and |then |so ",
    step_letter="[a-z]",
    gives=(
        ",? (?:which |that |this )?(?:would |will )?"
        "(?:is equal to|is|equals?|gives?|makes?|yields?|results? in|comes? to|evaluates to)"
        "(?: us| me| you)?"
    ),
    to_get=",? (?:to|and(?: we| you| i)?|we|i) (?:get|make|obtain|give)|, (?:giving|getting)",
    comparison=(
        r" (?:less|more|short|away|too|off|from|over|under|above|below|times|of|or|and \d)\b"
    ),
    worded_steps={rf"\b{words}(?: together)?": step for words, step in _STEPS.items()},
    worded_step_stem=_VERB,
    opening_verb=rf"\b(?:{_VERB})[a-z]*{_IT}(?: by| of| between| away)? ",
)  # fmt: skip
