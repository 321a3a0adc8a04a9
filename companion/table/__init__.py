"""The running game: seats, answers, dice, undo, the journal, and who may see what."""
