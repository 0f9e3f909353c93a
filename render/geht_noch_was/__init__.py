"""The picture of Geht noch was?, and its text twin."""
