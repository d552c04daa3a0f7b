"""The words of Learn, Today and the page for a parent."""

from make24.language import _


def learn_words() -> dict[str, str]:
    return {
        "learn": _("Learn"),
        "today": _("Today"),
        "stage": _("Stage"),
        "skipLesson": _("Skip the lesson"),
        "youKnowHow": _("Now you know how to play."),
        "seePath": _("See my path"),
        "pathLoading": _("Your path is on its way…"),
        "waitForLoading": _("Please wait. The game is still loading."),
        "pleaseWait": _("Please wait…"),
        "yourPath": _("Your path"),
        "pathOf": _("The path of {name}"),
        "youAreHere": _("You are here"),
        "passed": _("Finished"),
        "testOut": _("Jump ahead"),
        "map": _("Map"),
        "example": _("Example"),
        "showStep": _("Show a step"),
        "yourTurn": _("Your turn"),
        "fiveHands": _("Five hands at your stage"),
        "playMore": _("Play some more"),
        "seeAgain": _("See it again"),
        "dayDone": _("That is today's five!"),
        "dayCounted": _("Today counts. See you tomorrow!"),
        "dayToCome": _("Win your five hands or the daily hand, and today counts."),
        "bestRun": _("Your longest run is {best_run}."),
        "fiveToCome": _("Win your five hands, and today counts."),
        "oneMissedDay": _("You may miss one day in a week."),
        "dailyDone": _("You have played today's hand."),
        "doneForToday": _("Done for today"),
        "readAloud": _("Read it aloud"),
        "adoptStage": _("Make this my stage"),
        "doTheSums": _("In Learn, I work out each new card"),
        "giveValue": _("What is the new card?"),
        "whatIs": _("What is {question}?"),
        "keypad": _("Number keys"),
        "rubOut": _("Rub out"),
        "starsOf": _("{stars} of 3 stars"),
        "moreStars": _("Play this stage again, with fewer slips and hints, for more stars."),
        "chooseTable": _("Choose your table"),
        "thisWeek": _("This week"),
        "forParents": _("For parents"),
        "printWithSheet": _("Print this, with a practice sheet"),
        "timesTables": _("Times tables"),
        "factLegend": _(
            "✓ is known, and ! needs practice, since under three in four of its answers were "
            "right. An empty square has not come up."
        ),
        "sheetAnswers": _("Answers to the sheet"),
        "cardsToTarget": _("Make {target} from {cards}"),
    }
