"""A coach's lessons: the list, one lesson, a chapter's board, the worksheet and the PGN."""

import chess
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, students_of
from accounts.actions import once_in_steps
from accounts.downloads import pgn_download
from accounts.refusal import posted, refusal_as_message, refusal_on
from accounts.versions import saving_form, version_field
from coaching.reviews.tagging import TOPICS
from engine.moves.decisions import USUAL_RATING
from games.board_tree import board_tree
from games.pgn.limits import READ_AT_ONCE
from games.views.imports import encoding_field
from teaching.assignments import assign_lesson, usual_due
from teaching.group import Group, group_of
from teaching.lessons import editing
from teaching.lessons.chapter_tree import student_side, task_of, tree_of
from teaching.lessons.drafting import draft_lesson
from teaching.lessons.from_positions import from_board
from teaching.lessons.importing import import_lesson
from teaching.lessons.study_pgn import study_pgn
from teaching.live.leading import start_teaching
from teaching.models import Lesson
from teaching.views.dashboard import requested_group

LESSONS_A_PAGE = 30
SHOWN_PLIES = 10
"""How much of each chapter the lesson's page reads."""
PRINTED_PLIES = 30
"""How much of each main line a worksheet gives, when the lesson is too large to print every line."""


class StudyForm(forms.Form):
    file = forms.FileField(label=_("A study's PGN"), error_messages={"empty": _("That file is empty.")})
    encoding = encoding_field()


class LessonForm(forms.ModelForm[Lesson]):
    version = version_field()

    class Meta:
        model = Lesson
        fields = ["title", "notes"]
        labels = {"title": _("Title"), "notes": _("Your notes")}
        help_texts = {"notes": _("Students never see these.")}
        widgets = {"notes": forms.Textarea({"rows": 7})}


class AudienceForm(forms.Form):
    """Whom a lesson is taught to or set for."""

    audience = forms.ChoiceField(label=_("For"))
    due = forms.DateField(
        label=_("Homework is due"),
        required=False,
        initial=usual_due,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )

    def __init__(self, request: SignedInRequest, lesson: Lesson) -> None:
        self._coach = request.user
        classes = [(f"{one.pk}/", one.name) for one in self._coach.coached_classes.all()]
        students = [(f"/{one.username}", one.name) for one in students_of(self._coach)]
        usual = f"/{lesson.student.username}" if lesson.student else f"{lesson.classroom_id}/"
        super().__init__(request.POST if "audience" in request.POST else None, initial={"audience": usual})
        self.fields["audience"] = forms.ChoiceField(label=_("For"), choices=[*classes, *students])
        self.is_empty = not (classes or students)

    def group(self) -> Group:
        return group_of(self._coach, *self.cleaned_data["audience"].split("/"))


@login_required
@once_in_steps
def lesson_list(request: SignedInRequest) -> HttpResponse:
    group, form = requested_group(request), StudyForm(posted(request), request.FILES or None)
    if "blank" in request.POST:
        with refusal_as_message(request):
            return redirect(editing.create_lesson(request.user, "", classroom=group.classroom))
    elif form.is_valid():
        file = form.cleaned_data["file"]
        with refusal_on(form, "file"):
            lesson, study = import_lesson(request.user, file.name, file.file, form.cleaned_data["encoding"])
            if study.passed_over:
                messages.warning(request, study.passed_over)
            if study.assumed_western:
                text = _(
                    "The file was read as Western European. If its letters look wrong, name its alphabet."
                )
                messages.warning(request, text)
            return redirect(lesson)
    lessons = request.user.lessons.annotate(size=Count("chapters")).select_related("classroom", "student")
    context = {
        "group": group,
        "classroom": group.classroom,
        "form": form,
        "topics": TOPICS.values(),
        "students": list(Group(request.user).students),
        "page": Paginator(lessons.order_by("-changed"), LESSONS_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "teaching/lessons.html", context)


@login_required
@require_POST
@once_in_steps
def draft(request: SignedInRequest) -> HttpResponse:
    group = group_of(request.user, request.POST.get("classroom"), request.POST.get("student"))
    habit = request.POST.get("habit", "")
    with refusal_as_message(request):
        return redirect(draft_lesson(group, habit if habit in TOPICS else ""))
    return redirect("teaching:lessons")


@login_required
@once_in_steps
def lesson_page(request: SignedInRequest, pk: int) -> HttpResponse:
    lesson = get_object_or_404(request.user.lessons, pk=pk)
    audience = AudienceForm(request, lesson)
    typed = request.POST if "title" in request.POST else None
    form = LessonForm(typed, instance=Lesson.objects.get(pk=pk), initial={"version": lesson.version})
    if form.is_valid():
        with saving_form(form):
            editing.edit_lesson(form.instance, **form.cleaned_data)
            return redirect(lesson)
    elif request.method == "POST" and not form.is_bound:
        with refusal_as_message(request):
            return redirect(_act(request, lesson, audience))
    chapters = [(one, task_of(one.pgn, SHOWN_PLIES)) for one in lesson.chapters.all()]
    context = {"lesson": lesson, "chapters": chapters, "form": form, "audience": audience}
    return render(request, "teaching/lesson.html", context)


@login_required
@once_in_steps
def chapter_page(request: SignedInRequest, pk: int) -> HttpResponse:
    chapter = get_object_or_404(editing.chapters_of(request.user), pk=pk)
    lesson = chapter.lesson
    if request.method == "POST":
        place = request.POST.get("place", "")
        with refusal_as_message(request):
            if "delete" in request.POST:
                editing.delete_chapter(chapter)
            elif place.isdecimal() and len(place) < 4:
                editing.edit_chapter(chapter, place=int(place))
        return redirect(f"{lesson.get_absolute_url()}#chapter-{pk}")
    tree = board_tree(game := tree_of(chapter.pgn))
    tree["headers"]["Orientation"] = side = student_side(game)
    context = {
        "lesson": lesson,
        "chapter": chapter,
        "tree": tree,
        "previous": lesson.chapters.filter(place__lt=chapter.place).last(),
        "next": lesson.chapters.filter(place__gt=chapter.place).first(),
        "white": side == "white",
        "rating": USUAL_RATING,
    }
    return render(request, "teaching/chapter.html", context)


@login_required
def worksheet(request: SignedInRequest, pk: int) -> HttpResponse:
    lesson = get_object_or_404(request.user.lessons, pk=pk)
    pgns = list(lesson.chapters.values_list("pgn", flat=True))
    plies = PRINTED_PLIES if sum(map(len, pgns)) > READ_AT_ONCE else None
    context = {
        "title": lesson.title,
        "back": lesson.get_absolute_url(),
        "exercises": [task_of(pgn, plies) for pgn in pgns],
        "moves": plies and plies // 2,
    }
    return render(request, "teaching/worksheet.html", context)


@login_required
def download(request: SignedInRequest, pk: int) -> HttpResponse:
    return pgn_download(study_pgn(get_object_or_404(request.user.lessons, pk=pk)), f"elocoach-lesson-{pk}")


def _act(request: SignedInRequest, lesson: Lesson, audience: AudienceForm) -> str:
    """Does what the pressed button says, and returns where to go."""
    pressed = request.POST
    if "delete" in pressed:
        editing.delete_lesson(lesson)
        return reverse("teaching:lessons")
    if "copy" in pressed:
        return editing.copy_lesson(lesson).get_absolute_url()
    if "fen" in pressed:
        chapter = from_board(pressed["fen"].strip() or chess.STARTING_FEN)
        return editing.add_chapters(lesson, [chapter])[0].get_absolute_url()
    if audience.is_valid() and "teach" in pressed:
        return reverse("teaching:teach", args=[start_teaching(lesson, audience.group()).key])
    if audience.is_valid():
        assignment, left_out = assign_lesson(lesson, audience.group(), audience.cleaned_data["due"])
        if left_out:
            text = _("Left out, as repeats or with no move to find: %(titles)s")
            messages.warning(request, text % {"titles": ", ".join(left_out)})
        return assignment.get_absolute_url()
    if "audience" in audience.errors:
        messages.error(request, _("Choose a class or a student."))
    elif audience.errors:
        messages.error(request, _("That is not a date."))
    return lesson.get_absolute_url()
