"""A pupil's row in the grid of the course, as table cells. A template is too slow for a class's thousands."""

from html import escape

from django.utils.safestring import SafeString, mark_safe

from practice.course.standing import Standing

MARKS = {"done": "✓", "stuck": "!", "begun": "•"}


def cells_of(pupil: Standing) -> SafeString:
    cells = []
    for level in pupil.levels:
        for place, one in enumerate(level.units):
            state = one.state
            classes = state if place else f"{state} first"
            if state == "new":
                cells.append(f'<td class="{classes}">{"›" if one.unit is pupil.next else ""}</td>')
            else:
                cells.append(f'<td class="{classes}" title="{escape(one.label)}">{MARKS[state]}</td>')
    return mark_safe("".join(cells))
