"""Pages for accounts: getting in, looking after one, and the commissioner's say over them."""
