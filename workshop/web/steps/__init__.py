"""Walking a plan: what each kind of step does on the screens, and the yellow button."""
