from roguelike_editor.launch import main

raise SystemExit(main())
