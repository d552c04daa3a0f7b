"""Slips that the Chinese catalogues must not hold. docs/glossary.md has the words to use."""

import re

import pytest
from babel.messages.pofile import read_po
from conftest import ROOT

LOCALES = ROOT / "src/make24/locale"
SCRIPTS = ["zh_Hans", "zh_Hant"]

# Each is a pattern, with what to write instead.
WRONG_CONVERSIONS = {
    "[獲批不]準(?![確備])|準[許予]": "准",
    "[標校水]准|准[確備]|為准": "準",
    "(?<!頭)髮": "發",
    "(?<![皇王])后": "後",
    "(?<![公英])里": "裡",
    "裏": "裡",
    "[重反]復|復[製習雜數]": "複",
    "[恢修]複|複原": "復",
    "[回答][復複]": "回覆",
    "[複繪]制|制作": "製",
    "[限控]製": "制",
    "[關聯]系|沒關繫": "係 or 繫",
    "隻[有能是要用]": "只",
    "合並|並入": "合併 or 併入",
    "併[且非排]": "並",
    "計劃|筆劃": "畫",
    "游戲": "遊戲",
    "注[明冊解]|備注": "註",
    "註意": "注意",
    "佈": "布",
    "[一上下這每本]周|周[末內]": "週",
    "錶": "表",
    "[頁畫裡]麵": "面",
    "儘量": "盡量",
}
MAINLAND_WORDS = {
    "響應": "回應",
    "聯網": "連線 or 離線",
    "網絡": "網路",
    "服務器": "伺服器",
    "鏈接": "連結",
    "設備": "裝置",
    "設置": "設定",
    "屏幕|全屏": "螢幕",
    "打印": "列印",
    "加載": "載入",
    "默認": "預設",
    "用戶": "使用者",
    "信息": "訊息",
    "數據": "資料",
    "軟件": "軟體",
    "程序": "程式",
    "運行": "執行",
    "內存": "記憶體",
    "字符": "字元",
    "文本": "文字",
    "文件夾": "資料夾",
    "搜索": "搜尋",
    "粘貼": "貼上",
    "二維碼": "QR 碼",
    "攝像頭": "鏡頭",
    "回車": "Enter",
    "標籤頁": "分頁",
    "單元格": "儲存格",
    "導[入出]": "匯入 or 匯出",
    "[創新]建": "建立 or 新增",
    "添加": "新增",
    "撤銷": "復原",
    "地址": "網址",
    "自帶": "內建",
    "發[來送]": "傳來 or 傳送",
    "刷新頁面": "重新整理頁面",
    "拓展": "進階",
}
SECOND_WORDS = {
    "移出": "移除",
    "您": "你",
    "技巧": "方法",
    "比[赛賽]": "竞赛 or 競賽",
    "更新版本": "较新 or 較新",
    "交卷(链接|連結)": "答卷链接 or 答案卷連結",
    "(班級|份|的)記錄": "紀錄",
    "毀損": "損壞",
    "重新(加载|載入)": "刷新页面 or 重新整理頁面",
    "[一-鿿]QR": "a space before QR",
}

# A button, and the start of a message that must hold its label.
MENTIONS = [
    ("Remove", "Remove {name} and all their progress"),
    ("Remove", "Remove {name} and their answers"),
    ("Remove", "Remove the class"),
    ("Remove", "This player was removed"),
    ("Delete for good", "Delete the names and answers"),
    ("Discard", "Discard this from the device"),
    ("End the duel", "End the duel and lose"),
    ("End the race", "End the race for everyone?"),
    ("Replace the key", "Make a new link?"),
    ("Pass", "The other player wants to pass"),
    ("Boxes for each step", "Boxes for steps do not go"),
    ("Cards to cut out", "Boxes for steps do not go"),
    ("Clear", "This link was cut short. Ask for it again, or press Clear"),
    ("All right", "Press “All right”"),
    ("Use on another device", "This browser's storage is full or blocked, so the players"),
    ("Extension", "Support, core and extension"),
    ("Extension", "▼ support"),
]


def catalogue(script):
    with (LOCALES / script / "LC_MESSAGES/make24.po").open("rb") as file:
        return {message.id: message.string for message in read_po(file) if message.id}


@pytest.mark.parametrize(
    ("script", "slips"),
    [("zh_Hans", SECOND_WORDS), ("zh_Hant", WRONG_CONVERSIONS | MAINLAND_WORDS | SECOND_WORDS)],
    ids=SCRIPTS,
)
def test_no_message_holds_a_known_slip(script, slips):
    found = [
        f"{text}: write {better} for {match[0]}"
        for text in catalogue(script).values()
        for slip, better in slips.items()
        if (match := re.search(slip, text))
    ]
    assert found == []


@pytest.mark.parametrize("script", SCRIPTS)
def test_a_message_uses_the_word_on_its_button(script):
    texts = catalogue(script)
    for label, start in MENTIONS:
        mentions = [text for english, text in texts.items() if english.startswith(start)]
        assert mentions, start
        assert all(texts[label] in text for text in mentions), (texts[label], mentions)
