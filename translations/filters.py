"""`{{ game.speed|term }}`, in every template."""

from django import template

from translations.terms import term

register = template.Library()
register.filter(term)
