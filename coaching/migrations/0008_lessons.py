import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_coach_may_reset"),
        ("coaching", "0007_library_and_variations"),
        ("games", "0004_causes_and_constraints"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="assignment",
            name="level",
            field=models.IntegerField(help_text="The rating that they were chosen for.", null=True),
        ),
        migrations.AddField(
            model_name="assignment",
            name="topic",
            field=models.CharField(
                blank=True, help_text="On which the library gave its positions.", max_length=30
            ),
        ),
        migrations.AddField(
            model_name="homework",
            name="extended_to",
            field=models.DateField(help_text="This student's own due date, if it is later.", null=True),
        ),
        migrations.AddField(
            model_name="homework",
            name="set_again",
            field=models.ManyToManyField(
                help_text="Answers that no longer count.", related_name="+", to="coaching.attempt"
            ),
        ),
        migrations.AddField(
            model_name="note",
            name="answer",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="notes",
                to="coaching.attempt",
            ),
        ),
        migrations.AddField(
            model_name="note",
            name="is_news",
            field=models.BooleanField(
                default=False, help_text="The other side is told of it, until they read it."
            ),
        ),
        migrations.AddField(
            model_name="note",
            name="read_by",
            field=models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name="note",
            name="reply_to",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="replies",
                to="coaching.note",
            ),
        ),
        migrations.AddField(
            model_name="setposition",
            name="pgn",
            field=models.TextField(blank=True, help_text="A lesson's chapter, as it was when this was set."),
        ),
        migrations.AddField(
            model_name="setposition",
            name="play_out",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="weeklygoal",
            name="games_done",
            field=models.IntegerField(default=0, help_text="This and the next two are kept for dashboards."),
        ),
        migrations.AddField(
            model_name="weeklygoal",
            name="on_target",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="weeklygoal",
            name="value_so_far",
            field=models.FloatField(default=0),
        ),
        migrations.AlterField(
            model_name="assignment",
            name="goal",
            field=models.IntegerField(
                help_text="Answers that finish it. 0 if none of its positions could be set."
            ),
        ),
        migrations.AlterField(
            model_name="note",
            name="game",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="notes", to="games.game"
            ),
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
                ("notes", models.TextField(blank=True, help_text="For the coach alone.", max_length=5000)),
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
                        to="coaching.lesson",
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
                        to="coaching.chapter",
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
                        to="coaching.lesson",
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
                        to="coaching.lesson",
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
                    models.CharField(blank=True, help_text="To the question in hand, in UCI.", max_length=5),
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
                        to="coaching.livelesson",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("live", "student"), name="follows_once")],
            },
        ),
    ]
