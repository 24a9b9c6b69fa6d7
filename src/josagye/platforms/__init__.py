"""Where posts come from and go to. Each platform is one `Platform`."""
