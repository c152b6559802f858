"""From words to their usages: counts, concordances and quotations. Builds and studies both use it."""
