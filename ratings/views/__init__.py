"""The calculator and ladder pages."""
