"""The type of an option that takes a whole number within limits."""

import click


class NumberRange(click.IntRange):
    """Gives its limits in words, where click would write `1<=x<=99` in help and in refusals."""

    def _describe_range(self) -> str:
        if self.max is None:
            return f"{self.min} or more"
        return f"{self.min} to {self.max:,}"
