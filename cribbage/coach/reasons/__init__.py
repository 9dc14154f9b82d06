"""Why one choice beats another, worked out from the gap between them. `ui` words it."""
