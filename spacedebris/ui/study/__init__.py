"""The screens of a study: the visit, the station check and rating."""
