"""The reference tells the truth: each rule is either named by a test, or listed as not enforced."""

import ast
import re
from pathlib import Path

from rules.reference.book import RULE_ID, chapters, unenforced

RULES = {rule.id: rule for chapter in chapters() for rule in chapter.rules}
IN_A_NAME = re.compile(r"_([a-z]{3,4})_(\d+)(?=_|$)")


def named_in(source):
    """By a test's own name or docstring. A test that may fail or be skipped names nothing."""
    tests = [
        node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name.startswith("test_")
    ]
    named = set()
    for test in tests:
        if not any(re.search("xfail|skip", ast.unparse(mark)) for mark in test.decorator_list):
            named |= {f"{prefix.upper()}-{number}" for prefix, number in IN_A_NAME.findall(test.name)}
            named |= set(RULE_ID.findall(ast.get_docstring(test) or ""))
    return named


def named_by_the_suite():
    paths = Path(__file__).parents[1].rglob("test_*.py")
    return set().union(*(named_in(path.read_text("utf-8")) for path in paths))


def test_each_rule_is_named_by_a_test_or_listed_as_not_enforced():
    named = named_by_the_suite()
    assert [key for key, rule in RULES.items() if not rule.not_enforced and key not in named] == []


def test_no_rule_that_has_a_test_is_listed_as_not_enforced():
    assert [key for key in named_by_the_suite() & RULES.keys() if RULES[key].not_enforced] == []


def test_of_the_skaven_machines_and_the_crews_nothing_is_left_out():
    left_out = [
        rule.id for rule in unenforced() if rule.id.startswith(("CREW", "WARP", "JEZ", "DOOM", "BELL"))
    ]
    assert left_out == []


def test_only_the_name_or_docstring_of_a_test_that_must_pass_counts():
    source = """
"CREW-1"
def helper_crew_2(): ...
def test_crew_3_and_doom_14_both(): assert "CREW-4"
def test_other(): "CREW-5"
@pytest.mark.xfail
def test_crew_6(): ...
"""
    assert named_in(source) == {"CREW-3", "DOOM-14", "CREW-5"}
