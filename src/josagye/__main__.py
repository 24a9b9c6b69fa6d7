from josagye.cli import main

main()
