"""The HTML pages, in headless Chromium. As a package, they share one browser."""
