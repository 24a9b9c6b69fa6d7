worker: josagye run
