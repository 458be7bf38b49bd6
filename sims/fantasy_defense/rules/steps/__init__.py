"""Every action that an ability can take, each as one block: can it, do it, and say it."""
