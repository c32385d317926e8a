"""Moving a campaign: exporting it, importing it, forking it, and handing its placeholders to people."""
