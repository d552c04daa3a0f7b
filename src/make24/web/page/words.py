"""The page's words. They live here so that one catalogue serves the terminal and the browser."""

from make24.engine.model.operators import OPERATORS
from make24.engine.model.presets import PRESETS
from make24.engine.model.rules import CLASSIC
from make24.engine.notation.instructions import instructions, no_solution
from make24.language import _
from make24.play.player.settings import DECKS
from make24.teaching.paper.fields import (
    FIELDS,
    face_names,
    large_tile_names,
    level_names,
    operator_names,
)
from make24.web.page.controls import ENCODINGS, labels_of
from make24.web.page.learn_words import learn_words
from make24.web.page.race_words import race_words
from make24.web.page.routes import MOST_MEGABYTES
from make24.web.page.teach.uploads import too_large
from make24.web.page.teach.words import class_words


def catalogue() -> dict[str, str]:
    """In the current language."""
    words = {f"field {field.name}": _(field.label) for field in FIELDS if field.label}
    words |= {
        f"task {name}": instructions(each.rules, "{target}") for name, each in PRESETS.items()
    }
    for kind, names in lists().items():
        words |= {f"{kind} {value}": name for value, name in names.items()}
    for part in (_everywhere, _moving, _play, _games, _solve, _worksheet, _mark, _lesson):
        words |= part()
    return words | learn_words() | class_words() | race_words()


def lists() -> dict[str, dict[str, str]]:
    """The values of each list that a form offers, with their names."""
    presets = {name: _(preset.label) for name, preset in PRESETS.items()}
    decks = [
        _("Ace to king, 1–13"),
        "1–9",
        "1–10",
        "J Q K = 10",
        "J Q K = 1",
        _("Fractions"),
        _("Decimals"),
    ]
    levels = level_names()
    return {
        **{f"sheet {field.name}": field.choices() for field in FIELDS if field.choices},
        "rules": presets,
        "level": {
            "": _("Any level"),
            **levels,
            "impossible": _("Any level, and some with no solution"),
        },
        "deck": dict(zip(DECKS, decks, strict=True)),
        "large": large_tile_names(),
        "ops": operator_names(),
        "faces": face_names(),
        "age": {
            "": _("Any age"),
            "5": _("Age 5–6: adding three cards"),
            "6": _("Age 6–7: adding and taking away"),
            "7": _("Age 7–8: times tables, three cards"),
            "8": _("Age 8–9: times tables, four cards"),
            "9": _("Age 9–10: the 24 game, cards to 10"),
            "11": _("Age 11 and up: the whole game"),
        },
        "sums": {"": _("In stages 5 to 13"), "on": _("In every stage"), "off": _("Never")},
        "seating": {"side": _("Side by side"), "facing": _("Face to face")},
        "ahead": {"0": _("The green player"), "1": _("The blue player")},
        "pace": {"together": _("All together"), "own": _("At their own pace")},
        "phase": {
            "lobby": _("Not started"),
            "playing": _("Under way"),
            "reveal": _("Under way"),
            "over": _("Ended"),
        },
        "dealLevel": {"": _("Any level")} | levels,
        "encoding": {"": _("Detect")} | ENCODINGS,
    }


def _everywhere() -> dict[str, str]:
    return {
        "name": _("The 24 game"),
        "games": _("Games"),
        "teach": _("Teach"),
        "settings": _("Settings and rules"),
        "sounds": _("Sounds"),
        "typingBox": _("A box for typing on a phone"),
        "profile": _("Who is playing"),
        "firstProfile": _("First player"),
        "newProfile": _("Another player's name"),
        "nameTaken": _("Another player has that name."),
        "reallyRemovePlayer": _("Remove {name} and all their progress from this device?"),
        "addProfile": _("Add the player"),
        "unsaved": _(
            "This browser is not saving. Your progress will be lost when the page closes."
        ),
        "cancel": _("Cancel"),
        "play": _("Play"),
        "solve": _("Solve"),
        "worksheet": _("Worksheet"),
        "mark": _("Mark"),
        "tooLarge": too_large(),
        "unreadableFile": _("That file could not be opened. Choose it again."),
        "language": _("Language"),
        "theme": _("Light or dark"),
        "offline": _("The server is not answering. Nothing is lost, and the page keeps trying."),
        "failed": _("Something went wrong. Reload the page, and try again."),
        "cutShort": _("This link was cut short. Ask for it again."),
        "damaged": _(
            "Some of what this browser had saved could not be read. "
            "A copy of it is kept in the settings."
        ),
        "saveDamaged": _("Download what could not be read"),
        "loadingOnce": _("Loading… {done} of {total} MB. This happens only once."),
        "offlineReady": _("The game now works offline."),
        "loadFailed": _("A part of the page could not load. Check the connection, or reload."),
        "tooOld": _("This browser is too old for this page, or has WebAssembly turned off."),
        "loading": _("Loading… {done} of {total} MB"),
        "starting": _("Starting…"),
        "updateReady": _("A new version is ready."),
        "update": _("Use it"),
        "retry": _("Try again"),
        "dismiss": _("Close"),
        "rules": _("Rules"),
        "houseRules": _("House rules"),
        **{row.word: _(row.label) for row in OPERATORS.values() if row.word},
        "in_order": _("Cards in order"),
        "deck": _("Deck"),
        "large": _("Large tiles"),
        "faces": _("J, Q and K count"),
        "level": _("Level"),
        "levelOf": _("Level {level} of 5"),
        "target": _("Target"),
        "hint": _("Hint"),
    }


def _moving() -> dict[str, str]:
    return {
        "useElsewhere": _("Use on another device"),
        "aboutPlayerLink": _(
            "Scan this code on the other device, or send the link there. "
            "It holds the progress of {name} as it is now, so it is also a copy to keep. "
            "The devices do not stay in step: to bring later hands across, use a new link."
        ),
        "playerLink": _("The player's link"),
        "copyLink": _("Copy the link"),
        "savePlayerFile": _("Save as a file"),
        "aboutPlayerFile": _("The file also holds unfinished hands and work for a teacher."),
        "bringPlayer": _("Bring a player here"),
        "pastePlayerLink": _("Paste a player's link"),
        "openPlayerLink": _("Open the link"),
        "openPlayerFile": _("Or choose a player's file"),
        "onThisDevice": _("On this device · {summary}"),
        "underAnotherName": _("Does she already play here under another name?"),
        "reallyMerge": _(
            "This mixes the record of {name} with that one, and cannot be undone. "
            "Are they one child?"
        ),
        "playerNotAdded": _(
            "This browser's storage is full or blocked, so the player was not added. "
            "Keep the link or the file."
        ),
        "cannotChangePlayer": _(
            "This browser's storage is full or blocked, so the players cannot be changed now. "
            'Keep your progress with "Use on another device", then reload the page and try again.'
        ),
        "keepCopy": _("Keep a copy"),
        "forParent": _(
            "For a parent: this browser may delete what it has saved. "
            "Keep the link that brings this progress back."
        ),
        "showPlayerLink": _("Show the link"),
        "playerRemoved": _("This player was removed from this device."),
        "playAsAnother": _("Go on as another player"),
    }


def _play() -> dict[str, str]:
    return {
        "make": _("Make"),
        "time": _("Time"),
        "streak": _("Streak"),
        "score": _("Score"),
        "cards": _("Cards"),
        "operators": _("Signs"),
        **{symbol: _(row.spoken) for symbol, row in OPERATORS.items()},
        "pickCardFirst": _("Tap a card first."),
        "cardGone": _("That card has been used."),
        "ownRules": _("This hand has rules of its own, which are still loading."),
        "clockStopped": _("The clock is stopped until the game can go on."),
        "pickCard": _("Tap a card, a sign, then another card."),
        "pickOperator": _("Now choose a sign."),
        "pickSecond": _("Now tap another card."),
        "answer": _("Or type it, and press Enter"),
        "undo": _("Undo"),
        "skip": _("Skip"),
        "none": _("No solution"),
        "next": _("Next hand"),
        "again": _("Find another idea"),
        "showIdeas": _("Show all ideas"),
        "hidden": _("not found yet"),
        "found": _("found"),
        "points": _("+{points} points"),
        "giveUp": _("Stop looking"),
        "foundSoFar": _("Your ideas so far:"),
        "leave": _("Leave it"),
        "recordOf": _("The record of {name}"),
        "stagesPassed": _("Stages finished: {passed} of {total}"),
        "mastered": _("Mastered"),
        "resume": _("Back to my round"),
        "deal": _("Deal"),
        "skipAndDeal": _("Skip and deal"),
        "clock": _("30-second clock"),
        "daily": _("Daily hand"),
        "run": _("Days in a row: {run}"),
        "share": _("Share"),
        "shareHand": _("Share this hand"),
        "practising": _("Practising {name}, at any level"),
        "stop": _("Stop"),
        "keepTrying": _("Keep trying"),
        "skipAnyway": _("Skip it anyway"),
        "stopPractising": _("Stop practising {name}"),
        "shareResult": _("Share my result"),
        "copyThis": _("Copy this:"),
        "copied": _("It is copied."),
        "record": _("My record"),
        "totals": _("Solved {solved} of {rounds}. Best streak: {best_streak}."),
        "unaided": _("Won at the first try with no hint, by technique"),
        "practise": _("Practise {name}"),
    }


def _games() -> dict[str, str]:
    return {
        "tenHands": _("Ten hands"),
        "aboutClassic": _("Make 24 from four cards, hand after hand."),
        "aboutTen": _("Make 10 from four digits, as in Japan."),
        "aboutCountdown": _("Six tiles and a big target, as on television."),
        "aboutKrypto": _("Use five cards to make a sixth."),
        "aboutFours": _("Make any number from just four 4s."),
        "aboutYear": _("Make each number from this year's digits."),
        "aboutHosting": _("Put the hands on the projector for your class."),
        "resumeAt": _("Go on at hand {place} of {total}"),
        "finishedSets": _("Finished runs and sets"),
        "aSet": _("A set of hands"),
        "aboutTenHands": _("Race the clock, beat your best, and send the same hands to a friend."),
        "aboutDaily": _("One hard hand a day, the same for everyone."),
        "levelNumber": _("Level {level}"),
        "best": _("Best {time}"),
        "speed": _("Seconds for a hand, by day"),
        "yourName": _("Your name"),
        "start": _("Start"),
        "handNumber": _("Hand"),
        "solved": _("Solved"),
        "seconds": _("Seconds"),
        "par": _("Par"),
        "runAgain": _("Ten more"),
        "retryMissed": _("Retry those missed"),
        "challenge": _("Challenge a friend"),
        "handIn": _("Hand in"),
        "sendHandIn": _("Copy the link"),
        "keepWorking": _("Keep working"),
        "anotherPupil": _("Next pupil"),
        "reallyRestart": _("This removes the answers of {name} from this device. Start again?"),
    }


def _solve() -> dict[str, str]:
    return {
        "yourCards": _("Your cards"),
        "pick": _("Pick cards"),
        "clear": _("Clear"),
        "working": _("Working…"),
        "reach": _("Every target"),
        "closest": _("The closest you can get"),
        "showAnswer": _("Show the answers"),
        "tapYourCards": _("Tap your cards on the keypad."),
        "typeHand": _("Or type: 1 2 3 4 = 10"),
        "backspace": _("Backspace"),
        "emptySlot": _("An empty place"),
        "solvable": _("It can be done."),
        "unsolvable": no_solution(CLASSIC),
        "answerLoading": _("The solver is still loading. The answer will appear here."),
        "moreLoading": _("Any other ideas are still loading."),
        "playThis": _("Play this hand"),
        "idea": _("Idea {number}"),
        "ideaOf": _("Idea {number} of {count}"),
        "ideaOfAtLeast": _("Idea {number} of at least {count}"),
        "more": _("There may be more solutions."),
        "tree": _("Tree of {expression}"),
    }


def _worksheet() -> dict[str, str]:
    return {
        "count": _("Hands"),
        "values": _("Card range"),
        "targets": _("Target, or a range such as 10-30"),
        "moreChoices": _("More choices"),
        "ownHands": _("Your own hands"),
        "earlier": _("Leave out the hands of earlier sheets"),
        "fromFile": _("From a PDF or a table"),
        "shuffle": _("Other hands"),
        "download": _("Download PDF"),
        "preview": _("Preview of the first page"),
        "keyPreview": _("Preview of the answers"),
        "zoom": _("Tap a page to enlarge it."),
    }


def _mark() -> dict[str, str]:
    limits = _("Up to {limit} MB a file. You can drop it anywhere on this page.")
    return {
        **{f"box {option}": label for option, label in labels_of("teach.marking").items()},
        "findOut": _("Detect"),
        "headings": _(
            "The answers are an .xlsx or .csv table with the headings Name, Q1, Q2 and so on, and "
            "Version if the sheet has several. Exports of forms and quizzes work as they are."
        ),
        "howToRead": _("How to read the file"),
        "doubtful": _("These marks may be wrong"),
        "showAnyway": _("Show the marks anyway"),
        "paste": _("Or paste the cells with their headings, or the pupils' links"),
        "markRules": _("Rules, if there is no PDF"),
        "markLimits": limits.format(limit=MOST_MEGABYTES),
        "needAnswers": _("Choose a file of answers, or paste them."),
        "downloadMarks": _("Download the marks"),
        "pupil": _("Name"),
        "total": _("Total"),
        "tapCell": _("Tap a cell for its explanation."),
        "question": _("Question {number}"),
        "hardest": _("Hardest questions (right / tries)"),
        "mistakes": _("Commonest mistakes"),
    }


def _lesson() -> dict[str, str]:
    return {
        "age": _("Starting point"),
        "setForClass": _("Set it for the class"),
        "linkTo": _("Version {letter}"),
        "onScreen": _("To set it on screen, share the link of each version:"),
        "qrCode": _("QR code of the link"),
        "noQr": _("This link is too long for a QR code."),
        "onlyHere": _(
            "This address works only on this computer. For others, open make24 at an address "
            "that their devices can reach."
        ),
        "showTeacher": _("Hold this up for your teacher to scan, or send the link."),
        "present": _("Present"),
        "aboutPresent": _(
            "Show hands on the projector. Space or a clicker steps through the hint, "
            "the ideas and the next hand."
        ),
        "presentSource": _("A set's link, or nothing for new hands"),
        "countdown": _("Seconds for each hand"),
        "teams": _("Teams"),
        "team": _("Team {number}"),
        "takePoint": _("Take a point from team {number}"),
        "calledOut": _("Type an answer to check it"),
        "back": _("Back"),
        "forward": _("Next"),
        "fullScreen": _("Full screen"),
        "theEnd": _("That was the last hand."),
        "downloadSlips": _("Slips for the pupils"),
        "hardestSet": _("Make a set of the hardest"),
    }
