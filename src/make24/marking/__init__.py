"""One way to mark: a source gives answers, `Marking` judges them, and writers take the marks."""
