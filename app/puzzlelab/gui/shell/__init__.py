"""The window around the views: menus, settings, dialogs and background work."""
