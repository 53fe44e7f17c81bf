"""The computer opponent beside real players."""
