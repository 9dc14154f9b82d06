"""The positions that `cribbage drill` asks about, dealt afresh or taken from past mistakes."""
