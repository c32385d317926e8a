"""The pages that export, import, verify and fork a campaign, and hand over its placeholders."""
