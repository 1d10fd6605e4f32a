"""What screens are built on: a list, a page of the journal, a long description."""
