"""The question as its player reads it, once his page has fetched the odds of its answers."""

import re

from games.table.fragments import fragment
from games.table.screens import Screen
from rules.analysis.advice import simulated_odds

_NOTE = re.compile(r'<small id="(answer-odds-\d+)"[^>]*>(.*?)</small>')


def question_with_odds(scene):
    html = Screen(scene).page([])["question"]
    if not _NOTE.search(html):
        return html
    notes = dict(_NOTE.findall(fragment("answer_odds", {"notes": simulated_odds.of_answers(scene.view)})))
    return _NOTE.sub(lambda blank: f"<small>{notes[blank[1]]}</small>", html)
