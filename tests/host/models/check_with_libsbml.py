"""Fails if libSBML finds an error in any of the files named on the command line."""

import sys

import libsbml

for name in sys.argv[1:]:
    document = libsbml.readSBML(name)
    # A logical model has no units, and this check takes most of the time.
    document.setConsistencyChecks(libsbml.LIBSBML_CAT_UNITS_CONSISTENCY, False)
    document.checkConsistency()
    for index in range(document.getNumErrors()):
        problem = document.getError(index)
        if problem.getSeverity() >= libsbml.LIBSBML_SEV_ERROR:
            sys.exit(f"{name}: {problem.getMessage()}")
