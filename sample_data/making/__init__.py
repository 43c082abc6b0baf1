"""How the samples are invented. Only `sample_data.make` needs this."""
