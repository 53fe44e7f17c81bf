from django.db import models


class FixableFraction(models.Model):
    """One change of the constant. The newest row is in force, and the older ones are its history."""

    value = models.FloatField()
    reason = models.TextField(max_length=1000)
    changed_by = models.CharField(max_length=150, editable=False)
    changed_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "fixable fraction"
        constraints = [
            models.CheckConstraint(condition=models.Q(value__gt=0, value__lte=1), name="fraction_in_range")
        ]

    def __str__(self) -> str:
        return f"{self.value:.3f}"
