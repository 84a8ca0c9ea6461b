"""What users take away: tables, scripts, pictures and slides."""
