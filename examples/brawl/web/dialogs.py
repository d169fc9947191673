"""What Brawl's dialogs say. The defaults serve."""

from slagbord.web.table.dialog_style import DialogStyle

DIALOGS = DialogStyle()
