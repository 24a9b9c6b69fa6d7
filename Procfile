worker: josagye run
web: josagye console --host 0.0.0.0 --port $PORT
