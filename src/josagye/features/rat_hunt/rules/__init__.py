"""쥐를 잡자!: one to six hunters against a boss. The rules are in docs/rat-hunt.md."""
