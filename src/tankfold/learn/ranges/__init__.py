"""Reading cards: how each hand plays is learned from logs, and Bayes' rule turns that round."""
