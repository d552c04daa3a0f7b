"""The page's words for class books, and for the ways in which hand-ins reach them."""

from make24.language import _


def class_words() -> dict[str, str]:
    return {
        "classes": _("Classes"),
        "class": _("Class"),
        "lesson": _("Lesson"),
        "date": _("Date"),
        "newClass": _("New class"),
        "openBook": _("Open a saved class book"),
        "className": _("Name of the class"),
        "classNames": _("The pupils: type one on each line, or paste your list"),
        "makeClass": _("Make the class"),
        "saveClass": _("Save the list"),
        "editClass": _("Class name and list"),
        "aboutClasses": _(
            "A class keeps each lesson's marks, and shows who is missing and how each child gets "
            "on."
        ),
        "onlySheet": _("Just make a worksheet"),
        "noLessons": _(
            "There are no lessons yet. Make a sheet, and print it or set it for the class."
        ),
        "nextSheet": _("Make the next sheet"),
        "firstSheet": _("Make a sheet"),
        "collectAndMark": _("Collect hand-ins"),
        "nextTiers": _("Suggested versions for the next sheet"),
        "nextTier": _("Next tier"),
        "trend": _("Trend"),
        "classMisses": _("The class misses most"),
        "pupilMisses": _("Missed most"),
        "reportLanguage": _("Language of the reports"),
        "reports": _("Reports for parents"),
        "notHandedIn": _("Not handed in"),
        "termLegend": _(
            "A dash means not handed in, and * that some were right with a hint. Tap a name or a "
            "lesson for more."
        ),
        "saveBook": _("Save the class book"),
        "lastCopy": _("The last copy was saved on {day}."),
        "noCopy": _(
            "No copy has been saved yet. A browser may clear its storage, so save one each week."
        ),
        "bookNotStored": _(
            "This browser's storage is full or closed, so the latest changes will be lost with "
            "this tab. Press “Save the class book” under Classes now."
        ),
        "removeClass": _("Remove the class"),
        "removeLesson": _("Remove the lesson"),
        "removedThings": _("Removed classes and lessons"),
        "restore": _("Restore"),
        "deleteForGood": _("Delete for good"),
        "reallyErase": _("Delete the names and answers of {name} for good? This cannot be undone."),
        "myClass": _("My class"),
        "noClass": _("No class"),
        "newLesson": _("A new lesson"),
        "lastChange": _("Last change:"),
        "listFile": _("Or a file of the list"),
        "listAsRead": _("The list, as it was read"),
        "keepList": _("Keep this list"),
        "newPupil": _("is new to the class"),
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
        "reallyDiscard": _("Discard this from the device: {name}? It will be in no class book."),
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
            "Your hand-in has not arrived yet. It is sent as soon as the network is back, while "
            "this page is open. You can also show this code to your teacher."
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
    }
