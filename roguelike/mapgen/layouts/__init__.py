"""The generators. Each shapes a level from its region's materials, and need not connect it."""
