from everwhen.cli import main

main()
