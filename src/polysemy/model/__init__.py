"""The sense model, its folder on disk, and the verbs that make one."""
