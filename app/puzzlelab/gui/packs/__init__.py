"""Class packs: their pages, and the dialog that prints and saves them."""
