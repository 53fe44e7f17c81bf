"""Describes the tables that the coaching app hands over."""

import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("coaching", "0010_tables_of_practice_and_teaching"),
        ("accounts", "0007_children_left_behind"),
        ("games", "0006_put_stored_games_right"),
        ("practice", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Assignment",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("title", models.CharField(max_length=100)),
                        ("habit", models.CharField(blank=True, max_length=30)),
                        (
                            "topic",
                            models.CharField(
                                blank=True,
                                help_text="On which the library gave its positions.",
                                max_length=30,
                            ),
                        ),
                        (
                            "level",
                            models.IntegerField(help_text="The rating that they were chosen for.", null=True),
                        ),
                        (
                            "goal",
                            models.IntegerField(
                                help_text="Answers that finish it. 0 if none of its positions could be set."
                            ),
                        ),
                        ("due", models.DateField()),
                        ("created", models.DateTimeField(auto_now_add=True)),
                        (
                            "classroom",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="assignments",
                                to="accounts.classroom",
                            ),
                        ),
                        (
                            "coach",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="assignments",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["-due", "-id"],
                    },
                ),
                migrations.CreateModel(
                    name="Lesson",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("title", models.CharField(max_length=100)),
                        (
                            "notes",
                            models.TextField(blank=True, help_text="For the coach alone.", max_length=5000),
                        ),
                        ("changed", models.DateTimeField(auto_now=True)),
                        (
                            "classroom",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to="accounts.classroom",
                            ),
                        ),
                        (
                            "coach",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="lessons",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        (
                            "student",
                            models.ForeignKey(
                                help_text="This or the class is whom it was drafted for.",
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["-changed", "-id"],
                    },
                ),
                migrations.CreateModel(
                    name="Chapter",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("place", models.IntegerField(help_text="From 1.")),
                        ("title", models.CharField(max_length=100)),
                        ("pgn", models.TextField()),
                        (
                            "play_out",
                            models.BooleanField(
                                default=False, help_text="As homework it is played against the engine."
                            ),
                        ),
                        (
                            "lesson",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="chapters",
                                to="teaching.lesson",
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["place", "id"],
                    },
                ),
                migrations.CreateModel(
                    name="LiveLesson",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("key", models.UUIDField(default=uuid.uuid4, unique=True)),
                        ("started", models.DateTimeField(auto_now_add=True)),
                        (
                            "version",
                            models.IntegerField(
                                default=1, help_text="Rises with everything that a follower should see."
                            ),
                        ),
                        (
                            "mode",
                            models.CharField(
                                choices=[
                                    ("follow", "Follow"),
                                    ("handed", "Handed"),
                                    ("asking", "Asking"),
                                    ("shown", "Shown"),
                                    ("ended", "Ended"),
                                ],
                                default="follow",
                                max_length=10,
                            ),
                        ),
                        ("board", models.JSONField(help_text="A teaching.live.board.LiveBoard.")),
                        (
                            "handed_white",
                            models.BooleanField(default=True, help_text="The side that they were handed."),
                        ),
                        (
                            "chapter",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to="teaching.chapter",
                            ),
                        ),
                        (
                            "classroom",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="accounts.classroom",
                            ),
                        ),
                        (
                            "handed_to",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        (
                            "lesson",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="taught",
                                to="teaching.lesson",
                            ),
                        ),
                        (
                            "student",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["-id"],
                    },
                ),
                migrations.CreateModel(
                    name="LogEntry",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("day", models.DateField()),
                        ("text", models.TextField(max_length=2000)),
                        (
                            "coach",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        (
                            "lesson",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to="teaching.lesson",
                            ),
                        ),
                        (
                            "student",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="lesson_log",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["-day", "-id"],
                    },
                ),
                migrations.CreateModel(
                    name="Note",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        (
                            "is_news",
                            models.BooleanField(
                                default=False, help_text="The other side is told of it, until they read it."
                            ),
                        ),
                        (
                            "ply",
                            models.IntegerField(
                                help_text="The move that it is about. Empty for the whole game.", null=True
                            ),
                        ),
                        ("text", models.TextField(max_length=2000)),
                        ("created", models.DateTimeField(auto_now_add=True)),
                        (
                            "answer",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="notes",
                                to="practice.attempt",
                            ),
                        ),
                        (
                            "author",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="notes",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        (
                            "game",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="notes",
                                to="games.game",
                            ),
                        ),
                        ("read_by", models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)),
                        (
                            "reply_to",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="replies",
                                to="teaching.note",
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["id"],
                    },
                ),
                migrations.CreateModel(
                    name="SetPosition",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("fen", models.CharField(max_length=100)),
                        (
                            "state",
                            models.CharField(
                                choices=[("waiting", "Waiting"), ("ready", "Ready"), ("unfair", "Unfair")],
                                default="waiting",
                                max_length=10,
                            ),
                        ),
                        (
                            "pgn",
                            models.TextField(
                                blank=True, help_text="A lesson's chapter, as it was when this was set."
                            ),
                        ),
                        ("play_out", models.BooleanField(default=False)),
                        (
                            "assignment",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="positions",
                                to="teaching.assignment",
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["id"],
                    },
                ),
                migrations.CreateModel(
                    name="Tournament",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("name", models.CharField(max_length=200)),
                        ("for_ladder", models.BooleanField()),
                        (
                            "encoded",
                            models.TextField(
                                help_text="Its GameRecords and its Skipped games, as two JSON lists."
                            ),
                        ),
                        ("created", models.DateTimeField(auto_now_add=True)),
                        (
                            "classroom",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="tournaments",
                                to="accounts.classroom",
                            ),
                        ),
                        (
                            "coach",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="tournaments",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["-id"],
                    },
                ),
                migrations.CreateModel(
                    name="Homework",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        (
                            "extended_to",
                            models.DateField(
                                help_text="This student's own due date, if it is later.", null=True
                            ),
                        ),
                        ("finished", models.BooleanField(default=False)),
                        ("answers", models.ManyToManyField(related_name="+", to="practice.attempt")),
                        (
                            "assignment",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="homework",
                                to="teaching.assignment",
                            ),
                        ),
                        (
                            "set_again",
                            models.ManyToManyField(
                                help_text="Answers that no longer count.",
                                related_name="+",
                                to="practice.attempt",
                            ),
                        ),
                        (
                            "student",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="homework",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={
                        "constraints": [
                            models.UniqueConstraint(fields=("assignment", "student"), name="homework_once")
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Follower",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        (
                            "answer",
                            models.CharField(
                                blank=True, help_text="To the question in hand, in UCI.", max_length=5
                            ),
                        ),
                        (
                            "student",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        (
                            "live",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="followers",
                                to="teaching.livelesson",
                            ),
                        ),
                    ],
                    options={
                        "constraints": [
                            models.UniqueConstraint(fields=("live", "student"), name="follows_once")
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="TournamentPlayer",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("name_key", models.TextField()),
                        (
                            "student",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        (
                            "tournament",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="players",
                                to="teaching.tournament",
                            ),
                        ),
                    ],
                    options={
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("tournament", "name_key"), name="a_name_is_one_student"
                            )
                        ],
                    },
                ),
            ]
        )
    ]
