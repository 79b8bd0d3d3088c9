"""`SenseModel` and the verbs: a thin front to the layers below."""
