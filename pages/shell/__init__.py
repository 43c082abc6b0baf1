"""Round every page: the menu, the event in view, who may edit it, and the shared reports."""
