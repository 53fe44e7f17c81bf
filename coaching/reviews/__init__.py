"""Running and storing reviews, with their habit tags and corrections."""
