"""Discovery, links, the lobby, log sync and storage."""
