"""Kniffel's dice and score sheet."""
