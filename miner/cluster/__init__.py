"""The clustering methods, as scikit-learn estimators: a public module for each."""
