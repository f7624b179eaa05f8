"""The pages that anybody may find by searching, and what search engines read about them."""
