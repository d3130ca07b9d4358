"""What players call a situation: position, outs, draws and pot odds."""
