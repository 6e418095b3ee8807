"""scikit-learn's six functions for ROC, precision-recall and DET curves."""
