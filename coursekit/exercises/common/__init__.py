"""Case makers, kinds and shorthands that several lessons use."""
