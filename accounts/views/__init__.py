"""The pages about accounts, coaches and classes."""
