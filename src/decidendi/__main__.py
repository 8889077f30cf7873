from decidendi.cli import main

main()
