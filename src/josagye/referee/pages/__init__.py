"""What a feature may give the console and the rehearsal page. All of it is optional."""
