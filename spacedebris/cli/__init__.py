"""The command line: parses arguments, joins the packages and prints."""
