"""The Chinese words that make24 reads, in both scripts. `table.py` says what each field means."""

from make24.engine.vocabulary.table import Vocabulary

_DIGITS = "一二三四五六七八九"
_ONES = {digit: value for value, digit in enumerate(_DIGITS, 1)}
_TENS = {"十": 10} | {f"{digit}十": 10 * value for digit, value in _ONES.items()}
# Both 二十一 and 二一 are 21.
_BEFORE_ONES = _TENS | {digit: 10 * value for digit, value in _ONES.items()}
_COMPOUNDS = {a + b: tens + ones for a, tens in _BEFORE_ONES.items() for b, ones in _ONES.items()}

CHINESE = Vocabulary(
    # Letters and small words
    unspaced_letter="[一-鿿]",
    and_word="[和与與]",
    or_word="或|[还還]是",
    yes=("是",),
    no=("否",),
    range_word="到|至",
    after_year="年",
    after_month="月",
    after_day="日",
    after_hour="时|時",
    commands={
        "撤销": "undo", "撤銷": "undo", "撤回": "undo", "复原": "undo", "復原": "undo",
        "提示": "hint", "跳过": "skip", "跳過": "skip", "报数": "declare", "報數": "declare",
        "帮助": "help", "幫助": "help", "說明": "help",
        "退出": "quit", "離開": "quit", "結束": "quit", "结束": "quit",
    },

    # Hands and answers
    card_names={"零": 0, **_ONES, "十": 10, "十一": 11, "十二": 12, "十三": 13},
    target_label="目[标標][数數]?",
    operators={
        "加上": "+", "加": "+", "减去": "-", "減去": "-", "减": "-", "減": "-",
        "乘以": "*", "乘": "*", "除以": "÷",
    },
    other_signs={
        "等于": "=", "等於": "=", "根号": "√", "根號": "√",
        "然后": ";", "然後": ";", "所以": ";", "再": ";",
    },
    sign_look_alikes={"一": "-", "十": "+"},
    result_unit="[点點]",
    step_number=rf"第[{_DIGITS}十\d]{{1,3}}[步题題][:：,]?",
    answer_label="答案?[是为為]?|解|算式",
    answer_label_stem="答|解|算",

    # "No solution", and no answer
    denial=(
        r"[无無]解|[没沒]有?\w{0,12}?(?:解|答案|[办辦方]法|[组組]合)|不可能|[无無]答案|不存在|不可解"
        r"|[算凑湊得做解]不[出到成了]|(?:[无無]法|不能)\w{0,20}?[算得完凑湊组組达達求]"
    ),
    doubt="(?<!不)可能(?!的)|也[许許]|或者|大概|如果|但|[吗嗎]|不是|[并並]非|不知道|其[他它]|不用"
    "|再[试試]|[换換]一?[个個种種条條]",
    failure="不[对對行等]|[错錯]|失[败敗]|放[弃棄]",
    sign_off=r"希望.{0,20}[帮幫]助|(?:如果|如|若)[你您]?[还還]?(?:有|需要)(?:其[他它])?|用了?一次",
    blank="空白?|跳[过過]|未[填答作][写寫答]?|我?不(?:[会會][做算写寫]?|知道|懂)",

    # Headings of the columns about a pupil
    version_heading="版本|卷[别別号號型]|[试試]卷|^卷$",
    class_heading="班[级級别別]?$|[组組][别別]|年[级級]",
    id_heading="[学學座][号號]|[邮郵][箱件]",
    name_heading="姓名|名字|^(?:[学學]生|姓|名)$",
    other_heading="[时時][间間]|日期|序[号號]|[来來][源自]|[总總]分",
    mark_heading=r"(?:得分|[评評][语語分])[\])]?$",

    # Whole headings of a class list
    pupil_word="[学學][生员員]|幼[儿兒]|考生|同[学學]",
    other_person="家[长長]|父|母|[监監][护護]|[联聯][系絡繫]人|[老教导導][师師]|班主任",
    list_name="(?:中文|真[实實])?(?:姓名|名字)|全名|中文名|名[称稱单單]",
    list_surname="姓氏?",
    list_first_name="名",
    list_other_name="英文(?:姓名|名字?)|[昵暱][称稱]|小名",
    list_school_id="[学學]籍?[号號][码碼]?|(?:准考)?[证證][号號]|考[号號]",
    list_login="[账帐帳][号號户戶]|用[户戶]名|使用者名[称稱]|登[录入]名",
    list_email="(?:[电電]子)?(?:[邮郵][箱件]|信箱)(?:地址)?|[电電][邮郵](?:地址)?",
    list_seat="座位?[号號]|班[内內]?[学學]?[号號]",
    list_group="(?:所在|行政)?班[级級别別]?(?:名[称稱])?|[组組][别別]|小[组組]",
    list_row_number="[序编編][号號]?|[号號][码碼]?|[项項]次",
    list_role="角色",
    list_detail="性[别別]|年[龄齡级級]|民族|生日|出生日期|[电電][话話]|[备備][注註]|成[绩績]",

    # Cells and lines of a class list
    gender="[男女][生性]?",
    pupil_detail=(
        rf"[高初小]?[\d{_DIGITS}十][\d{_DIGITS}十年级級()甲乙丙丁忠孝仁愛]{{0,8}}班"
        rf"|[\d{_DIGITS}]年[级級]|第?[\d{_DIGITS}十]{{1,2}}[组組]|[汉漢回满滿壮壯苗藏]族|\d+[岁歲]"
    ),
    staff_role="[老教][师師]|所有者|[拥擁]有者|[组組][织織]者|召集人",
    list_remark=(
        r"(?:全班|班[级級])?(?:[合总總小共] ?[计計]|[总總]?人[数數]|平均[分值]?)(?:[\W\d共].*)?"
        r"|(?:全班|本班)?(?:共有?|[男女]生?)?[ :]*\d+ ?[人名位].*"
        r"|.*(?:名[单單册冊表]|[学學]年度?|[学學]期)"
        r"(?: ?\(.*\))?|(?:[制製填]表|打印|列印|[备備][注註]|日期|[学學]校)[^:]{0,3}:.*"
        r"|第 ?\d+ ?[页頁].*|[测測][试試][学學]生"
    ),
    points_row="[满滿]分|可能的?[分得][数數分]",
    after_list_number="[号號]",
    long_surname="[欧歐][阳陽]|司[马馬徒]|上官|[诸諸]葛|[东東]方|皇甫|慕容|令狐|夏侯|[张張][简簡]|范姜",

    # Headings of questions
    question_word="[题題]目?|答案",
    nth_question=rf"第 ?(\d+|[{_DIGITS}]?[十{_DIGITS}]|[{_DIGITS}]?十[{_DIGITS}]) ?[题題问問]",
    counts=_ONES | _TENS | _COMPOUNDS,
    points="分",
    named_version="(?<![A-Za-z])([A-Z]) ?卷",
    version_word="版本?|[试試]?卷",
    before_target="算出?|[凑湊][成出]?|得[到出]?|等[于於]|目[标標][数數]?[是为為]?",
    after_target=" ?[点點]",
    counted_cards="[个個张張次]",

    # Whole headings
    hand_columns=(
        "数字", "數字", "手牌", "牌", "牌面", "纸牌", "紙牌", "卡牌", "扑克牌", "撲克牌",
        "题目", "題目", "题", "題", "牌组", "牌組", "点数", "點數", "数", "數",
    ),
    answer_columns=("答案", "回答", "作答", "解答", "算式", "学生答案", "學生答案"),
    reply_columns=("回复", "回覆"),
    question_columns=("题号", "題號"),
    target_columns=("目标", "目標", "目标数", "目標數", "目标值", "目標值"),
    result_columns=("结果", "結果", "得数", "得數"),
    rules_columns=("规则", "規則"),
    ops_columns=("运算符号", "運算符號"),
    allow_columns=("附加规则", "附加規則"),
    in_order_columns=("按顺序用牌", "按順序用牌"),
    faces_columns=("人头牌", "人頭牌"),
    version_columns=("版本",),
    card_word="[纸紙卡手]?牌|[数數]字?",
    card_index="[一二三四五六]",
    nth_card=r"第[\d一二三四五六][张張个個][牌数數]?",

    # Rows
    total_label="(?:全班|班级|班級)?(?:[合总總小][计計]|[总總]分|平均[分值]?)",

    # A teacher's own marks
    tick="[对對]|正[确確]",
    cross="[错錯][误誤]?",
    absent="缺[席勤考课課]?|[请請病事]假|[未没沒]到",
    not_handed_in="[缺未没沒]交",
    total_heading="[总總]?得分|[总總]分|分[数數]|成[绩績]|答[对對][题題]?[数數]",
    most_heading="[满滿]分|[总總][题題][数數]",

    # The headings that services write
    moodle_surname="姓氏?",
    moodle_first_name="名字?",
    moodle_response="作答|回答|答案",
    forms_start_time="开始时间|開始時間",
    forms_completion_time="完成时间|完成時間",
    forms_account="名称|名稱",
    forms_name="姓名|名称|名稱",

    # The final answer of a reply
    final_labels=(r'答案?[*_" ]{0,4}[:：](?: ?\})?',),
    final_line_label="答案[:：]",
    answer_word="答案?",
    bare_denial="[无無]解。?",
    example="例如",
    lead_in="[是为為]",
    alternative="或",
    reason="因[为為]|[验驗]",

    # The work in a reply
    wish="需要|如果|要是|目[标標]|因[为為]|想[办辦]法",
    lack=r"(?:需要|[凑湊算得]出|[没沒]有)\D{0,6}(\d+)",
    step_letter="[等得乘除加减減]",
    gives=" ?(?:等于|等於|得到|得)",
)  # fmt: skip
