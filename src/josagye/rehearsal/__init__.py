"""The real worker on the embedded platform, with a throwaway database."""
