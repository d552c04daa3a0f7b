"""The page's words for the duel and the race."""

from make24.language import _
from make24.play.rooms.requests import needs_host_message


def race_words() -> dict[str, str]:
    return {
        "duel": _("Duel"),
        "aboutDuel": _("Two players share one screen. The first to five wins."),
        "playDuel": _("Play a duel"),
        "endDuel": _("End the duel"),
        "seating": _("Seats"),
        "headStart": _("Head start, in seconds"),
        "headStartFor": _("Who gets it"),
        "startsIn": _("You start in {seconds} s."),
        "pass": _("Pass"),
        "playAgain": _("Play again"),
        "race": _("Class race"),
        "aboutRace": _("Race your class, each on your own device."),
        "needsServer": _(
            "A class race needs a server, and this page has none. You can play a duel, or set"
            " hands for the class by a link."
        ),
        "joinRace": _("Join a race"),
        "hostRace": _("Host a race"),
        "roomCode": _("Room code"),
        "enter": _("Join"),
        "pace": _("Pace"),
        "paceOwn": _("At their own pace"),
        "makeRoom": _("Make the room"),
        "ownRooms": _("Your rooms"),
        "goTo": _("Go to this address, and type the code."),
        "orTry": _("If that fails, try: {addresses}"),
        "loopbackOnly": _(
            "Phones cannot reach this server, because it listens on this computer alone. "
            "Start it again with “make24 serve --host 0.0.0.0”. The room will still be here."
        ),
        "youAreIn": _("You are in!"),
        "watchScreen": _("Watch the big screen."),
        "handClosed": _("This hand has closed."),
        "allDone": _("You have finished."),
        "paused": _("Paused"),
        "pause": _("Pause"),
        "goOn": _("Go on"),
        "raceOver": _("The race is over!"),
        "reconnecting": _("The connection is lost. Trying again…"),
        "solvedBy": _("Solved by {count} of {total}"),
        "foundBy": _("Found by {count}"),
        "foundByNobody": _("Nobody found this"),
        "closeHand": _("Close the hand"),
        "endRace": _("End the race"),
        "showPodium": _("Show the podium"),
        "lock": _("Lock the room"),
        "unlock": _("Unlock the room"),
        "players": _("Players"),
        "rename": _("Rename"),
        "remove": _("Remove"),
        "reallyRemove": _("Remove {name} and their answers from the room?"),
        "deleteRoom": _("Delete the room"),
        "reallyDelete": _("Delete this room with all its names and answers?"),
        "reallyDeleteForClass": _("Delete this room? The class book keeps its names and marks."),
        "marksFor": _("Marks: {name}"),
        "openInMark": _("Open in Mark"),
        "downloadResults": _("Download the results"),
        "reallyEndDuel": _("End the duel and lose its score?"),
        "aboutHeadStart": _("With a head start, each player gets other cards of the same level."),
        "getServer": _(
            "To get one, install make24 on a computer in your network, as its README says, and run:"
        ),
        "isLocked": _("The room is locked."),
        "nobodyScored": _("Nobody scored this time."),
        "reallyEndRace": _("End the race for everyone? It cannot be started again."),
        "reallyCloseHand": _("Close this hand for everyone? It cannot be opened again."),
        "roomDamage": _(
            "Part of this room's record was damaged, so some names or points may be missing."
        ),
        "aboutRemoved": _(
            "These were removed. Nobody joins with their names or devices unless you agree. Lock "
            "the room to keep out new ones too."
        ),
        "letBack": _("Let back in"),
        "letIn": _("Let in"),
        "refuseClaim": _("Refuse"),
        "claimNumber": _("Request {number}"),
        "asksForPlace": _("Someone asks to go on as {name} on another device."),
        "asksToJoin": _("{name} asks to join. Someone with that device or name was removed."),
        "asksAsNext": _("{name} asks to join the locked room, on a classmate's device."),
        "asksHere": _("Someone asks to go on as {name}, on the device of a removed pupil."),
        "lockedOut": _("The room is locked, so the host has to let you in."),
        "mergePlayer": _("Same pupil as…"),
        "whoIsSame": _("Which player is the same pupil as {name}? The name that you choose stays."),
        "nameIsTaken": _(
            "Another player is called {namesake}. Is {name} the same pupil? "
            "They then become one player, with the answers of both. This cannot be undone."
        ),
        "sameAs": _("Same pupil as {namesake}"),
        "reallyMerge": _(
            "Make {name} and {namesake} one player, with the answers of both? "
            "This cannot be undone."
        ),
        "finishedBy": _("{count} of {total} have finished"),
        "typeCode": _("Type the room code that is on the big screen."),
        "whichAreYou": _("Which are you?"),
        "iAm": _("I am {name}"),
        "iAmAnother": _("I am another {name}"),
        "wereYou": _("Did you join as {name} before, on another device?"),
        "waitForHost": _("Wait for the host"),
        "hostIsAsked": _("The host has been asked to let you go on as {name}."),
        "needsHost": needs_host_message(),
        "notLetIn": _("The request to play as {name} was not accepted."),
        "placeMoved": _("The place of {name} has moved to another device."),
        "unknownPlayer": _("a player"),
        "joinAgain": _("Join again"),
        "addTime": _("Add 30 s"),
        "showEntry": _("Show the code"),
        "hideEntry": _("Back to the race"),
        "leftRoom": _("On this device, {name} has left the room."),
        "wasRemoved": _("The host has removed {name} from this room."),
        "roomGone": _("This room has been deleted."),
        "askForCode": _(
            "Ask your teacher what to do next. You can join another room with its code."
        ),
        "joinAnother": _("Join another room"),
        "wasRenamed": _("The host has changed your name to {name}."),
        "reallyLeave": _(
            "Leave this race? Your points stay. To go on later, join again with the same name."
        ),
        "leaveRoom": _("Leave"),
        "changeName": _("Change my name"),
        "place": _("Place"),
        "triesLeft": _("Tries left: {count}"),
        "noTries": _("You have no tries left for this hand."),
    }
