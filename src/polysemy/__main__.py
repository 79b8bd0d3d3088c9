from polysemy.cli import main

raise SystemExit(main())
