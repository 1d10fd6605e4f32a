"""Maps as text: one format for levels, vaults and scenarios."""
