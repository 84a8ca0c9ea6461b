from kmeans_gui.cli import main

raise SystemExit(main())
