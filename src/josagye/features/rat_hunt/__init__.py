"""쥐를 잡자!: up to six players fight one boss together."""
