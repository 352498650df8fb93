"""The screens of the shooter, one to a file."""
