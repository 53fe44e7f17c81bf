"""What holds for every request, so that no view has to see to it."""
