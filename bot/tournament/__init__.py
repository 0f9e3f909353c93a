"""A tournament's rules: who plays whom, what a placing is worth, and what comes next. No I/O and no chat."""
