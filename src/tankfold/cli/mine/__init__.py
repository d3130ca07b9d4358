"""Mine hand histories: frequencies, decision trees, itemsets, SQL and a report."""

COMMANDS = ("report", "ranges", "actions", "tree", "itemsets", "sql", "columns", "prepare", "export")
