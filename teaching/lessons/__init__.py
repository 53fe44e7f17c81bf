"""A coach's lessons: drafting, editing, importing and exporting them."""
