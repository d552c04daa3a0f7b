"""Sentences that say "there is no solution": a denial, with no calculation and no doubt."""

import re

from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.characters import plain_signs
from make24.engine.notation.cleaning import without_latex

_LONGEST = 500
_CANNOT = r"(?:cannot|can t|can not|cant|could not|couldn t)"
_REACH = r"(?:make|get|reach|obtain|achieve|form|create|produce|solve|do|equal|be)\b"
_THING = r"(?:solutions?|answers?|expressions?|equations?|ways?|combinations?|arrangements?)\b"
_DENIAL = re.compile(
    r"\b(?:no|not any|isn t any?|isn t a|is not a|(?:not|t) have an?y?|none of the)"
    rf" (?:\w+ ){{0,3}}{_THING}"
    r"|\b(?:impossible|unsolvable|insoluble|unreachable|unachievable|unattainable|infeasible)\b"
    r"|\b(?:not|isn t) (?:\w+ ){0,3}(?:possible|solvable|achievable|reachable|feasible)\b"
    rf"|\b{_CANNOT} (?:\w+ly )?{_REACH}|{_THING} (?:does not|doesn t|do not) exist"
    r"|(?:^|answer |answer is )none$"
    r"|[无無]解|[没沒]有?\w{0,12}?(?:解|答案|[办辦方]法|[组組]合)|不可能|[无無]答案|不存在|不可解"
    r"|[算凑湊得做解]不[出到成了]|(?:[无無]法|不能)\w{0,20}?[算得完凑湊组組达達求]"
)
_DOUBT = re.compile(
    r"\b(?:maybe|perhaps|probably|possibly|might|may|likely|unsure|sure|guess|if|unless|whether"
    r"|but|although|except|else|otherwise|either|yet|false|wrong|untrue|assume|suppose|say|know)\b"
    r"|\b(?:not|t|never|no) (?:\w+ ){0,4}(?:impossible|unsolvable|think|believe|true)\b"
    r"|\bwithout (?!repeat|reus|using (?:a|any|the same) (?:number|card))"
    r"|\bor (?:not|no|there|it|the|is)\b|^or\b|\b(?:other|more|further|unique|simple|easy|obvious)"
    rf" {_THING}|\bthere (?:is|are|exists?) (?:an?|one|some) |\bthat (?:fails|is not)\b"
    r"|(?<!不)可能(?!的)|也[许許]|或者|大概|如果|但|[吗嗎]|不是|[并並]非|不知道|其[他它]|不用"
)
_NO_ANSWER = re.compile(
    r"(?:sorry)?(?:i?(?:dont|donot)know(?:how)?|i?(?:have)?noidea|idk|dunno|(?:im)?notsure|pass"
    r"|skip(?:ped)?|blank|empty|unanswered|notanswered|noresponse|na"
    r"|空白?|跳[过過]|未[填答作][写寫答]?|我?不(?:[会會][做算写寫]?|知道|懂))?"
).fullmatch
CALCULATION = re.compile(
    r"[\d)}!²³] {0,2}(?:[-+*/×÷−x^=]|\\times|\\div|\\cdot) {0,2}[\d(\\{.]|frac\b|sqrt|[⅟√]"
)


def is_no_answer(cell: object) -> bool:
    """Whether a pupil left it out, or said that they do not know."""
    if not isinstance(cell, str) or len(cell) > 40:
        return cell is None
    return bool(_NO_ANSWER(re.sub(r"[\W_]", "", cell.lower())))


def claims_no_solution(text: str, puzzle: Puzzle | None = None) -> bool:
    """A sentence that names a number which is not in the puzzle speaks of something else."""
    if len(text) > _LONGEST:
        return False
    text = without_latex(plain_signs(text).lower())
    words = " ".join(re.findall(r"[^\W_]+", text))
    spoken = re.sub(r"(?<=[一-鿿\d]) (?=[一-鿿\d])", "", words)
    if "?" in text or CALCULATION.search(text) or _DOUBT.search(words):
        return False
    if puzzle:
        named = f"{puzzle} {len(puzzle.numbers)}"
        if not set(re.findall(r"\d+", text)) <= set(re.findall(r"\d+", named)):
            return False
    return bool(_DENIAL.search(spoken))
