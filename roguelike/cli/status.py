"""Exit statuses."""

SUCCESS, FAILED, UNUSABLE = 0, 1, 2
