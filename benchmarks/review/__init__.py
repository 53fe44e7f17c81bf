"""The reviewer against references that this project did not make."""
