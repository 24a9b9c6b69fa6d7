"""Scheduled posts and stories."""
