"""Writes the puzzles of each stage. Rerun it after a change to a stage or to difficulty."""

from pathlib import Path

from make24.engine.dealing.stage_hands import file_text

if __name__ == "__main__":
    path = Path(__file__).parent.parent / "src/make24/engine/dealing/stage_hands.txt"
    path.write_text(file_text(), encoding="ascii")
