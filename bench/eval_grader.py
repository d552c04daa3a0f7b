"""The usual minimal grader, as a baseline. It runs `eval`: for trusted input only."""

import re


def eval_grade(reply, numbers, target):
    expression = re.findall(r"<answer>(.*?)</answer>", reply)[-1]
    if sorted(map(int, re.findall(r"\d+", expression))) != sorted(numbers):
        return False
    try:
        return abs(eval(expression, {"__builtins__": None}, {}) - target) < 1e-5  # noqa: S307
    except ZeroDivisionError:
        return False
