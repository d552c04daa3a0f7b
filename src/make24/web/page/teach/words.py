"""The page's words for class books, and for the ways in which hand-ins reach them."""

from make24.language import _
from make24.play.sets.tasks import on_her_word
from make24.teaching.lesson import TIERS


def class_words() -> dict[str, str]:
    return (
        {
            "classes": _("Classes"),
            "class": _("Class"),
            "lesson": _("Lesson"),
            "date": _("Date"),
            "newClass": _("New class"),
            "openBook": _("Open a backup or a class book"),
            "className": _("Name of the class"),
            "classNames": _("The pupils: type one on each line, or paste your list"),
            "makeClass": _("Make the class"),
            "saveClass": _("Save the list"),
            "editClass": _("Class name and list"),
            "aboutClasses": _(
                "A class keeps each lesson's marks, and shows who is missing and how each child "
                "gets on."
            ),
            "setLearn": _("Set ten minutes of Learn"),
            "aboutTask": _("Play Learn for {minutes} minutes, and then hand in."),
            "taskTimeUp": _("Time is up"),
            "taskWins": _("Wins"),
            "onHerWord": on_her_word(),
            "noTaskYet": _("Nobody has handed in yet."),
            "reallyNextPupil": _(
                "This removes the hand-in of {name} from this device. Start again?"
            ),
            "onlySheet": _("Just make a worksheet"),
            "nextTier": _("Next tier"),
            "trend": _("Trend"),
            "classMisses": _("The class misses most (misses / tries)"),
            "pupilMisses": _("Missed most (misses / tries)"),
            "reportLanguage": _("Language of the reports"),
            "reports": _("Reports for parents"),
            "saveBook": _("Save the class book"),
            "removeClass": _("Remove the class"),
            "removeLesson": _("Remove the lesson"),
            "restore": _("Restore"),
            "deleteForGood": _("Delete for good"),
            "reallyErase": _(
                "Delete the names and answers of {name} for good? This cannot be undone."
            ),
            "myClass": _("My class"),
            "noClass": _("No class"),
            "newLesson": _("A new lesson"),
            "lastChange": _("Last change:"),
            "listFile": _("Or a file of the list"),
            "listAsRead": _("The list, as it was read"),
            "keepList": _("Keep this list"),
            "newPupil": _("is new to the class"),
            "newOrRenamed": _("New, or renamed?"),
            "wasCalled": _("was called {name}"),
            "correctName": _("Correct the name"),
            "samePupil": _("Is the same child as"),
            "whosePapers": _("{name}: whose papers are these?"),
            "countForNobody": _("They count for nobody until you say."),
            "itIs": _("It is {name}"),
            "moveTo": _("Move it to {name}"),
            "whereTo": _("Where do these hand-ins go?"),
            "allOfThese": _("All {count}"),
            "discard": _("Discard"),
            "reallyDiscard": _(
                "Discard this from the device: {name}? It will be in no class book."
            ),
            "paperWaits": _("counts for nobody"),
            "whoIs": _("Who is “{name}”?"),
            "choosePupil": _("Choose a pupil…"),
            "enrol": _("A new pupil: add to the list"),
            "choosePapers": _("Choose or remove a hand-in"),
            "countThis": _("Count this one"),
            "paperReplaced": _("not counted"),
            "paperRemoved": _("removed"),
            "addToBook": _("Add to the class book"),
            "markAlone": _("It holds no hand-in. Mark it by itself."),
            "inboxOpen": _("Hand-ins of the sets that you gave out arrive here by themselves."),
            "arrived": _("Your hand-in has arrived. Your teacher has it."),
            "notArrivedYet": _(
                "Your hand-in has not arrived yet. It is sent as soon as the network is back, "
                "while this page is open. You can also show this code to your teacher."
            ),
            "keptHandIn": _("The hand-in of {name} is stored."),
            "scanNext": _("Close this tab and scan the next. Mark has them all."),
            "notKept": _("This browser could not store the hand-in. Open it in Mark now."),
            "scan": _("Scan hand-ins"),
            "holdUp": _("Hold each code in front of the camera until it beeps."),
            "notHandIn": _("That code is no hand-in, or it is damaged."),
            "noCamera": _(
                "No camera can be used here. Scan each code with a phone's own camera, or have the "
                "pupils send their links and paste them under Mark."
            ),
            "cameraForbidden": _(
                "This page may not use the camera. Allow it in the browser's settings, or have the "
                "pupils send their links and paste them under Mark."
            ),
            "cancelledSheet": _("Stopped. Change a choice to try again."),
            "resumeLesson": _("Go on with the last lesson ({points})"),
            "marksGoTo": _("Put the marks in the book of"),
            "reachedItsClass": _("The hand-in is in its class book."),
        }
        | _week_words()
        | _keeping_words()
    )


def _week_words() -> dict[str, str]:
    return {f"tier {tier}": _(name) for tier, name in TIERS.items()} | {
        "step print": _("Print"),
        "step mark": _("Mark"),
        "step return": _("Hand back"),
        "printNext": _("Print {title}"),
        "aboutPrint": _("A named copy for each pupil, in her own tier, with spares and the keys."),
        "codesForDevices": _("With QR codes, for pupils who have devices"),
        "markLesson": _("Mark {title}"),
        "handBack": _("Print the slips for {title}"),
        "printAgain": _("Print it again"),
        "ownChoices": _("Choose another kind of sheet"),
        "theTerm": _("The term"),
        "sortBy": _("Sort by"),
        "listOrder": _("Class list"),
        "bySurname": _("Surname"),
        "byName": _("Whole name"),
        "termLegend": _(
            "▼ support, ▲ extension, * some right with a hint, – not marked or not handed in. "
            "Tap a name or a lesson for more."
        ),
        "pinnedTier": _("{tier} (pinned)"),
        "pinTier": _("Pin her to a tier"),
        "asSuggested": _("As suggested"),
        "herReport": _("Report for her parents"),
        "handOn": _("Hand the marks on"),
        "marksAsCsv": _("CSV for the gradebook"),
        "marksAsWorkbook": _("Excel workbook"),
        "thisClass": _("This class"),
        "allClasses": _("All your classes"),
        "carryClass": _("Carry the list into a new year"),
        "nextYearsName": _("The new book gets this list, and this class is archived. Its name:"),
        "archiveClass": _("Archive the class"),
        "archivedClass": _("{name} (archived)"),
        "lookAtIt": _("Look at it"),
        "removedThings": _("Archived and removed"),
        "sampleClass": _("Sample class (made up)"),
        "trySample": _("First look at a made-up sample class"),
        "aboutSample": _("This class is made up. Try anything: nothing here is kept."),
        "leaveSample": _("Make my own class"),
        "allRight": _("All right"),
        "absent": _("Absent"),
        "aboutGrid": _("Press “All right”, tap the wrong answers, or type a total."),
        "gridKeys": _(
            "Keys: 1 to 9 mark that question wrong, A is all right, and - is absent. "
            "Then Enter goes to the next pupil."
        ),
        "gridNeedsList": _("To mark on paper, give this class its list under Classes."),
        "wordLegend": _("A dashed frame means on your word."),
        "unsureAnswer": _("The pupil's answer"),
        "checkIt": _("Check"),
        "countRight": _("Count it right"),
        "countWrong": _("Count it wrong"),
        "clearRow": _("Clear this row"),
        "herCopy": _("The copy that she had"),
        "fromElsewhere": _("Answers from a file or a link"),
    }


def _keeping_words() -> dict[str, str]:
    return {
        "saveBackup": _("Save a backup of all classes"),
        "notBackup": _(
            "This is not a backup or a class book, or it is damaged. Nothing was changed."
        ),
        "newerBackup": _("This backup needs a newer version of make24."),
        "opened": _("Opened, and merged with what was here: {names}"),
        "oneBookFailed": _("One class could not be opened. {reason}"),
        "keptOnServer": _(
            "Your classes are safe outside this browser: the server saves each change at once."
        ),
        "ticksUnsent": _("Some marks have not reached the server yet. Keep this page open."),
        "needsCookie": _(
            "This browser refuses the cookie that holds your key. Allow cookies for this site."
        ),
        "backupHasKey": _("A backup holds your key too, so keep it as you keep your link."),
        "linkIsNew": _("Your classes are on the server now, and you have a link that opens them."),
        "showLink": _("Show my link"),
        "haveClasses": _("Already have classes here? Paste your link"),
        "openLink": _("Open my classes"),
        "deadKey": _(
            "This backup's key opens nothing here. If you have replaced it, open your new link "
            "instead: a copy of the classes would not get their hand-ins."
        ),
        "aboutShared": _(
            "Anyone who uses this browser can see your classes. Before you leave, save a backup "
            "and delete them, or work in a private window."
        ),
        "yourLink": _("Your link"),
        "keepLink": _("Keep this link"),
        "aboutKey": _(
            "It opens your classes on another computer, or here if this browser forgets you. "
            "Whoever has it can see and change them, so keep it from the pupils and the projector."
        ),
        "keptLink": _("I have kept it"),
        "replaceKey": _("Replace the key"),
        "reallyReplaceKey": _(
            "Make a new link? The old one, and your other computers, will no longer open your "
            "classes. The pupils' links keep working. Save a new backup afterwards."
        ),
        "shutOut": _(
            "The key in this browser has been replaced. Open your new link to see your classes."
        ),
        "closeHere": _("Close my classes on this computer"),
        "reallyCloseHere": _(
            "Close your classes here? Your link or a backup opens them again. If you opened your "
            "link in this browser's address bar, clear its history too."
        ),
        "keyUnknown": _(
            "This link opens no classes here. It may be cut short, replaced, or for another server."
        ),
        "useThatKey": _("Use this teacher's key?"),
        "keyOpens": _("It opens these classes: {names}. Use it only if it is your own."),
        "otherKeyHere": _(
            "This browser now has another key, for {names}. It would forget that one, so keep its "
            "link first."
        ),
        "useKey": _("Use this key"),
        "onlyClasses": _("Only copy the classes"),
        "lastCopy": _("Your classes were last safe outside this browser on {time}."),
        "noCopy": _("Your classes are only in this browser so far."),
        "changedSince": _("Later changes are only in this browser."),
        "fileKept": _("The file {name} is kept up to date."),
        "askForFile": _(
            "A browser may clear what it stores. Choose a file, and each change to your classes "
            "is written to it. It holds the children's names."
        ),
        "chooseFile": _("Choose a file to keep up to date"),
        "noFile": _("No file"),
        "fileBehind": _(
            "Your file lacks the latest changes. The browser may need your permission again, or "
            "the file may now hold something other than your classes."
        ),
        "updateFile": _("Update the file"),
        "isOwnComputer": _(
            "A browser may clear what it stores, so a copy of your classes can be downloaded after "
            "each day's marking. It holds the children's names. Is this computer your own?"
        ),
        "ownComputer": _("Yes, it is my own"),
        "sharedComputer": _("No, it is shared"),
        "dailyCopy": _("Download a copy after each day's marking"),
        "bookNotStored": _(
            "This browser's storage is full or closed, so the latest changes will be lost with "
            "this tab. Save a backup now."
        ),
    }
