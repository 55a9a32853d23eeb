"""The first paper: a backpropagation network that chunks rewrite rules.  Start in model/."""
