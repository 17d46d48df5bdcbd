"""Keeping up with folders and feeds."""

from __future__ import annotations

from typing import TYPE_CHECKING

from coburst.api.deciphering import DecipheringMethods
from coburst.paths import FilePath

if TYPE_CHECKING:
    from coburst.follow.config import Config
    from coburst.jobs.follow import Listener, Round


class FollowMethods(DecipheringMethods):
    def follow(
        self, config: FilePath | Config, on_new: Listener | None = None, on_events: Listener | None = None
    ) -> Round:
        """One round: load what is new in the folders and feeds, and decipher the pairs that changed."""
        from coburst.follow.config import Config, read_config
        from coburst.jobs.follow import follow_once

        config = config if isinstance(config, Config) else read_config(config)
        return follow_once(self._loader, self.decipher, config, on_new, on_events)
