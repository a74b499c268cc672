"""Making a lesson in the window: adding views as steps, ordering and wording them, and saving."""
