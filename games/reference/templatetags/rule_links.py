"""The template filters that link rule ids to the reference, and write its entries."""

from functools import cache

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from rules.reference.book import RULE_ID
from rules.reference.charts import rules_by_id

register = template.Library()


@register.filter
def link_rules(text: str) -> SafeString:
    """Returns plain text, with each rule id in it made a link to the reference."""
    return mark_safe(
        RULE_ID.sub(
            lambda rule: f'<a href="{reverse("reference:index")}#{rule[0]}">{rule[0]}</a>', escape(text)
        )
    )


@register.filter
@cache
def rule_entry(rule_id: str) -> SafeString:
    """Returns a rule's entry in the reference, which is the same for every reader."""
    context = {"rule": rules_by_id()[rule_id], "whole_book": reverse("reference:index")}
    return render_to_string("reference/rule.html", context)
