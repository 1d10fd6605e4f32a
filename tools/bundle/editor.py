"""The built `roguelike-editor`."""

from roguelike_editor.launch import main

raise SystemExit(main())
