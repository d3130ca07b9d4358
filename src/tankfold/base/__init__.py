"""Foundations with no poker in them: errors, compiling, files, threads."""

import time

IMPORTED = time.time()  # about when this process began to read Tankfold's source
